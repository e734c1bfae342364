from sokoban.native.memory cimport Arena
from sokoban.puzzles.exact_cover.matrix cimport Matrix
from sokoban.native.bits cimport Count, Ints, Word

cdef class DancingLinks:
    cdef Matrix _matrix
    cdef Arena _arena
    cdef Ints _up, _down, _row  # for each node, its neighbours in its column, and its row
    cdef Ints _left, _right  # the ring of uncovered primary columns, whose root is `columns`
    cdef Ints _length  # the rows left in each column
    cdef Ints _chosen  # the node chosen at each depth
    cdef int _depth
    cdef bint _backtracking
    cdef Count _work
    cdef readonly bint exhausted

    cdef void _link(self, Word seed) except *
    cdef bint _search(self) noexcept nogil
    cdef int _shortest_column(self) noexcept nogil
    cdef void _cover(self, int column) noexcept nogil
    cdef void _uncover(self, int column) noexcept nogil
    cdef void _choose(self, int node) noexcept nogil
    cdef void _unchoose(self, int node) noexcept nogil
