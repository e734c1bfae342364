from sokoban.engine.board cimport Board
from sokoban.native.bits cimport Bits, Ints
from sokoban.native.memory cimport Arena, Buffer

cdef struct Branch:
    int square   # the box that leads here
    int child    # the first branch below, or 0
    int sibling  # the next branch beside, or 0
    int pattern  # the newest pattern that ends here, or -1

ctypedef Branch* Branches

cdef class LearnedDeadlocks:
    cdef Board _board
    cdef Arena _arena
    cdef Buffer _tree, _records
    cdef Branches _branches
    cdef Ints _roots, _squares, _stack
    cdef Bits _leading
    cdef int _branch_count, _record_words
    cdef readonly int count
    cdef void add(self, Bits boxes, Bits region, Bits vacant) noexcept nogil
    cdef int _branch(self, int square, int sibling) noexcept nogil
    cdef bint match(self, Bits boxes, int player, Bits goals) noexcept nogil
