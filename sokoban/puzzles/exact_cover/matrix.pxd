from sokoban.native.memory cimport Arena, Budget
from sokoban.native.bits cimport Ints

cdef class Matrix:
    cdef Budget budget
    cdef Arena _arena
    cdef readonly int primary, columns, rows
    cdef int entries
    cdef Ints start, label, column
    cdef void mark(self, int column) noexcept nogil
    cdef void end_row(self, int label) noexcept nogil
