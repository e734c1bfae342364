from sokoban.deadlocks.detector cimport Detector, Queries
from sokoban.native.bits cimport Bits, Ints

cdef class PiCorral(Detector):
    cdef Bits _sealed, _unseen, _inside, _fence, _part, _nothing
    cdef Ints _squares
    cdef int restrict(self, Bits out, Bits boxes, Bits reach, Bits wanted) noexcept nogil
    cdef void _absorb(self, Bits boxes, int square) noexcept nogil
    cdef int _close(self, Bits boxes, Bits reach) noexcept nogil
    cdef bint is_dead(self, Queries at) noexcept nogil
