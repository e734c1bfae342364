"""Sudoku: its grids, formats, techniques and solvers. `sokoban.sudoku` is the public face."""
