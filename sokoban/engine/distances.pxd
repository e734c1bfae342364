from sokoban.engine.board cimport Board
from sokoban.engine.box_sides cimport BoxSideGraph
from sokoban.native.memory cimport Arena
from sokoban.native.bits cimport Bits, Bytes, Ints

cdef class DistanceTable:
    cdef readonly Board board
    cdef readonly BoxSideGraph side_graph
    cdef readonly bint backward
    cdef readonly int count
    cdef Arena _arena
    cdef Bits targets, live
    cdef Bytes alive
    cdef Ints nearest, table
    cdef Ints _targets, _before, _queue, _distance
    cdef void _measure(self, bint prune) noexcept nogil
    cdef void _search(self, Ints distance, Ints targets, int count) noexcept nogil
    cdef int destination(self, int square, int side) noexcept nogil
