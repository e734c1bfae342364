from sokoban.heuristics.assignment cimport Assignment
from sokoban.engine.walk_distances cimport WalkDistances
from sokoban.native.bits cimport Bits, Bytes, Ints
from sokoban.heuristics.lazy cimport LazyHeuristic
from sokoban.search.base cimport Search

cdef class StepwiseSearch(Search):
    cdef Assignment assignment
    cdef WalkDistances walks
    cdef public LazyHeuristic lazy
    cdef public int ceiling
    cdef readonly bint backward
    cdef bint nontrivial
    cdef Bits node, child, reach, child_reach, _movable, _stands
    cdef Ints pushes, _order
    cdef Bytes _onward
    cdef int words, target, length, _ordered
    cdef void _find_tunnels(self) noexcept nogil
    cdef bint _is_walled(self, int square, int side) noexcept nogil
    cdef int estimate_start(self, int player) noexcept nogil
    cdef int list_pushes(self, int moved) noexcept nogil
    cdef void measure_walks(self, Ints pushes, int count) noexcept nogil
    cdef int walk(self, int push) noexcept nogil
    cdef int walk_home(self) noexcept nogil
    cdef bint follow(self, int push) noexcept nogil
    cdef bint make_child(self, int push) noexcept nogil
    cdef int estimate_child(self, int push, int estimate) noexcept nogil
    cdef int sharpened(self, int estimate) noexcept nogil
    cdef int unplanned(self, Bits boxes) noexcept nogil
    cdef bint is_solved(self) noexcept nogil
