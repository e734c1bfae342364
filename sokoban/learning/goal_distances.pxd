cimport cython

from sokoban.engine.board cimport Board
from sokoban.engine.types cimport SideTable
from sokoban.native.bits cimport Bits, Count, Ints, Word
from sokoban.native.hash_table cimport HashTable, value_of
from sokoban.native.memory cimport Arena, Buffer

ctypedef unsigned short* Shorts

cdef enum:
    # What a record holds for a square is 0 for nothing yet, a distance plus 1, or one of these.
    WALL = 0xFFFE
    BOX = 0xFFFF

cdef int _can_pull(int onto, int opposite) noexcept nogil

@cython.final
cdef class GoalDistances:
    cdef readonly bint complete  # whether a position that is not in the table is dead
    cdef Board _board
    cdef HashTable _table
    cdef Arena _arena
    cdef Buffer _layer, _next  # positions at one distance: a record's number, and a slot in 16 bits
    cdef Count _next_size, _most_records
    cdef int _floor_size, _depth
    cdef bint _by_pushes
    cdef Ints _squares, _slot_of
    cdef SideTable _beside     # the slot on each side of each slot
    cdef Bits _boxes
    cdef int find(self, Bits boxes, int player) noexcept nogil
    cdef bint _search(self) noexcept nogil
    cdef inline bint _make_room(self, Count entries) noexcept nogil
    cdef bint _go_back(self, Bits layer, Count size) noexcept nogil
    cdef inline bint _pull(self, int number, int slot, int side) noexcept nogil
    cdef int _record(self) noexcept nogil
    cdef void _visit(self, int number, int slot) noexcept nogil
    cdef inline void _walk(self, Shorts row, int number, int slot) noexcept nogil

cdef inline Shorts row_of(HashTable table, int number) noexcept nogil:
    return <Shorts>value_of(table, number)

cdef inline int enter(Bits end, Shorts row, int number, int slot, int distance) noexcept nogil:
    # If a slot has no distance, give it one, queue it at `end` and return 1.
    # It has no branch, because one would often be mispredicted.
    cdef int is_new = row[slot] == 0
    row[slot] |= -is_new & (distance + 1)
    end[0] = <Word>number << 16 | slot
    return is_new
