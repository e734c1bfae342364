from sokoban.heuristics.dual_potentials cimport DualPotentials
from sokoban.engine.board cimport Board
from sokoban.native.memory cimport Arena, Buffer
from sokoban.native.bits cimport Bits, Bytes, Ints, Word

cdef enum:
    LARGEST = 4  # boxes in a pattern

cdef class PatternDatabase:
    cdef readonly DualPotentials potentials
    cdef Board _board
    cdef Arena _arena
    cdef Buffer _entries, _tree
    cdef Bits _found, _used
    cdef Ints _stack
    cdef int _words, _entry_words, _branches
    cdef readonly int count
    cdef bint add(self, Word squares, Bits region, int excess) noexcept nogil
    cdef bint _branch(self, int at, Bits order, int start, int end, int depth) noexcept nogil
    cdef int excess(self, Bits boxes, int player) noexcept nogil
    cdef int _pack(self, int found) noexcept nogil
