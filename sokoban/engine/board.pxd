from sokoban.native.memory cimport Arena, Budget
from sokoban.native.bits cimport Bits, Count, Ints, Word

cdef class Board:
    cdef readonly Budget budget
    cdef Arena _arena
    cdef readonly int size, words, stride, box_count, player
    cdef readonly bint transposed
    cdef public Count work
    cdef int _top, _left
    cdef Bits floor, goals, boxes
    cdef Ints step
    cdef Bits keys
    cdef Bits _free, _shifted
    cdef Ints _stack
    cdef Bits bits(self, Arena arena, object squares) except NULL
    cdef list listed(self, Bits squares)
    cdef Word code(self, Bits boxes) noexcept nogil
    cdef void flood(self, Bits region, Bits free) noexcept nogil
    cdef void _flood_two_words(self, Bits region, Bits free) noexcept nogil
    cdef void _flood_wide(self, Bits region, Bits free) noexcept nogil
    cdef void area(self, Bits out, Bits free, int square) noexcept nogil
    cdef int reach(self, Bits out, Bits boxes, int player) noexcept nogil
    cdef int reach_after(
        self, Bits out, Bits boxes, Bits before, int source, int target, int player
    ) noexcept nogil
    cdef void widen(self, Bits out, Bits free, Bits before, int source) noexcept nogil
    cdef bint _may_cut(self, int square) noexcept nogil
    cdef void grow(self, Bits out, Bits squares) noexcept nogil
    cdef int single_moves(
        self, Ints out, Bits movable, Bits boxes, Bits reach, bint backward
    ) noexcept nogil

cdef Word _spread(Word region, Word free, int stride) noexcept nogil
