"""Broken rules that show without solving: clashes, and cells or digits with nothing left."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from sokoban.puzzles.common.masks import digit_mask, digits_of, members
from sokoban.puzzles.common.puzzle import Puzzle


@dataclass(frozen=True)
class Fault:
    kind: Literal["clash", "no-option", "no-place"]
    cells: tuple[int, ...]
    """The two that clash, the one without an option, or the house with no place for a digit."""
    digit: int | None
    text: str


def faults(puzzle: Puzzle) -> tuple[Fault, ...]:
    """What is visibly wrong with the position. It gives away nothing about the solution."""
    return tuple(_faults(puzzle))


def _faults(puzzle: Puzzle) -> Iterator[Fault]:
    grid, position = puzzle.grid, puzzle.position()
    values = position.values
    for cell, digit in enumerate(values):
        for peer in grid.peers[cell] if digit else ():
            if peer > cell and values[peer] == digit:
                text = f"{grid.cell_names((cell, peer))} are both {digit}."
                yield Fault("clash", (cell, peer), digit, text)
    for cell in members(position.unsolved):
        if not position.candidates[cell]:
            yield Fault("no-option", (cell,), None, f"{grid.cell_name(cell)} has no option left.")
    for house in grid.houses:
        present = digit_mask(values[cell] for cell in house.cells if values[cell])
        for digit in digits_of((1 << len(house.cells)) - 1 & ~present):
            if not position.places[digit] & house.mask:
                text = f"There is no place left for {digit} in {house.name}."
                yield Fault("no-place", house.cells, digit, text)
