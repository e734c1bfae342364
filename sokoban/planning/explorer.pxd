from sokoban.engine.distances cimport DistanceTable
from sokoban.engine.types cimport Moves, Pushes
from sokoban.native.bits cimport Bits
from sokoban.native.memory cimport Arena
from sokoban.planning.feature cimport Feature

cdef class Reversibility:
    cdef Arena _arena
    cdef Bits _sets
    cdef int _words
    cdef bint possible(self, int source, int target) noexcept nogil

cdef class Explorer(Feature):
    cdef DistanceTable _distances
    cdef Reversibility _reversibility
    cdef Bits _boxes, _reach, _rest, _opened, _free
    cdef Pushes _pushes
    cdef void begin(self, Bits position, Bits reach, int player) noexcept nogil
    cdef void rate(self, Moves moves, int count) noexcept nogil
    cdef int _new_pushes(self, int source) noexcept nogil
    cdef bint _keeps_one(self, Bits reach, int target, int pushes) noexcept nogil
