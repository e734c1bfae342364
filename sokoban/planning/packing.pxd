from sokoban.engine.types cimport Moves
from sokoban.native.bits cimport Bits, Ints
from sokoban.planning.explorer cimport Reversibility
from sokoban.planning.feature cimport Feature

cdef class Unpacked(Feature):
    cdef Bits required, _next  # for each stage, its squares and those that the next one adds
    cdef Bits _boxes, _rest
    cdef Ints _before, _gain, _gained, stage_after
    cdef int stages, stage
    cdef void begin(self, Bits position, Bits reach, int player) noexcept nogil
    cdef void rate(self, Moves moves, int count) noexcept nogil

cdef class OffPlan(Feature):
    cdef Unpacked _unpacked
    cdef Bits _zones, _boxes
    cdef void begin(self, Bits position, Bits reach, int player) noexcept nogil
    cdef void rate(self, Moves moves, int count) noexcept nogil

cdef class Opener(Feature):
    cdef Unpacked _unpacked
    cdef Reversibility _reversibility
    cdef Ints _steps
    cdef void rate(self, Moves moves, int count) noexcept nogil
