from sokoban.engine.board cimport Board
from sokoban.heuristics.dual_potentials cimport DualPotentials
from sokoban.native.bits cimport Ints
from sokoban.native.memory cimport Arena
from sokoban.native.queues cimport Queues

cdef class CostToGo:
    cdef Board _board
    cdef Arena _arena
    cdef Ints pushes, moves, player
    cdef void _walk_from_goals(self, DualPotentials potentials, Queues queue) noexcept nogil
