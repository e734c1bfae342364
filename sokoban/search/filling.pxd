from sokoban.engine.board cimport Board
from sokoban.heuristics.zero_cost_reach cimport ZeroCostReach
from sokoban.native.bits cimport Bits, Ints
from sokoban.native.hash_table cimport HashTable
from sokoban.native.memory cimport Arena

cdef class Filling:
    cdef Board _board
    cdef ZeroCostReach _free_reach
    cdef HashTable _known
    cdef Arena _arena
    cdef Bits _key, _filled, _free
    cdef Ints _squares
    cdef bint allows(self, Bits squares, Bits packed) noexcept nogil
    cdef bint _can_empty(self, Bits squares, Bits packed) noexcept nogil
