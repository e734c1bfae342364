from sokoban.engine.types cimport Pushes, SideTable
from sokoban.native.bits cimport Bits, Count, Ints, Word
from sokoban.native.memory cimport Arena, Budget

cdef class Board:
    cdef readonly Budget budget
    cdef Arena _arena
    cdef readonly int size, words, stride, box_count, player
    cdef readonly bint transposed
    cdef public Count work
    cdef int _top, _left
    cdef Bits floor, goals, boxes  # `boxes` and `player` are those of the start
    cdef SideTable step            # the square on each side of each square
    cdef Bits keys                 # a random word for each square, for hash codes
    cdef Bits _free, _shifted
    cdef Ints _stack
    cdef void _link_squares(self) noexcept nogil
    cdef Bits bits(self, Arena arena, object squares) except NULL
    cdef list listed(self, Bits squares)
    cdef Word code(self, Bits boxes) noexcept nogil
    cdef void flood(self, Bits region, Bits free) noexcept nogil
    cdef void _flood_two_words(self, Bits region, Bits free) noexcept nogil
    cdef void _flood_wide(self, Bits region, Bits free) noexcept nogil
    cdef void area(self, Bits out, Bits free, int square) noexcept nogil
    cdef int reach(self, Bits out, Bits boxes, int player) noexcept nogil
    cdef int reach_after(self, Bits out, Bits boxes, Bits before, Pushes push) noexcept nogil
    cdef void widen(self, Bits out, Bits free, Bits before, int source) noexcept nogil
    cdef bint _may_cut(self, int square) noexcept nogil
    cdef void grow(self, Bits out, Bits squares) noexcept nogil
    cdef Pushes push_list(self, Arena arena) except NULL
    cdef int single_moves(
        self, Pushes out, Bits movable, Bits boxes, Bits reach, bint backward
    ) noexcept nogil

cdef Word _spread(Word region, Word free, int stride) noexcept nogil
