from sokoban.engine.board cimport Board
from sokoban.native.memory cimport Arena
from sokoban.native.bits cimport Bits, Ints
from sokoban.native.hash_table cimport HashTable

cdef class Enumeration:
    cdef Board _board
    cdef HashTable _live, _reached
    cdef Arena _arena
    cdef Bits _node, _child, _reach, _child_reach
    cdef Ints _moves
    cdef int _most
    cdef bint _spread(self, HashTable table, bint backward, bint through_dead) noexcept nogil
    cdef bint _enter(self, HashTable table, int player, bint from_live) noexcept nogil
