from sokoban.engine.board cimport Board
from sokoban.engine.states cimport States
from sokoban.engine.types cimport Pushes
from sokoban.native.bits cimport Bits
from sokoban.native.hash_table cimport HashTable, value_of
from sokoban.native.memory cimport Arena

cdef struct Finding:
    int player   # a square that the player can really have come to
    char live
    char losing  # dead, and one push from a live state

cdef inline Finding* finding_at(HashTable table, int number) noexcept nogil:
    return <Finding*>value_of(table, number)

cdef class Enumeration:
    cdef Board _board
    cdef HashTable _live, _reached
    cdef Arena _arena
    cdef States _node, _child
    cdef Bits _reach, _child_reach
    cdef Pushes _pushes
    cdef int _most
    cdef bint _spread(self, HashTable table, bint backward, bint through_dead) noexcept nogil
    cdef bint _enter(self, HashTable table, int player, bint from_live) noexcept nogil
