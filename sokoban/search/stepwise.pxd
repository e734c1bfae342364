from sokoban.engine.states cimport States
from sokoban.engine.types cimport Pushes
from sokoban.engine.walk_distances cimport WalkDistances
from sokoban.heuristics.heuristic cimport Heuristic
from sokoban.heuristics.lazy cimport LazyHeuristic
from sokoban.native.bits cimport Bits, Bytes, Ints
from sokoban.search.base cimport Search

cdef class StepwiseSearch(Search):
    cdef public int way_out
    cdef Heuristic heuristic
    cdef WalkDistances walks  # None unless moves count
    cdef public LazyHeuristic lazy
    cdef public int ceiling
    cdef int push_cost
    cdef readonly bint backward
    cdef bint nontrivial
    cdef States node, child
    cdef Bits reach, child_reach, _movable, _stands
    cdef Pushes pushes
    cdef Ints _order
    cdef Bytes _tunnel  # by square: a bit for each side from which a push goes on at once
    cdef int words, _ordered
    cdef bint _is_walled(self, int square, int side) noexcept nogil
    cdef int estimate_start(self, int player) noexcept nogil
    cdef int list_pushes(self, int moved) noexcept nogil
    cdef void measure_walks(self, Pushes pushes, int count) noexcept nogil
    cdef int cost_of(self, Pushes push) noexcept nogil
    cdef bint _follow_tunnel(self, Pushes push) noexcept nogil
    cdef bint make_child(self, Pushes push) noexcept nogil
    cdef int estimate_child(self, Pushes push, int estimate) noexcept nogil
    cdef int _priced(self, int pushes) noexcept nogil
    cdef int improved(self, int estimate) noexcept nogil
    cdef int unplanned(self, Bits boxes) noexcept nogil
    cdef bint is_solved(self) noexcept nogil
