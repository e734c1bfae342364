from sokoban.deadlocks.freeze cimport Freeze
from sokoban.engine.board cimport Board
from sokoban.engine.distances cimport DistanceTable
from sokoban.engine.obstacles cimport Obstacles
from sokoban.engine.states cimport States
from sokoban.engine.walls_cache cimport WallsCache
from sokoban.heuristics.assignment cimport Assignment
from sokoban.heuristics.heuristic cimport Heuristic
from sokoban.native.bits cimport Bits, Ints
from sokoban.native.memory cimport Arena

cdef class WalledMatching:
    cdef Board _board
    cdef DistanceTable _distances
    cdef Obstacles _obstacles
    cdef Assignment _assignment
    cdef Arena _arena
    cdef WallsCache _cache
    cdef Bits _free, _walls
    cdef Ints _reaches, _distance, _queue
    cdef bint _used
    cdef int bound(self, Bits boxes, Bits walls, int player) noexcept nogil
    cdef void _measure(self, Ints table, Bits walls) noexcept nogil
    cdef int _search(self, int target) noexcept nogil

cdef class FrozenWallsHeuristic(Heuristic):
    cdef WalledMatching _matching
    cdef Freeze _freeze
    cdef int evaluate(self, States state) noexcept nogil
