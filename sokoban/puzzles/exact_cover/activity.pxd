from sokoban.native.memory cimport Arena
from sokoban.native.bits cimport Ints

ctypedef double* Doubles

cdef class ActivityHeap:
    cdef Arena _arena
    cdef Doubles _score
    cdef Ints _heap, _slot  # the item in each slot from 1, and each item's slot or 0
    cdef int _count, size  # all the items, and those in the heap
    cdef double _increment  # what a bump adds to a score

    cdef void insert(self, int item) noexcept nogil
    cdef void bump(self, int item, double share) noexcept nogil
    cdef void decay(self) noexcept nogil
    cdef int pop(self) noexcept nogil
    cdef void _sift_up(self, int item, int slot) noexcept nogil
