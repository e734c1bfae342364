from sokoban.deadlocks.detector cimport Detector, Queries
from sokoban.native.bits cimport Bits, Ints

cdef class Freeze(Detector):
    cdef Bits frozen, _free
    cdef Ints _stack
    cdef bint _can_move(self, int square) noexcept nogil
    cdef bint find(self, Bits boxes) noexcept nogil
    cdef bint kills(self, Bits boxes, int moved) noexcept nogil
    cdef bint _drop_movable(self) noexcept nogil
    cdef bint is_dead(self, Queries at) noexcept nogil
    cdef bint is_dead_start(self, Bits boxes) noexcept nogil
