from sokoban.heuristics.dual_potentials cimport DualPotentials
from sokoban.engine.board cimport Board
from sokoban.native.memory cimport Arena
from sokoban.native.bits cimport Bits, Ints
from sokoban.native.queues cimport Queues

cdef class CostToGo:
    cdef Board _board
    cdef Arena _arena
    cdef Ints pushes, moves, player
    cdef void _walk_from_goals(self, DualPotentials potentials, Queues queue) noexcept nogil
    cdef int sum(self, Ints values, Bits boxes) noexcept nogil
