"""The shared techniques by id, for a kind that has no names or codes of its own for them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from sokoban.puzzles.common.basics import singles, subsets
from sokoban.puzzles.common.basics.trial import trials
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Step
from sokoban.puzzles.common.technique import Finder, Search


def _naked_subsets(position: Position, search: Search[Any]) -> Iterator[Step]:
    for size in position.grid.digits[1:-1]:
        for subset in subsets.naked_subsets(position, size):
            yield subsets.naked_step(position, subset, "Naked Subset")


def _hidden_subsets(position: Position, search: Search[Any]) -> Iterator[Step]:
    for size in position.grid.digits[1:-1]:
        for subset in subsets.hidden_subsets(position, size):
            yield subsets.hidden_step(position, subset, "Hidden Subset")


FINDERS: dict[str, Finder] = {
    "naked-single": singles.naked_singles,
    "hidden-single": singles.hidden_singles,
    "naked-subset": _naked_subsets,
    "hidden-subset": _hidden_subsets,
    "trial": trials,
    "brute-force": singles.brute_force,
}
