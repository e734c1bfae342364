"""Sudoku grids: rows, then columns, then boxes."""

from __future__ import annotations

import re
from functools import cache
from math import isqrt

from sokoban.errors import InvalidConfig
from sokoban.puzzles.common.grid import Grid, House, listed

SIZES = (4, 6, 8, 9, 10, 12, 14, 15, 16, 25)
"""The sides up to 16 that divide into boxes, and 25."""
SYMBOLS = "123456789ABCDEFGHIJKLMNOP"
"""One character for each digit from 1."""


class SudokuGrid(Grid):
    """With `n` digits, house `r` is a row, `n + c` a column and `2n + b` a box."""

    def __init__(self, box_rows: int, box_columns: int) -> None:
        self.box_rows = box_rows
        self.box_columns = box_columns
        self.size = size = box_rows * box_columns
        cells = range(size * size)
        boxes: list[list[int]] = [[] for _ in range(size)]
        for cell in cells:
            row, column = divmod(cell, size)
            boxes[row // box_rows * box_rows + column // box_columns].append(cell)
        houses = [
            *(House(f"row {i + 1}", tuple(cells[i * size : (i + 1) * size])) for i in range(size)),
            *(House(f"column {i + 1}", tuple(cells[i::size])) for i in range(size)),
            *(House(f"box {i + 1}", tuple(box)) for i, box in enumerate(boxes)),
        ]
        super().__init__(size, size, houses)

    def __reduce__(self) -> tuple[object, tuple[int, int]]:
        return sudoku_grid, (self.box_rows, self.box_columns)


@cache
def sudoku_grid(box_rows: int = 3, box_columns: int = 3) -> SudokuGrid:
    return SudokuGrid(box_rows, box_columns)


def usual_box(size: int) -> tuple[int, int]:
    """The rows and columns of a box: as square as can be, and no taller than wide."""
    rows = next(rows for rows in range(isqrt(size), 0, -1) if size % rows == 0)
    return rows, size // rows


def grid_for(size: int | None, box: tuple[int, int] | None) -> SudokuGrid:
    """The grid with this side, these boxes, or both."""
    if box is None:
        return grid_named(9 if size is None else size)
    rows, columns = box
    if min(box) < 2 or rows * columns not in (SIZES if size is None else {size} & {*SIZES}):
        grid = "a sudoku" if size is None else f"a {size}x{size} sudoku"
        raise InvalidConfig(f"boxes of {rows}x{columns} do not fit {grid}")
    return sudoku_grid(rows, columns)


def grid_named(size: int | str) -> SudokuGrid:
    """The grid with this side, or with boxes such as "3x2": three rows by two columns.

    "4x4", "9x9" and the like name a side, not a box.
    """
    if found := re.fullmatch(r"([0-9]{1,3})(?:x([0-9]{1,3}))?", str(size).strip().lower()):
        rows, columns = int(found[1]), int(found[2] or found[1])
        if rows == columns and rows in SIZES:
            return sudoku_grid(*usual_box(rows))
        if found[2] and min(rows, columns) > 1 and rows * columns in SIZES:
            return sudoku_grid(rows, columns)
    raise InvalidConfig(
        f"the size must be {listed(SIZES, 'or')}, or a box such as 3x2, not {size!r}"
    )
