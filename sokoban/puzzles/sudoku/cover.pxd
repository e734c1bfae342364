from sokoban.puzzles.exact_cover.matrix cimport Matrix

cdef Matrix _matrix(bytes digits, int box_rows, int box_columns, object candidates)
