from sokoban.engine.board cimport Board
from sokoban.engine.obstacles cimport Obstacles
from sokoban.native.memory cimport Arena
from sokoban.native.bits cimport Bytes, Ints

cdef class BoxSideGraph:
    cdef readonly Board board
    cdef Arena _arena
    cdef readonly int count
    cdef Ints box_side, square_of
    cdef Bytes sides_of, split
    cdef Ints _enter, _leave
    cdef Bytes _up
    cdef void _number_box_sides(self, Obstacles obstacles) noexcept nogil
    cdef void _span(self, Ints path) noexcept nogil
    cdef int side_towards(self, int square, int player) noexcept nogil
