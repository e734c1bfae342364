"""Follows one assumption, and remembers which consequence rests on which."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from sokoban.puzzles.common.masks import digit_mask, digits_of, lowest, members
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Candidate
from sokoban.puzzles.tectonic.techniques.blocks import cells_losing
from sokoban.puzzles.tectonic.techniques.chains import rivals
from sokoban.puzzles.tectonic.techniques.groups import tight_groups, victims_of

Reach: TypeAlias = Literal["digit", "singles", "groups"]
"""What is followed: singles and killers of one digit; all singles; or killers and groups too."""


class Implication(NamedTuple):
    """One consequence. One that neither places nor strikes anything is a contradiction.

    It rests on some options being gone: for a "block", `digits` from its cells other than `cells`;
    for a "cell" or a "group", every other digit from `cells`. Both are masks.
    """

    about: Literal["assumption", "cell", "block", "group"]
    cells: int
    digits: int
    block: int = 0
    placed: Candidate | None = None
    struck: tuple[Candidate, ...] = ()


class ImplicationTrace:
    """What follows from an assumed option, up to a contradiction or about `limit` implications."""

    def __init__(self, start: Position, assumed: Candidate, reach: Reach, limit: int) -> None:
        self.position = start.copy()
        self.implications: list[Implication] = []
        self.cause: dict[Candidate, int] = {}
        """For each option that has gone, the index of the implication that struck it."""
        self.refuted = False
        self._start = start
        self._reach = reach
        self._digit = assumed[1]
        self._for_singles: deque[Candidate] = deque()
        self._for_killers: deque[tuple[int, int]] = deque()
        self._for_groups = 0
        self._place("assumption", *assumed)
        while not self.refuted and len(self.implications) < limit:
            if self._for_singles:
                self._follow_loss(*self._for_singles.popleft())
            elif self._for_killers:
                self._follow_killer(*self._for_killers.popleft())
            elif self._for_groups:
                self._follow_groups()
            else:
                break

    def proof(self, last: int) -> list[int]:
        """The indexes of an implication and of all those that it rests on, in order."""
        needed = {0, last}
        for index in range(last, 0, -1):
            if index in needed:
                needed.update(self.cause[option] for option in self.premises(index))
        return sorted(needed)

    def premises(self, index: int) -> list[Candidate]:
        """The options that had to be gone before an implication held."""
        implication = self.implications[index]
        cells, digits = implication.cells, ~implication.digits
        if implication.about == "block":
            cells = self._start.grid.houses[implication.block].mask & ~implication.cells
            digits = implication.digits
        elif implication.about == "group":
            # What a group strikes also depends on which members can still hold the digit.
            digits |= digit_mask(digit for _, digit in implication.struck)
        return [
            (cell, digit)
            for cell in members(cells)
            for digit in digits_of(self._start.candidates[cell] & digits)
            if self.cause.get((cell, digit), index) < index
        ]

    def _follow_loss(self, cell: int, digit: int) -> None:
        position = self.position
        options = position.candidates[cell]
        if self._reach != "digit" and not position.values[cell] and options.bit_count() == 1:
            self._place("cell", cell, options.bit_length())
        block = position.grid.houses_of[cell][0]
        places = position.places[digit] & position.grid.houses[block].mask
        if self.refuted or not places:
            return
        if places.bit_count() == 1:
            self._place("block", lowest(places), digit, block)
        elif self._reach != "singles":
            self._for_killers.append((block, digit))

    def _follow_killer(self, block: int, digit: int) -> None:
        position, bit = self.position, 1 << digit - 1
        cells = position.grid.houses[block].mask
        if victims := cells_losing(position, cells, digit) & ~cells:
            struck = tuple((cell, digit) for cell in members(victims))
            self._strike(
                Implication("block", position.places[digit] & cells, bit, block, struck=struck)
            )

    def _follow_groups(self) -> None:
        position = self.position
        for size in position.grid.digits[1:]:
            for group in tight_groups(position, size, self._for_groups):
                for cell in members(position.grid.seen_by_all(group.cells) & position.unsolved):
                    # With this cell, the group would have more cells than digits.
                    if not position.candidates[cell] & ~group.digits:
                        self._refute(Implication("group", group.cells | 1 << cell, group.digits))
                        return
                if struck := victims_of(position, group):
                    self._strike(Implication("group", *group, struck=tuple(struck)))
                    return
        self._for_groups = 0

    def _place(
        self, about: Literal["assumption", "cell", "block"], cell: int, digit: int, block: int = 0
    ) -> None:
        struck = rivals(self.position, cell, digit)
        self.position.place(cell, digit)
        self._record(
            Implication(about, 1 << cell, 1 << digit - 1, block, (cell, digit), tuple(struck))
        )

    def _strike(self, implication: Implication) -> None:
        for cell, digit in implication.struck:
            self.position.eliminate(cell, digit)
        self._record(implication)

    def _record(self, implication: Implication) -> None:
        self.cause.update(dict.fromkeys(implication.struck, len(self.implications)))
        self.implications.append(implication)
        followed = [
            lost for lost in implication.struck if self._reach != "digit" or lost[1] == self._digit
        ]
        self._for_singles += followed
        if self._reach == "groups":
            for cell, _ in followed:
                self._for_groups |= 1 << cell
        self._check_contradiction(followed)

    def _check_contradiction(self, lost: Iterable[Candidate]) -> None:
        position, grid = self.position, self.position.grid
        for cell, digit in lost:
            if not position.values[cell] and not position.candidates[cell]:
                self._refute(Implication("cell", 1 << cell, 0))
                return
            index = grid.houses_of[cell][0]
            block = grid.houses[index]
            if not position.places[digit] & block.mask and all(
                position.values[member] != digit for member in block.cells
            ):
                self._refute(Implication("block", 0, 1 << digit - 1, index))
                return

    def _refute(self, implication: Implication) -> None:
        self.implications.append(implication)
        self.refuted = True
