from sokoban.puzzles.exact_cover.matrix cimport Matrix
from sokoban.native.bits cimport Ints

cdef Matrix _matrix(int rows, int columns, tuple blocks, bytes digits, object candidates)
cdef int _given_around(int rows, int columns, int cell, Ints given) noexcept nogil
