from sokoban.engine.states cimport States
from sokoban.heuristics.heuristic cimport Heuristic
from sokoban.native.bits cimport Count

cdef class LazyHeuristic:
    cdef Heuristic _heuristic
    cdef LazyHeuristic _otherwise
    cdef Count _offers, _tries, _gains
    cdef int improve(self, States state, int estimate) noexcept nogil
