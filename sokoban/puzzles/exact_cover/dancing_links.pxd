from sokoban.native.memory cimport Arena
from sokoban.puzzles.exact_cover.matrix cimport Matrix
from sokoban.native.bits cimport Count, Ints, Word

cdef class DancingLinks:
    cdef Matrix _matrix
    cdef Arena _arena
    cdef Ints _up, _down, _row, _left, _right, _length, _chosen
    cdef int _depth
    cdef bint _retreating
    cdef Count _work
    cdef readonly bint exhausted
    cdef readonly Count nodes
    cdef void _link(self, Word seed) except *
    cdef bint _search(self) noexcept nogil
    cdef int _shortest_column(self) noexcept nogil
    cdef void _cover(self, int column) noexcept nogil
    cdef void _uncover(self, int column) noexcept nogil
    cdef void _choose(self, int node) noexcept nogil
    cdef void _unchoose(self, int node) noexcept nogil
