from sokoban.puzzles.sudoku.patterns.cells cimport Cells

cdef class Layouts:
    cdef Cells _row[9]
    cdef Cells _shadow[81]  # a cell and its peers
    cdef Cells _through(self, int cell, Cells free, int rows) noexcept nogil
