from sokoban.native.memory cimport Arena
from sokoban.native.bits cimport Count, Ints, Word

cdef class Tiling:
    cdef Arena _arena
    cdef Ints _label, _digit, _pair, _side, _former, _used, _reached, _around
    cdef int _rows, _columns, _width, _largest, _count, _labels, _effort
    cdef Word _state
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
