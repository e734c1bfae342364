from sokoban.deadlocks.detector cimport Detector, Queries
from sokoban.native.bits cimport Bits, Bytes

cdef class Corridor(Detector):
    cdef Bytes _walled
    cdef bint kills(self, Bits boxes, int moved, int side) noexcept nogil
    cdef bint _stays_in_line(self, int square, int axis) noexcept nogil
    cdef bint is_dead(self, Queries at) noexcept nogil
