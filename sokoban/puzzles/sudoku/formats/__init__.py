"""Sudoku as text: lines, .sdm, .sdk, .ss, boxed and pencil-mark grids, library lines."""
