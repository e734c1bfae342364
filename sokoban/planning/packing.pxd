from sokoban.engine.board cimport Board
from sokoban.engine.distances cimport DistanceTable
from sokoban.engine.types cimport Moves
from sokoban.planning.explorer cimport Reversibility
from sokoban.planning.feature cimport Feature
from sokoban.native.memory cimport Arena
from sokoban.native.bits cimport Bits, Ints

cdef class Unpacked(Feature):
    cdef Bits needs, _next, _boxes, _rest
    cdef Ints _before, _gain, _gained, stage, stage_after
    cdef int stages
    cdef void begin(self, Bits position, Bits reach, int player) noexcept nogil
    cdef void rate(self, Moves moves, int count) noexcept nogil

cdef class OffPlan(Feature):
    cdef Arena _plan_arena
    cdef Ints _stage_after
    cdef Bits _zones, _boxes
    cdef void begin(self, Bits position, Bits reach, int player) noexcept nogil
    cdef void rate(self, Moves moves, int count) noexcept nogil

cdef class Opener(Feature):
    cdef Arena _plan_arena
    cdef Ints _stage
    cdef Reversibility _reversibility
    cdef Ints _steps
    cdef void rate(self, Moves moves, int count) noexcept nogil
