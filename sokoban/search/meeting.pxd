from sokoban.native.bits cimport Bits, Word, field, read_shared
from sokoban.native.memory cimport Arena

cdef class MeetingTable:
    cdef Arena _arena
    cdef Bits _entries, _marks
    cdef int bits
    cdef void record(self, Word code, bint backward, Word note) noexcept nogil
    cdef Word note(self, Word code, bint backward, int way) noexcept nogil

cdef enum:
    WAYS = 4  # the places where one code can be

cdef inline Word make_note(int search, int node, int player) noexcept nogil:
    return (<Word>search + 1) << 46 | <Word>node << 16 | <Word>player

cdef inline int note_search(Word note) noexcept nogil:
    return (note >> 46) - 1

cdef inline int note_node(Word note) noexcept nogil:
    return field(note, 16, 30)

cdef inline Word note_player(Word note) noexcept nogil:
    return note & 0xFFFF

cdef inline Bits marks_for(MeetingTable table, Word code, bint backward) noexcept nogil:
    # The word with this code's mark, which is set once the direction has recorded one like it.
    return table._marks + (backward << (table.bits - 3)) + field(code, 6, table.bits - 3)

cdef inline bint may_have(MeetingTable table, Word code, bint backward) noexcept nogil:
    # The marks are small enough to stay in the cache, and turn most probes away.
    return read_shared(marks_for(table, code, backward)) >> (code & 63) & 1
