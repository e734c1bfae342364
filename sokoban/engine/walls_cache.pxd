from sokoban.native.bits cimport Bits, Count
from sokoban.native.memory cimport Arena

cdef class WallsCache:
    cdef Arena _arena
    cdef Bits _entries
    cdef Count _count, _entry_words
    cdef int _words
    cdef bint missed
    cdef Bits table_for(self, Bits walls) noexcept nogil
