from sokoban.engine.board cimport Board
from sokoban.engine.box_sides cimport BoxSideGraph
from sokoban.engine.types cimport SideTable
from sokoban.native.bits cimport Bits, Bytes, Ints
from sokoban.native.memory cimport Arena

cdef class DistanceTable:
    cdef readonly Board board
    cdef readonly BoxSideGraph side_graph
    cdef readonly bint backward
    cdef readonly int count
    cdef Arena _arena
    cdef Bits targets, live
    cdef Bytes alive
    cdef Ints nearest         # by box side: the distance to the nearest target
    cdef Ints table           # `count` distances for each box side, or NULL on a very large level
    cdef Ints target_squares  # in the order of the table's columns
    cdef SideTable before     # by box side and side: where one move comes from, or -1
    cdef Ints _queue, _distance
    cdef void _measure(self, bint prune) noexcept nogil
    cdef void exclude(self, int square, int side) noexcept nogil
    cdef void _search(self, Ints distance, Ints targets, int count) noexcept nogil
    cdef int destination(self, int square, int side) noexcept nogil
