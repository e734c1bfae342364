from sokoban.engine.types cimport Moves
from sokoban.heuristics.assignment cimport Assignment
from sokoban.native.bits cimport Bits, Ints, Word
from sokoban.planning.feature cimport Feature

cdef class Regions(Feature):
    cdef void rate(self, Moves moves, int count) noexcept nogil

cdef class Bridges(Feature):
    cdef void rate(self, Moves moves, int count) noexcept nogil

cdef class Clumps(Feature):
    cdef void rate(self, Moves moves, int count) noexcept nogil

cdef class SquareSum(Feature):
    cdef Ints _values
    cdef int _total
    cdef void begin(self, Bits position, Bits reach, int player) noexcept nogil
    cdef void rate(self, Moves moves, int count) noexcept nogil

cdef class Distance(Feature):
    cdef Assignment _assignment
    cdef bint _away
    cdef void begin(self, Bits position, Bits reach, int player) noexcept nogil
    cdef void rate(self, Moves moves, int count) noexcept nogil

cdef class Noise(Feature):
    cdef Word _seed
    cdef void rate(self, Moves moves, int count) noexcept nogil
