"""Phrases that the patterns' explanations share."""

from __future__ import annotations

from collections.abc import Iterable

from sokoban.puzzles.common.grid import listed
from sokoban.puzzles.common.masks import members
from sokoban.puzzles.common.step import Candidate, removals
from sokoban.puzzles.sudoku.patterns.board import GRID

_KINDS = (("row", "rows"), ("column", "columns"), ("box", "boxes"))

cell_text = GRID.cell_name


def cells_text(cells: int, last: str = "and") -> str:
    return listed(map(cell_text, members(cells)), last)


def house_text(house: int) -> str:
    return GRID.houses[house].name


def houses_text(houses: int) -> str:
    """A mask of houses as a phrase: "rows 1 and 4 and box 8"."""
    phrases = []
    for kind, (one, several) in enumerate(_KINDS):
        if numbers := [index + 1 for index in members(houses >> 9 * kind & 0x1FF)]:
            phrases.append(f"{several if numbers[1:] else one} {listed(numbers)}")
    return listed(phrases)


def conclusion(eliminations: Iterable[Candidate]) -> str:
    return f"So {removals(GRID, eliminations)}."
