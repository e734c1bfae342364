from sokoban.engine.board cimport Board
from sokoban.native.bits cimport Bits, Ints, Word
from sokoban.native.memory cimport Arena, Buffer

cdef struct Branch:
    Word squares  # the next boxes that lead on from here, within one word of a set
    int word      # which word that is
    int first     # the branch of the lowest of them; the others follow it in order
    int more      # a branch that holds the next boxes of another word, or 0
    int pattern   # the newest pattern that ends here, or -1

ctypedef Branch* Branches

cdef class LearnedDeadlocks:
    cdef Board _board
    cdef Arena _arena
    cdef Buffer _tree, _records
    cdef Branches _branches
    cdef Ints _squares, _stack
    cdef int _branch_count, _record_words
    cdef readonly int count
    cdef Bits record(self, int pattern) noexcept nogil
    cdef void add(self, Bits boxes, Bits region, Bits vacant) noexcept nogil
    cdef int _below(self, int at, int square) noexcept nogil
    cdef int _new_branch(self) noexcept nogil
    cdef bint match(self, Bits boxes, int player, Bits goals) noexcept nogil
