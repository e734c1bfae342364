"""A grid for the terminal."""

from __future__ import annotations

from sokoban.puzzles.tectonic.grid import TectonicGrid, cell_name


def draw(grid: TectonicGrid, digits: bytes) -> str:
    """With its borders, and the letters and numbers that name its cells."""
    margin = len(str(grid.rows)) + 1

    def block(row: int, column: int) -> int | None:
        inside = 0 <= row < grid.rows and 0 <= column < grid.columns
        return grid.blocks[row * grid.columns + column] if inside else None

    def rule(row: int) -> str:
        text = " " * margin
        for column in range(grid.columns + 1):
            around = {block(row - up, column - left) for up in (0, 1) for left in (0, 1)}
            text += "+" if len(around) > 1 else " "
            text += "---" if block(row - 1, column) != block(row, column) else "   "
        return text

    def cells(row: int) -> str:
        text = f"{row + 1:>{margin - 1}} "
        for column in range(grid.columns + 1):
            text += "|" if block(row, column - 1) != block(row, column) else " "
            hole = block(row, column) is None
            text += "   " if hole else f" {digits[row * grid.columns + column] or '.'} "
        return text

    letters = (cell_name(column, grid.columns)[:-1] for column in range(grid.columns))
    lines = [" " * (margin + 2) + "".join(f"{name:<4}" for name in letters), rule(0)]
    for row in range(grid.rows):
        lines += (cells(row), rule(row + 1))
    return "\n".join(line.rstrip() for line in lines)
