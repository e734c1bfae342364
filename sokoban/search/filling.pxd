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
    cdef Bits _filled, _free
    cdef Ints _squares
    cdef int _stuck_at_first
    cdef bint allows(self, Bits packed) noexcept nogil
    cdef int _stuck(self, Bits packed) noexcept nogil
