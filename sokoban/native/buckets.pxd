from sokoban.native.bits cimport Ints
from sokoban.native.memory cimport Arena, Buffer

cdef class Buckets:
    cdef Arena _arena
    cdef Buffer _entries
    cdef Ints _tops
    cdef int _used, _free
    cdef int least, waiting
    cdef bint push(self, int cost, int number) noexcept nogil
    cdef int pop(self) noexcept nogil
