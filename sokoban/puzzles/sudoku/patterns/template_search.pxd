from sokoban.puzzles.sudoku.patterns.cells cimport Cells

cdef class TemplateSearch:
    cdef Cells _row[9]  # the cells of each row
    cdef Cells _peers[81]  # a cell and its peers
    cdef Cells _through(self, int cell, Cells free, int rows) noexcept nogil
