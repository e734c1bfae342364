from sokoban.native.memory cimport Arena
from sokoban.native.bits cimport Count, Ints, Word

cdef class Tiling:
    cdef Arena _arena
    cdef int _rows, _columns, _width, _largest  # `_width` includes the margin
    cdef Ints _label, _digit  # for each cell
    cdef int _labels  # the next unused label
    cdef Ints _around  # the offsets of a cell's four sides, then of its four corners
    cdef Word _state  # of the random numbers

    # The cells of the two blocks being changed, which of the two each is in, and its old digit.
    cdef Ints _pair, _side, _former
    cdef int _count  # their length
    cdef Ints _used  # for each of the two, the mask of the digits that are taken or too large
    cdef Ints _reached  # scratch for `_is_connected`
    cdef int _effort

    cdef void _lay_pattern(self) noexcept nogil
    cdef void _move(self) noexcept nogil
    cdef int _gather(self, int cell, int side) noexcept nogil
    cdef int _size(self, int side) noexcept nogil
    cdef bint _is_connected(self, int side) noexcept nogil
    cdef bint _accepts(self, int first, int second) noexcept nogil
    cdef int _cost(self, int size) noexcept nogil
    cdef bint _renumber(self) noexcept nogil
    cdef bint _number_from(self, int index) noexcept nogil
    cdef int _below(self, int limit) noexcept nogil
