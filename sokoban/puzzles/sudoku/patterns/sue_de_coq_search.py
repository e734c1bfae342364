"""The search behind Sue de Coq.

The *core* is two or three cells where a line crosses a box, with at least two more digits than
cells. *Helpers* are other cells of the line or the box, which use up the surplus digits.
"""

from __future__ import annotations

from collections.abc import Sequence

from cython.cimports.sokoban.native.bits import lowest, popcount
from cython.cimports.sokoban.puzzles.sudoku.patterns.cells import houses_through, only, to_int

SueDeCoq = tuple[int, int, int, int, int]
"""The line and the box, then the masks of the core and of its helpers in the line and the box."""


def _cell_of(house: int, index: int) -> int:
    if house < 9:
        return 9 * house + index
    if house < 18:
        return 9 * index + house - 9
    return (house - 18) // 3 * 27 + house % 3 * 3 + index // 3 * 9 + index % 3


def _index_in_box(cell: int) -> int:
    return cell // 9 % 3 * 3 + cell % 3


class _Side:
    """The empty cells of a line or a box outside the core.

    For each subset of them, as a bit mask, it records the digits and the *gain*: how many of the
    core's digits the subset must take.
    """

    def start(self) -> None:
        self._count = 0

    def add(self, cell: int, digits: int) -> None:
        known = 1 << self._count
        for subset in range(known):
            self._digits[known + subset] = self._digits[subset] | digits
        self._cells[self._count] = cell
        self._count += 1

    def keep_useful(self, core_digits: int, needed: int) -> bool:
        """List the subsets that take some of the `needed` digits, but leave the other side one."""
        self._sets = 0
        for subset in range(1, 1 << self._count):
            digits = self._digits[subset]
            self._gain[subset] = popcount(subset) - popcount(digits & ~core_digits)
            if 0 < self._gain[subset] < needed and core_digits & ~digits:
                self._useful[self._sets] = subset
                self._sets += 1
        return self._sets > 0

    def cells(self, subset: int) -> int:
        mask = 0
        while subset:
            mask = to_int(only(self._cells[lowest(subset)])) | mask
            subset &= subset - 1
        return mask


class SueDeCoqSearch:
    """Lists every `SueDeCoq` of a position, whether or not it eliminates anything."""

    def __init__(self, candidates: Sequence[int]) -> None:
        for cell in range(81):
            self._candidates[cell] = candidates[cell]
        self._line, self._box = _Side(), _Side()

    def find(self) -> list[SueDeCoq]:
        self._found: list[SueDeCoq] = []
        for line in range(18):
            for start in range(0, 9, 3):
                box = 18 + lowest(houses_through(_cell_of(line, start)) >> 18)
                for chosen in range(3, 8):
                    digits = core = 0
                    for i in range(3):
                        if chosen >> i & 1 and self._candidates[_cell_of(line, start + i)]:
                            digits |= self._candidates[_cell_of(line, start + i)]
                            core |= 1 << start + i
                    size = popcount(core)
                    if core == chosen << start and size > 1 and popcount(digits) >= size + 2:
                        self._search(line, box, core, digits)
        return self._found

    def _search(self, line: int, box: int, core: int, digits: int) -> int:
        """`core` has a bit for each cell of the line."""
        along, inside = self._line, self._box
        needed = popcount(digits) - popcount(core)
        along.start()
        core_in_box = 0
        for i in range(9):
            cell = _cell_of(line, i)
            if core >> i & 1:
                core_in_box |= 1 << _index_in_box(cell)
            elif self._candidates[cell]:
                along.add(cell, self._candidates[cell])
        if not along.keep_useful(digits, needed):
            return 0
        inside.start()
        for i in range(9):
            cell = _cell_of(box, i)
            if self._candidates[cell] and not core_in_box >> i & 1:
                inside.add(cell, self._candidates[cell])
        inside.keep_useful(digits, needed)
        for i in range(along._sets):
            one = along._useful[i]
            for j in range(inside._sets):
                other = inside._useful[j]
                if (
                    along._gain[one] + inside._gain[other] == needed
                    and not along._digits[one] & inside._digits[other] & digits
                ):
                    cells = sum(
                        [to_int(only(_cell_of(line, k))) for k in range(9) if core >> k & 1]
                    )
                    self._found.append((line, box, cells, along.cells(one), inside.cells(other)))
        return 0
