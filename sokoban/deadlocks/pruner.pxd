from sokoban.deadlocks.corridor cimport Corridor
from sokoban.deadlocks.freeze cimport Freeze
from sokoban.deadlocks.learner cimport Learner
from sokoban.deadlocks.matching cimport Matching
from sokoban.deadlocks.learned cimport LearnedDeadlocks
from sokoban.deadlocks.picorral cimport PiCorral
from sokoban.deadlocks.statistics cimport DetectorStatistics
from sokoban.engine.board cimport Board
from sokoban.engine.distances cimport DistanceTable
from sokoban.native.memory cimport Arena
from sokoban.native.bits cimport Bits

cdef class Pruner:
    cdef readonly Board board
    cdef readonly DistanceTable distances
    cdef readonly DetectorStatistics statistics
    cdef readonly LearnedDeadlocks learned
    cdef readonly Learner learner
    cdef Freeze _freeze
    cdef Corridor _corridor
    cdef Matching _matching
    cdef PiCorral _corrals
    cdef Arena _arena
    cdef Bits _nothing
    cdef bint _refutes_timed(self, Bits boxes, Bits reach, int player, int moved) noexcept nogil
    cdef bint bad_square(self, int square, int side) noexcept nogil
    cdef bint bad_move(self, Bits boxes, int moved, int side) noexcept nogil
    cdef bint known_dead(self, Bits boxes, int player) noexcept nogil
    cdef bint bad_start(self, Bits boxes, int player) noexcept nogil
    cdef bint bad_position(self, Bits boxes, Bits reach, int player, int moved) noexcept nogil
    cdef bint restrict(self, Bits out, Bits boxes, Bits reach) noexcept nogil
    cdef bint restrict_group(
        self, Bits out, Bits boxes, Bits reach, int player, int moved
    ) noexcept nogil
