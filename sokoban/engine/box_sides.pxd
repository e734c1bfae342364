from sokoban.engine.board cimport Board
from sokoban.engine.obstacles cimport Obstacles
from sokoban.engine.types cimport SideTable
from sokoban.native.bits cimport Bytes, Ints
from sokoban.native.memory cimport Arena

cdef class BoxSideGraph:
    cdef readonly Board board
    cdef Arena _arena
    cdef readonly int count
    cdef SideTable box_side   # a walled side has the square's first box side
    cdef Ints square_of       # by box side
    cdef Bytes sides_of       # by box side: a bit for each side that belongs to it
    cdef Bytes split          # by square: whether it has more than one box side
    cdef Ints _enter, _leave  # by square: the range of its subtree in a spanning tree of the floor
    cdef Bytes _up            # by square: the side of its parent in that tree
    cdef void _number_box_sides(self, Obstacles obstacles) noexcept nogil
    cdef void _span(self, Ints path) noexcept nogil
    cdef int side_towards(self, int square, int player) noexcept nogil
