"""Sudoku as exact cover: a column for each cell, and one for each digit in each house."""

from __future__ import annotations

from collections.abc import Sequence

from cython.cimports.sokoban.native.bits import lowest, wide
from cython.cimports.sokoban.native.memory import Arena
from cython.cimports.sokoban.puzzles.exact_cover.matrix import Matrix


def cover_matrix(
    digits: bytes, box_rows: int, box_columns: int, candidates: Sequence[int] | None
) -> Matrix:
    """A row is a digit in a cell, labelled `cell << 8 | digit`."""
    return _matrix(digits, box_rows, box_columns, candidates)


def _matrix(
    digits: bytes, box_rows: int, box_columns: int, candidates: Sequence[int] | None
) -> Matrix:
    size = box_rows * box_columns
    cells = size * size
    matrix = Matrix(4 * cells, 0, cells * size, 4 * cells * size)
    scratch = Arena(matrix.budget)
    given = scratch.ints(cells)
    houses = scratch.ints(3 * cells)
    taken = scratch.words(3 * size)
    allowed = scratch.words(cells)
    for cell in range(cells):
        row, column = cell // size, cell % size
        houses[3 * cell] = row
        houses[3 * cell + 1] = size + column
        houses[3 * cell + 2] = 2 * size + row // box_rows * box_rows + column // box_columns
        given[cell] = digits[cell]
        allowed[cell] = (wide(1) << size) - 1
        if given[cell]:
            allowed[cell] = wide(1) << (given[cell] - 1)
            for i in range(3 * cell, 3 * cell + 3):
                taken[houses[i]] |= allowed[cell]
        elif candidates is not None:
            allowed[cell] &= wide(candidates[cell])
    for cell in range(cells):
        rest = allowed[cell]
        if not given[cell]:
            for i in range(3 * cell, 3 * cell + 3):
                rest &= ~taken[houses[i]]
        while rest:
            digit = lowest(rest)
            rest &= rest - 1
            matrix.mark(cell)
            for i in range(3 * cell, 3 * cell + 3):
                matrix.mark(cells + houses[i] * size + digit)
            matrix.end_row(cell << 8 | digit + 1)
    return matrix
