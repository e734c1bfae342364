from sokoban.engine.distances cimport DistanceTable
from sokoban.engine.types cimport SideTable
from sokoban.heuristics.assignment cimport Assignment
from sokoban.native.bits cimport Bits, Ints
from sokoban.native.memory cimport Arena

cdef enum:
    PUSH_COST = 4  # what a push costs, so that potentials can be fractions of one

cdef class DualPotentials:
    cdef readonly DistanceTable distances
    cdef Arena _arena
    cdef Ints potential          # by target
    cdef Ints least_cost         # by box side: the least that a lone box pays
    cdef SideTable reduced_cost  # by square and side: the excess of one legal move
    cdef readonly int total      # the sum of the potentials
    cdef void _centre(self, Assignment assignment, Ints slack) noexcept nogil
    cdef void _find_reduced_costs(self) noexcept nogil
    cdef int cost_apart(self, Bits boxes, int player) noexcept nogil
    cdef int least_cost_from(self, int square, int player) noexcept nogil

cdef inline int whole_pushes(int cost) noexcept nogil:
    return (cost + PUSH_COST - 1) // PUSH_COST if cost > 0 else 0
