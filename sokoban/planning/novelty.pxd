from sokoban.native.bits cimport Bytes, Word
from sokoban.native.memory cimport Arena

cdef class Novelty:
    cdef Arena _arena
    cdef Bytes _counts
    cdef Word _mask
    cdef Bytes _count(self, Word score, int source, int target) noexcept nogil
    cdef int staleness(self, Word score, int source, int target) noexcept nogil
    cdef void note(self, Word score, int source, int target) noexcept nogil
