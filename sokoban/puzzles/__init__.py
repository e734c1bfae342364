"""Sudoku and tectonic, behind `sokoban.sudoku` and `sokoban.tectonic`."""
