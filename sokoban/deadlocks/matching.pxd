from sokoban.engine.board cimport Board
from sokoban.engine.distances cimport DistanceTable
from sokoban.engine.routes cimport Routes
from sokoban.native.memory cimport Arena
from sokoban.native.bits cimport Bits, Count, Ints

cdef class Matching:
    cdef Board _board
    cdef DistanceTable _distances
    cdef Routes _routes
    cdef Arena _arena
    cdef Bits _cache, _loose, _wanted, _spare, _untried
    cdef Count _entry_words, _entries
    cdef Ints _squares, _owner, _queue, _came_from, _held
    cdef Bits routes(self, Bits walls) noexcept nogil
    cdef bint fails(self, Bits boxes, Bits frozen) noexcept nogil
    cdef bint exists(self, Bits boxes, Bits targets, Bits routes) noexcept nogil
    cdef bint _place(self, int box, Bits targets, Bits routes) noexcept nogil
