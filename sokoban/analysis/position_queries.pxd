from sokoban.deadlocks.corridor cimport Corridor
from sokoban.deadlocks.freeze cimport Freeze
from sokoban.deadlocks.matching cimport Matching
from sokoban.engine.board cimport Board
from sokoban.engine.box_sides cimport BoxSideGraph
from sokoban.engine.distances cimport DistanceTable
from sokoban.engine.types cimport Pushes
from sokoban.heuristics.assignment cimport Assignment
from sokoban.native.bits cimport Bits
from sokoban.native.memory cimport Arena

cdef class PositionQueries:
    cdef readonly Board board
    cdef readonly BoxSideGraph side_graph
    cdef readonly DistanceTable distances
    cdef readonly frozenset floor, goals
    cdef Arena _arena
    cdef Freeze _freeze
    cdef Corridor _corridor
    cdef Matching _matching
    cdef Assignment _assignment
    cdef Bits _boxes, _reach, _routes
    cdef Pushes _pushes
    cdef int number(self, object square) except -1
    cdef int load(self, Bits out, object squares) except -1
    cdef frozenset named(self, Bits squares)
    cdef int _box_side(self, int box, int player) noexcept nogil
