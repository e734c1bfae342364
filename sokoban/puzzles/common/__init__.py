"""What sudoku and tectonic share: candidates, steps, technique lists, rating."""
