from sokoban.engine.board cimport Board
from sokoban.engine.distances cimport DistanceTable
from sokoban.native.memory cimport Arena
from sokoban.native.bits cimport Bits, Ints

cdef class Freeze:
    cdef Board _board
    cdef DistanceTable _distances
    cdef Arena _arena
    cdef Bits frozen, _free
    cdef Ints _stack
    cdef bint _can_move(self, int square) noexcept nogil
    cdef bint find(self, Bits boxes) noexcept nogil
    cdef bint kills(self, Bits boxes, int moved) noexcept nogil
    cdef bint _drop_movable(self) noexcept nogil
