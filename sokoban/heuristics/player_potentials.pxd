from sokoban.engine.board cimport Board
from sokoban.engine.distances cimport DistanceTable
from sokoban.engine.types cimport SideTable
from sokoban.native.bits cimport Bits, Ints
from sokoban.native.memory cimport Arena

cdef enum:
    MOVE_COST = 16  # what a move costs, so that potentials can be fractions of one

cdef class PlayerPotentials:
    cdef readonly DistanceTable distances
    cdef Board _board
    cdef Arena _arena
    cdef Bits ends  # the squares that a solution can leave the player on
    cdef Ints _squares, _player, _box, _player_change, _box_change, _ending
    cdef SideTable _walking, _pushing
    cdef int _count
    cdef void _iterate(self) noexcept nogil
    cdef void round_into(self, Ints potential) noexcept nogil

cdef int _adjust(Ints flow, int reduced_cost, int constraints) noexcept nogil
