"""The shape of a puzzle: its cells, its houses, and which cells must differ."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from sokoban.puzzles.common.masks import mask_of, members


@dataclass(frozen=True, slots=True)
class House:
    """Cells that hold each digit from 1 to their number exactly once."""

    name: str
    """As it reads in a sentence: "row 4"."""
    cells: tuple[int, ...]
    mask: int = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "mask", mask_of(self.cells))


class Grid:
    """A rectangle of cells, numbered from 0 in reading order. It never changes.

    Cells are peers, and so must differ, if they share a house or are paired in `touching`.
    A cell in no house is a hole, which is never filled.
    """

    def __init__(
        self,
        rows: int,
        columns: int,
        houses: Iterable[House],
        touching: Iterable[tuple[int, int]] = (),
    ) -> None:
        self.rows = rows
        self.columns = columns
        self.cells = range(rows * columns)
        self.houses = tuple(houses)
        self.digits = range(1, max(len(house.cells) for house in self.houses) + 1)

        allowed = [(1 << len(self.digits)) - 1 for _ in self.cells]
        house_masks = [0 for _ in self.cells]
        peer_masks = [0 for _ in self.cells]
        for index, house in enumerate(self.houses):
            for cell in house.cells:
                allowed[cell] &= (1 << len(house.cells)) - 1
                house_masks[cell] |= 1 << index
                peer_masks[cell] |= house.mask ^ (1 << cell)
        for one, other in touching:
            peer_masks[one] |= 1 << other
            peer_masks[other] |= 1 << one

        self.playable = mask_of(cell for cell in self.cells if house_masks[cell])
        self.allowed = tuple(allowed[cell] if house_masks[cell] else 0 for cell in self.cells)
        """For each cell, the mask of its candidates in an empty grid."""
        self.house_masks = tuple(house_masks)
        self.houses_of = tuple(tuple(members(mask)) for mask in house_masks)
        """For each cell, the indexes of its houses, ascending."""
        self.peer_masks = tuple(peer_masks)
        self.peers = tuple(tuple(members(mask)) for mask in peer_masks)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Grid) and self._shape() == other._shape())

    def __hash__(self) -> int:
        return hash((self.columns, self.peer_masks[len(self.cells) // 2]))

    def _shape(self) -> object:
        return self.rows, self.columns, {house.mask for house in self.houses}, self.peer_masks

    def as_rows(self, digits: bytes) -> tuple[tuple[int, ...], ...]:
        return tuple(zip(*[iter(digits)] * self.columns, strict=True))

    def seen_by_all(self, cells: int) -> int:
        """The mask of the cells that are peers of every cell in a mask."""
        seen = (1 << len(self.cells)) - 1
        while cells and seen:
            low = cells & -cells
            seen &= self.peer_masks[low.bit_length() - 1]
            cells ^= low
        return seen

    def cell_name(self, cell: int) -> str:
        row, column = divmod(cell, self.columns)
        return f"r{row + 1}c{column + 1}"

    def cell_names(self, cells: Iterable[int]) -> str:
        """As a phrase: "r1c1, r1c2 and r2c1"."""
        return listed(self.cell_name(cell) for cell in cells)


def listed(items: Iterable[object], last: str = "and") -> str:
    """As a phrase: "1, 2 and 3"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"
