from sokoban.heuristics.assignment cimport Assignment
from sokoban.engine.board cimport Board
from sokoban.engine.distances cimport DistanceTable
from sokoban.engine.obstacles cimport Obstacles
from sokoban.native.memory cimport Arena
from sokoban.native.bits cimport Bits, Count, Ints

cdef class WalledMatching:
    cdef Board _board
    cdef DistanceTable _distances
    cdef Obstacles _obstacles
    cdef Assignment _assignment
    cdef Arena _arena
    cdef Bits _cache, _free, _walls
    cdef Ints _targets, _reaches, _distance, _queue
    cdef Count _entry_words, _entries
    cdef bint _used
    cdef int bound(self, Bits boxes, Bits walls, int player) noexcept nogil
    cdef void _measure(self, Ints table, Bits walls) noexcept nogil
    cdef int _search(self, int target) noexcept nogil
