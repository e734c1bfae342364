from sokoban.native.bits cimport Bits, Count
from sokoban.native.memory cimport Arena, Buffer

cdef class WallsCache:
    cdef Arena _arena
    cdef Bits _keys
    cdef Buffer _tables
    cdef Count _count, _table_words
    cdef int _words
    cdef bint missed
    cdef Bits table_for(self, Bits walls) noexcept nogil
