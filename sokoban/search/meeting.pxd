from sokoban.native.memory cimport Arena
from sokoban.native.bits cimport Bits, Word

cdef class MeetingTable:
    cdef Arena _arena
    cdef Bits _entries, _marks
    cdef int bits
    cdef void record(self, Word code, bint backward, Word note) noexcept nogil
    cdef Bits marks(self, bint backward) noexcept nogil
    cdef Word note(self, Word code, bint backward, int way) noexcept nogil

cdef enum:
    WAYS = 4

cdef inline Word make_note(int search, int node, int player) noexcept nogil:
    return (<Word>search + 1) << 46 | <Word>node << 16 | <Word>player
