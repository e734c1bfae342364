from sokoban.engine.board cimport Board
from sokoban.native.bits cimport Bits, Ints
from sokoban.native.memory cimport Arena

cdef struct Piece:
    # A box or a connected stretch of wall, in the graph of what touches what.
    int link     # its first neighbour not yet looked at
    int parent
    int enter    # its subtree is `enter` to `leave` in the order of discovery
    int leave
    int low      # the earliest piece that the subtree touches
    int least    # the least label in the subtree
    int hanging  # the first child that is connected through it alone, or 0
    int sibling  # the next such child of its parent

ctypedef Piece* Pieces

cdef class Obstacles:
    cdef Board _board
    cdef Arena _arena
    cdef Ints _ring, _label, _root, _squares, _links, _order
    cdef Pieces _pieces
    cdef int _walls, _placed, _clock, _lifted, _lifted_root, _placed_islands, _placed_bridges
    cdef int _outcomes[64]
    cdef int islands, bridges
    cdef int pieces, touched, touched_walls
    cdef void _find_rings(self) noexcept nogil
    cdef void _label_walls(self) noexcept nogil
    cdef void place(self, Bits boxes) noexcept nogil
    cdef void lift(self, int square) noexcept nogil
    cdef void _explore(self, int top) noexcept nogil
    cdef void _rename_hanging(self, int name) noexcept nogil
    cdef int sides(self, int square) noexcept nogil
    cdef int count_regions(self, Bits free) noexcept nogil
