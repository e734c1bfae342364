from sokoban.engine.board cimport Board
from sokoban.engine.distances cimport DistanceTable
from sokoban.engine.obstacles cimport Obstacles
from sokoban.engine.types cimport Moves
from sokoban.native.bits cimport Bits, Bytes, Count
from sokoban.native.memory cimport Arena

cdef class Macros:
    cdef Board _board
    cdef DistanceTable _distances
    cdef Obstacles _obstacles
    cdef Arena _arena
    cdef Bits _free, _reach
    cdef Bytes _seen
    cdef int most                            # moves of one box
    cdef bint is_capped                      # whether the box generated last may have more
    cdef int regions                         # of free floor, in the placed position
    cdef int lifted_regions, lifted_islands  # without the box generated last
    cdef Count tried, refused                # steps, and those onto dead squares
    cdef void place(self, Bits boxes, Bits reach) noexcept nogil
    cdef Moves reserve(self, Arena arena) except NULL
    cdef int generate(self, Moves out, int source) noexcept nogil
    cdef list _straight(self, Bits boxes, int source, int target, int side)
    cdef list _winding(self, Moves out, Bits boxes, int source, int target, int side)
