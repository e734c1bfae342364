"""Solving and counting by search, with no explanation.

A grid is its digits in reading order, 0 for a blank. Clashing digits mean no solution.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from sokoban.puzzles.common.covering import filled_grids
from sokoban.puzzles.exact_cover.enumeration import solutions_of
from sokoban.puzzles.sudoku.bitboard import Bitboard
from sokoban.puzzles.sudoku.cover import cover_matrix

_LARGEST_SIZE = 62  # so that a mask of digits fits a machine word
_DIGITS = bytes(range(_LARGEST_SIZE + 1))


def solutions(
    digits: bytes,
    box_rows: int,
    box_columns: int,
    method: str = "auto",
    *,
    candidates: Sequence[int] | None = None,
    seed: int | None = None,
    check: Callable[[], None] | None = None,
) -> Iterator[bytes]:
    """Every solution once, lazily.

    `candidates` limits each blank to a mask, in which bit 0 is the digit 1. A `seed` shuffles
    the order. `check` is called every few milliseconds, and may raise to give up.
    """
    size = box_rows * box_columns
    if box_rows < 1 or not 1 <= size <= _LARGEST_SIZE:
        raise ValueError(f"boxes of {box_rows} by {box_columns} are not supported")
    if len(digits) != size * size or digits.translate(None, _DIGITS[: size + 1]):
        raise ValueError(f"expected {size * size} digits from 0 to {size}")
    if box_rows == box_columns == 3 and method == "auto" and seed is None:
        return solutions_of(Bitboard(bytes(digits), candidates), check)
    matrix = cover_matrix(bytes(digits), box_rows, box_columns, candidates)
    return filled_grids(matrix, size * size, method, seed, check)


def first_two(
    digits: bytes,
    box_rows: int,
    box_columns: int,
    method: str = "auto",
    *,
    candidates: Sequence[int] | None = None,
    check: Callable[[], None] | None = None,
) -> tuple[bytes, ...]:
    """No solution, the only one, or two of several."""
    found = solutions(digits, box_rows, box_columns, method, candidates=candidates, check=check)
    return tuple(islice(found, 2))
