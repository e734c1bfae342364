from sokoban.engine.board cimport Board
from sokoban.engine.obstacles cimport Obstacles
from sokoban.engine.types cimport SideTable
from sokoban.heuristics.dual_potentials cimport DualPotentials
from sokoban.native.bits cimport Bits, Bytes, Ints
from sokoban.native.memory cimport Arena

cdef struct Stop:
    int square
    int side      # where the player stood to bring the box here
    int untried   # the sides that the player can go on from
    int previous

ctypedef Stop* Stops

cdef class ZeroCostReach:
    cdef DualPotentials _potentials
    cdef Board _board
    cdef Obstacles _obstacles
    cdef Arena _arena
    cdef SideTable reduced_cost
    cdef Bits _free, _beside
    cdef Ints _squares
    cdef Bytes _seen
    cdef Stops stops
    cdef int _count, _at
    cdef bint backward, _lifted
    cdef void place(self, Bits boxes) noexcept nogil
    cdef bint remove_some(self, Bits boxes, Bits reach, Bits exits) noexcept nogil
    cdef void begin(self, int source, Bits reach) noexcept nogil
    cdef int find(self, Bits exits) noexcept nogil
