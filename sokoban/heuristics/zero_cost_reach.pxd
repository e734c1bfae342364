from sokoban.engine.board cimport Board
from sokoban.engine.obstacles cimport Obstacles
from sokoban.engine.types cimport SideTable
from sokoban.native.bits cimport Bits, Bytes
from sokoban.native.memory cimport Arena

cdef struct Stop:
    int square
    int side      # where the player stood to bring the box here
    int untried   # the sides that the player can go on from
    int previous

ctypedef Stop* Stops

cdef class ZeroCostReach:
    cdef Board _board
    cdef Obstacles _obstacles
    cdef Arena _arena
    cdef SideTable reduced_cost
    cdef Bits _free
    cdef Bytes _seen
    cdef Stops stops
    cdef int _count, _at, _turn
    cdef bint _backward, _lifted
    cdef void place(self, Bits boxes) noexcept nogil
    cdef void begin(self, int source, Bits reach) noexcept nogil
    cdef int find(self, Bits exits) noexcept nogil
