"""Rectangles in two rows, two columns and two boxes.

If four such cells, none of them given, held just two digits, those could be swapped for a second
solution. That holds whichever candidates have been eliminated.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations, product
from typing import NamedTuple

from sokoban.puzzles.common.masks import digits_of, mask_of, members
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Candidate, Link, Mark, Step
from sokoban.puzzles.sudoku.options import SudokuContext
from sokoban.puzzles.sudoku.patterns.board import GRID, bivalue_cells, digits_in
from sokoban.puzzles.sudoku.patterns.words import cells_text, conclusion


@cache
def _rectangle_masks() -> tuple[tuple[int, ...], ...]:
    """For each cell, the masks of the rectangles that have it as a corner."""
    by_cell: list[list[int]] = [[] for _ in GRID.cells]
    for rows, columns in product(combinations(range(9), 2), repeat=2):
        if (rows[0] // 3 == rows[1] // 3) != (columns[0] // 3 == columns[1] // 3):
            corners = [9 * row + column for row in rows for column in columns]
            for corner in corners:
                by_cell[corner].append(mask_of(corners))
    return tuple(map(tuple, by_cell))


class Rectangle(NamedTuple):
    """The masks of its corners and of its two digits."""

    corners: int
    pair: int
    roof: tuple[int, ...]
    """The open corners with other candidates too."""
    extras: int
    """Those candidates."""

    def shared_houses(self) -> list[int]:
        """The houses that hold the roof, if that is two cells."""
        if len(self.roof) != 2:
            return []
        return members(GRID.house_masks[self.roof[0]] & GRID.house_masks[self.roof[1]])

    def step(
        self,
        position: Position,
        name: str,
        code: str,
        reason: str,
        eliminations: tuple[Candidate, ...],
        *,
        houses: tuple[int, ...] = (),
        helpers: tuple[Candidate, ...] = (),
        links: tuple[Link, ...] = (),
    ) -> Step:
        a, b = digits_of(self.pair)
        pattern = Mark("pattern", digits_in(position, self.corners, self.pair))
        return Step(
            technique=name,
            text=f"If {cells_text(self.corners)}, none of them given, held only {a} and {b}, "
            f"swapping those would make a second solution. {reason} {conclusion(eliminations)}",
            eliminations=eliminations,
            code=code,
            digits=(a, b),
            cells=tuple(dict.fromkeys([*members(self.corners), *(cell for cell, _ in helpers)])),
            houses=houses,
            marks=(pattern, Mark("fin", helpers)) if helpers else (pattern,),
            links=links,
        )


def open_rectangles(position: Position, context: SudokuContext) -> list[Rectangle]:
    """Rectangles of empty cells, with a corner that has the two digits and nothing else."""
    missing = context.options.uniqueness_missing_candidates
    return position.derived(("rectangles", missing), lambda: list(_open(position, missing)))


def _open(position: Position, missing_allowed: bool) -> Iterator[Rectangle]:
    candidates, places = position.candidates, position.places
    seen = set()
    for cell in members(bivalue_cells(position)):
        pair = candidates[cell]
        a, b = digits_of(pair)
        unfit = ~(places[a] | places[b] if missing_allowed else places[a] & places[b])
        for corners in _rectangle_masks()[cell]:
            if corners & unfit or (corners, pair) in seen:
                continue
            seen.add((corners, pair))
            roof = tuple([corner for corner in members(corners) if candidates[corner] & ~pair])
            extras = 0
            for corner in roof:
                extras |= candidates[corner] & ~pair
            yield Rectangle(corners, pair, roof, extras)


def avoidable_rectangles(position: Position) -> list[Rectangle]:
    """Rectangles with two or three corners filled in, which could still end with two digits."""
    return position.derived("avoidable rectangles", lambda: list(_avoidable(position)))


@lru_cache(maxsize=16)
def _rectangles_without(givens: int) -> frozenset[int]:
    return frozenset(
        corners for some in _rectangle_masks() for corners in some if not corners & givens
    )


def _avoidable(position: Position) -> Iterator[Rectangle]:
    values, candidates, unsolved = position.values, position.candidates, position.unsolved
    free = _rectangles_without(position.givens)
    for corners in sorted([each for each in free if 0 < (each & unsolved).bit_count() < 3]):
        a, b, c, d = [
            1 << values[corner] - 1 if values[corner] else candidates[corner]
            for corner in members(corners)
        ]
        # Opposite corners would hold the same digit.
        if not (a & d and b & c):
            continue
        for first, second in product(digits_of(a & d), digits_of(b & c)):
            if first != second:
                pair = 1 << first - 1 | 1 << second - 1
                roof = tuple(members(corners & unsolved))
                yield Rectangle(corners, pair, roof, (a | b | c | d) & ~pair)
