from sokoban.native.memory cimport Arena, Buffer
from sokoban.native.bits cimport Ints

# The fields of a clause.
cdef enum:
    LENGTH = 0
    GLUE = 1
    NEXT = 2
    LITERALS = 4

cdef class Clauses:
    cdef Arena _arena
    cdef Buffer _buffer  # owns `data`
    cdef Ints data
    cdef Ints watching  # for each literal, the first clause that watches it, or 0
    cdef int _end, _literals  # the first free offset, and the number of literals
    cdef int learned  # how many clauses may be dropped

    cdef int add(self, Ints literals, int length, int glue) noexcept nogil
    cdef void forget_half(self) noexcept nogil
    cdef void _watch(self, int clause) noexcept nogil
