"""The finders of the techniques that work at every size."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from sokoban.puzzles.common.basics import singles, subsets
from sokoban.puzzles.common.basics.subsets import SIZE_WORDS, Subset
from sokoban.puzzles.common.basics.trial import trials
from sokoban.puzzles.common.masks import digits_of
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Step
from sokoban.puzzles.common.technique import Finder
from sokoban.puzzles.sudoku.basics.intersections import claiming, pointing
from sokoban.puzzles.sudoku.options import SudokuContext


def _is_locked(position: Position, subset: Subset) -> bool:
    """Whether it lies in a line and a box, and eliminates both in the box and beyond it."""
    houses = subsets.shared_houses(position, subset)
    if len(houses) < 2 or subset.digits.bit_count() > 3:
        return False
    line, box = (position.grid.houses[index].mask for index in houses)
    targets = 0
    for digit in digits_of(subset.digits):
        targets |= position.places[digit] & ~subset.cells
    return bool(targets & box and targets & line & ~box)


def _naked(
    position: Position, context: SudokuContext, *, size: int, locked: bool
) -> Iterator[Step]:
    name = f"{'Locked' if locked else 'Naked'} {SIZE_WORDS[size]}"
    code = f"{'011' if locked else '020'}{size - 2}"
    for subset in subsets.naked_subsets(position, size):
        if _is_locked(position, subset) == locked:
            yield subsets.naked_step(position, subset, name, code)


def _hidden(position: Position, context: SudokuContext, *, size: int) -> Iterator[Step]:
    for subset in subsets.hidden_subsets(position, size):
        yield subsets.hidden_step(position, subset, f"Hidden {SIZE_WORDS[size]}", f"021{size - 2}")


def _large(position: Position, context: SudokuContext) -> Iterator[Step]:
    for subset in subsets.large_subsets(position):
        yield subsets.naked_step(position, subset, "Large Subset")


FINDERS: dict[str, Finder] = {
    "full-house": partial(singles.full_houses, code="0000"),
    "naked-single": partial(singles.naked_singles, code="0003"),
    "hidden-single": partial(singles.hidden_singles, code="0002"),
    "locked-pair": partial(_naked, size=2, locked=True),
    "locked-triple": partial(_naked, size=3, locked=True),
    "pointing": pointing,
    "claiming": claiming,
    "naked-pair": partial(_naked, size=2, locked=False),
    "naked-triple": partial(_naked, size=3, locked=False),
    "naked-quadruple": partial(_naked, size=4, locked=False),
    "hidden-pair": partial(_hidden, size=2),
    "hidden-triple": partial(_hidden, size=3),
    "hidden-quadruple": partial(_hidden, size=4),
    "large-subset": _large,
    "trial": trials,
    "brute-force": singles.brute_force,
}
