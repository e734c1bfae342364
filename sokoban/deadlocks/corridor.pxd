from sokoban.engine.board cimport Board
from sokoban.engine.distances cimport DistanceTable
from sokoban.native.memory cimport Arena
from sokoban.native.bits cimport Bits, Bytes

cdef class Corridor:
    cdef Board _board
    cdef DistanceTable _distances
    cdef Arena _arena
    cdef Bytes _walled
    cdef bint kills(self, Bits boxes, int moved, int side) noexcept nogil
    cdef bint _stays_in_line(self, int square, int axis) noexcept nogil
