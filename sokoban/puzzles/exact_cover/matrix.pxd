from sokoban.native.memory cimport Arena, Budget
from sokoban.native.bits cimport Ints

cdef class Matrix:
    cdef Budget budget  # shared with the searches of this matrix
    cdef Arena _arena
    cdef readonly int primary, columns, rows
    cdef int entries
    cdef Ints start, column  # the columns of row r are column[start[r]:start[r + 1]]
    cdef Ints label  # for each row, the caller's number for it

    cdef void mark(self, int column) noexcept nogil
    cdef void end_row(self, int label) noexcept nogil
