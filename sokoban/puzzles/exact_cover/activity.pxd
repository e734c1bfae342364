from sokoban.native.memory cimport Arena
from sokoban.native.bits cimport Ints

ctypedef double* Doubles

cdef class Activity:
    cdef Arena _arena
    cdef Doubles _score
    cdef Ints _heap, _slot
    cdef int _count, waiting
    cdef double _reward
    cdef void offer(self, int item) noexcept nogil
    cdef void favour(self, int item, double share) noexcept nogil
    cdef void age(self) noexcept nogil
    cdef int take(self) noexcept nogil
    cdef void _rise(self, int item, int slot) noexcept nogil
