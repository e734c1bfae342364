from sokoban.heuristics.assignment cimport Assignment
from sokoban.engine.distances cimport DistanceTable
from sokoban.native.memory cimport Arena
from sokoban.native.bits cimport Bits, Ints

cdef enum:
    PUSH_COST = 4  # what a push costs, in the units of potentials

cdef class DualPotentials:
    cdef readonly DistanceTable distances
    cdef Arena _arena
    cdef Ints potential, least_cost, reduced_cost
    cdef readonly int total
    cdef void _centre(self, Assignment assignment, Ints slack) noexcept nogil
    cdef void _find_reduced_costs(self) noexcept nogil
    cdef int cost_apart(self, Bits boxes, int player) noexcept nogil
    cdef int least_cost_from(self, int square, int player) noexcept nogil

cdef inline int whole_pushes(int cost, int parity) noexcept nogil:
    # The fewest pushes of this parity that cost so much.
    cdef int pushes = (cost + PUSH_COST - 1) // PUSH_COST if cost > 0 else 0
    return pushes + ((pushes ^ parity) & 1)
