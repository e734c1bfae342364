from sokoban.engine.board cimport Board
from sokoban.native.bits cimport Bits, Ints
from sokoban.native.memory cimport Arena

cdef class WalkDistances:
    cdef Board _board
    cdef Arena _arena
    cdef Bits _front, _next, _left, _only
    cdef Ints steps
    cdef void measure(self, Bits wanted, Bits boxes, int start, int most) noexcept nogil
    cdef int between(self, Bits boxes, int start, int end) noexcept nogil
