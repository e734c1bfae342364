from sokoban.engine.board cimport Board
from sokoban.engine.distances cimport DistanceTable
from sokoban.native.memory cimport Arena
from sokoban.native.bits cimport Bits, Ints

cdef class PiCorral:
    cdef Board _board
    cdef DistanceTable _distances
    cdef Arena _arena
    cdef Bits _sealed, _unseen, _inside, _fence, _part
    cdef Ints _squares
    cdef int restrict(self, Bits out, Bits boxes, Bits reach, Bits wanted) noexcept nogil
    cdef void _absorb(self, Bits boxes, int square) noexcept nogil
    cdef int _close(self, Bits boxes, Bits reach) noexcept nogil
