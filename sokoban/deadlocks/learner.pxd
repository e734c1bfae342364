from sokoban.deadlocks.learned cimport LearnedDeadlocks
from sokoban.deadlocks.prover cimport Prover
from sokoban.deadlocks.statistics cimport DetectorStatistics
from sokoban.engine.board cimport Board
from sokoban.engine.distances cimport DistanceTable
from sokoban.native.memory cimport Arena
from sokoban.native.bits cimport Bits, Count, Ints, Word

cdef class Learner:
    cdef Board _board
    cdef DistanceTable _distances
    cdef DetectorStatistics _statistics
    cdef LearnedDeadlocks _learned
    cdef Prover _prover
    cdef Arena _arena
    cdef Bits _sightings, _rooms, _boxes
    cdef Bits _sealed, _area, _group, _zone, _pending, _region, _core, _span
    cdef Ints _room_of, _squares
    cdef int _player, _index_bits
    cdef readonly Count spent
    cdef bint _whole
    cdef bint refutes(
        self, Bits boxes, Bits reach, int player, int moved, bint whole
    ) noexcept nogil
    cdef bint _corrals(self, Bits reach) noexcept nogil
    cdef bint _fenced(self) noexcept nogil
    cdef bint _clusters(self, Bits reach) noexcept nogil
    cdef bint _is_loose(self, int source, int side) noexcept nogil
    cdef bint _room(self, int moved) noexcept nogil
    cdef bint _suspect(self, int detector, int margin) noexcept nogil
    cdef bint _attempt(self, bint with_targets, int most) noexcept nogil
    cdef void _remember(self, int most) noexcept nogil
