"""Tectonic as exact cover.

Each cell, and each digit of each block, is a primary column. Cells touch exactly when they share
a corner, so each digit at each corner is a secondary column.
"""

from __future__ import annotations

from collections.abc import Sequence

from cython.cimports.sokoban.native.bits import Ints, greater, lesser, lowest, popcount, wide
from cython.cimports.sokoban.native.memory import Arena, Budget
from cython.cimports.sokoban.puzzles.exact_cover.matrix import Matrix


def cover_matrix(
    columns: int, blocks: tuple[int | None, ...], digits: bytes, candidates: Sequence[int] | None
) -> Matrix:
    """A row is a digit in a cell. `blocks` and `digits` must be those of a valid grid."""
    return _matrix(len(blocks) // columns, columns, blocks, digits, candidates)


def _matrix(
    rows: int,
    columns: int,
    blocks: tuple[int | None, ...],
    digits: bytes,
    candidates: Sequence[int] | None,
) -> Matrix:
    cells = rows * columns
    scratch = Arena(Budget(1 << 40))
    block, given, options = scratch.ints(cells), scratch.ints(cells), scratch.ints(cells)
    size, used, offset = scratch.ints(cells + 1), scratch.ints(cells + 1), scratch.ints(cells + 1)
    largest = count = 0
    for cell in range(cells):
        # Holes belong to a spare block that has no digits.
        block[cell] = cells
        if blocks[cell] is not None:
            block[cell] = blocks[cell]
            given[cell] = (1 << digits[cell]) >> 1
            size[block[cell]] += 1
            used[block[cell]] |= given[cell]
    for index in range(cells):
        offset[index + 1] = offset[index] + size[index]
        largest = greater(largest, size[index])
    for cell in range(cells):
        options[cell] = (1 << size[block[cell]]) - 1
        if given[cell]:
            options[cell] &= given[cell]
        else:
            options[cell] &= ~used[block[cell]] & ~_given_around(rows, columns, cell, given)
            if candidates is not None:
                options[cell] &= wide(candidates[cell])
        count += popcount(options[cell])

    playable = offset[cells]
    matrix = Matrix(2 * playable, (rows + 1) * (columns + 1) * largest, count, 6 * count)
    column = 0
    for cell in range(cells):
        corner = cell + cell // columns
        rest = options[cell]
        while rest:
            digit = lowest(rest)
            rest &= rest - 1
            matrix.mark(column)
            matrix.mark(playable + offset[block[cell]] + digit)
            for i in range(4):
                point = corner + i % 2 + i // 2 * (columns + 1)
                matrix.mark(2 * playable + point * largest + digit)
            matrix.end_row(cell << 8 | digit + 1)
        if block[cell] < cells:
            column += 1
    return matrix


def _given_around(rows: int, columns: int, cell: int, given: Ints) -> int:
    around = 0
    for row in range(greater(cell // columns - 1, 0), lesser(cell // columns + 2, rows)):
        for column in range(greater(cell % columns - 1, 0), lesser(cell % columns + 2, columns)):
            around |= given[row * columns + column]
    return around
