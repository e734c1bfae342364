from sokoban.engine.board cimport Board
from sokoban.native.bits cimport Bits, Ints
from sokoban.native.memory cimport Arena

cdef class Walker:
    cdef Board _board
    cdef Arena _arena
    cdef Ints steps, _queue
    cdef int _reached
    cdef void measure(self, Bits boxes, int start, int until) noexcept nogil
    cdef list _walk(self, Bits boxes, int player, int end, str letters)
