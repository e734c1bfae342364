from sokoban.engine.board cimport Board
from sokoban.engine.distances cimport DistanceTable
from sokoban.engine.routes cimport Routes
from sokoban.engine.types cimport Moves
from sokoban.native.bits cimport Bits, Ints
from sokoban.native.memory cimport Arena
from sokoban.planning.feature cimport Feature

cdef class Blocking:
    cdef Board _board
    cdef DistanceTable _distances
    cdef Routes _routes
    cdef Arena _arena
    cdef Bits blocked_by, blockers_of, _open, _narrowed, _wall
    cdef void _try_walls(self) noexcept nogil

cdef class Hotspots(Feature):
    cdef Blocking _blocking
    cdef Bits _boxes, _rest, _hot
    cdef Ints _squares
    cdef int _count
    cdef void begin(self, Bits position, Bits reach, int player) noexcept nogil
    cdef void rate(self, Moves moves, int count) noexcept nogil
