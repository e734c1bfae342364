from sokoban.deadlocks.statistics cimport Counter
from sokoban.engine.board cimport Board
from sokoban.engine.distances cimport DistanceTable
from sokoban.native.bits cimport Bits
from sokoban.native.memory cimport Arena

cdef struct Query:
    # What a detector is asked about. Each field is set only for the stages named.
    int moved     # SQUARE, MOVE, POSITION: the square of the box that has just moved
    int side      # SQUARE, MOVE: the player's side of that box
    Bits boxes    # all but SQUARE
    int player    # LOOKUP, POSITION: one of the squares that the player can walk to
    Bits reach    # POSITION, RESTRICT: all of them
    Bits movable  # RESTRICT: a copy of `boxes`, to narrow down
    bint whole    # whether `boxes` is all of the level's boxes

ctypedef Query* Queries

cdef class Detector:
    cdef Board board
    cdef DistanceTable distances
    cdef Arena arena
    cdef public str name
    cdef public int number  # its place in the registry
    cdef public bint subsets
    cdef public Counter counter
    cdef bint is_dead(self, Queries at) noexcept nogil
    cdef bint is_dead_start(self, Bits boxes) noexcept nogil
