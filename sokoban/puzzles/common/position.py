"""A puzzle part-way solved: its digits and the candidates that remain."""

from __future__ import annotations

import copy
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

from sokoban.puzzles.common.grid import Grid
from sokoban.puzzles.common.masks import digits_of, mask_of, members
from sokoban.puzzles.common.step import Candidate, Step

Value = TypeVar("Value")


class Position:
    """The digits and candidates that techniques read.

    Only `place`, `eliminate` and `apply` may change the fields, because they keep them in step.
    """

    def __init__(
        self,
        grid: Grid,
        givens: bytes,
        entries: Iterable[Candidate] = (),
        struck: Iterable[Candidate] = (),
    ) -> None:
        self.grid = grid
        self.values = list(givens)
        """For each cell its digit, or 0."""
        self.givens = mask_of(cell for cell in grid.cells if givens[cell])
        """The mask of the cells that were given rather than placed."""
        self.unsolved = grid.playable & ~self.givens
        """The mask of the empty cells."""
        self.places = [0] * (len(grid.digits) + 1)
        """For each digit, the mask of the cells that have it as a candidate. Item 0 is unused."""
        self.candidates = list(grid.allowed)
        """For each cell the mask of its candidates, digit `d` as bit `d - 1`; 0 if it is filled."""
        self.solution: bytes | None = None
        """A solution that the position agrees with, if one is known."""
        self.unique = False
        """Whether the givens are proved to have no other solution."""
        self._derived: dict[Hashable, Any] = {}
        self._dirty: dict[Hashable, int] = {}
        self._changed = 0

        self._derive_candidates()
        for cell, digit in entries:
            self.place(cell, digit)
        for cell, digit in struck:
            self.eliminate(cell, digit)

    def _derive_candidates(self) -> None:
        grid, candidates, places = self.grid, self.candidates, self.places
        barred = [0] * len(places)
        for cell in members(self.givens):
            barred[self.values[cell]] |= grid.peer_masks[cell]
            candidates[cell] = 0
        for cell in members(self.unsolved):
            bit = 1 << cell
            for digit in digits_of(candidates[cell]):
                if barred[digit] & bit:
                    candidates[cell] ^= 1 << digit - 1
                else:
                    places[digit] |= bit

    def copy(self) -> Position:
        twin = copy.copy(self)
        twin.values = self.values.copy()
        twin.places = self.places.copy()
        twin.candidates = self.candidates.copy()
        twin._derived = {}
        twin._dirty = self._dirty.copy()
        return twin

    def place(self, cell: int, digit: int) -> None:
        """Fill an empty cell, and take the digit from its peers."""
        grid, candidates, places = self.grid, self.candidates, self.places
        for other in digits_of(candidates[cell]):
            places[other] ^= 1 << cell
        candidates[cell] = 0
        self.values[cell] = digit
        self.unsolved &= ~(1 << cell)
        losers = places[digit] & grid.peer_masks[cell]
        places[digit] ^= losers
        changed = grid.house_masks[cell]
        for peer in members(losers):
            candidates[peer] ^= 1 << digit - 1
            changed |= grid.house_masks[peer]
        self._changed |= changed
        self._derived.clear()

    def eliminate(self, cell: int, digit: int) -> None:
        """Remove a candidate, if it is still there."""
        if self.candidates[cell] >> digit - 1 & 1:
            self.candidates[cell] ^= 1 << digit - 1
            self.places[digit] ^= 1 << cell
            self._changed |= self.grid.house_masks[cell]
            self._derived.clear()

    def apply(self, step: Step) -> None:
        for cell, digit in step.eliminations:
            self.eliminate(cell, digit)
        for cell, digit in step.placements:
            self.place(cell, digit)

    def derived(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """`compute()`, kept under `key` until the position changes, for techniques to share."""
        if key not in self._derived:
            self._derived[key] = compute()
        value: Value = self._derived[key]
        return value

    def dirty_houses(self, key: Hashable) -> int:
        """The mask of the houses that have changed since `mark_clean` was told of them."""
        if self._changed:
            for other in self._dirty:
                self._dirty[other] |= self._changed
            self._changed = 0
        return self._dirty.setdefault(key, (1 << len(self.grid.houses)) - 1)

    def mark_clean(self, key: Hashable, house: int) -> None:
        """Note that the search named `key` found nothing in one of its `dirty_houses`."""
        self._dirty[key] &= ~(1 << house)
