"""Tectonic grids: the houses are the blocks, and cells that touch are peers too."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence

from sokoban.errors import InvalidPuzzle
from sokoban.puzzles.common.grid import Grid, House

LARGEST_BLOCK = 9
MOST_CELLS = 10_000

Border = tuple[int, int]
"""Two cells side by side, the lower number first."""


class TectonicGrid(Grid):
    """Built from a label for each cell; equal labels form a block, and None is a hole."""

    def __init__(self, rows: int, columns: int, labels: Sequence[Hashable]) -> None:
        check_size(rows, columns)
        if len(labels) != rows * columns:
            raise InvalidPuzzle(f"{len(labels)} block labels for {rows * columns} cells")
        blocks: dict[Hashable, list[int]] = {}
        for cell, label in enumerate(labels):
            if label is not None:
                blocks.setdefault(label, []).append(cell)
        if not blocks:
            raise InvalidPuzzle("every cell is a hole")
        regions = connected_regions(
            rows, columns, lambda border: labels[border[0]] == labels[border[1]]
        )
        houses = [_block(cells, regions, columns) for cells in blocks.values()]
        touching = (
            (one, other)
            for one, other in _touching(rows, columns)
            if labels[one] is not None and labels[other] is not None
        )
        super().__init__(rows, columns, houses, touching)
        self.blocks = tuple(indexes[0] if indexes else None for indexes in self.houses_of)
        """For each cell the index of its block in `houses`, or None for a hole."""

    def cell_name(self, cell: int) -> str:
        return cell_name(cell, self.columns)

    @property
    def borders(self) -> frozenset[Border]:
        """The sides that divide two blocks."""
        blocks = self.blocks
        return frozenset(
            (a, b) for a, b in sides(self.rows, self.columns) if blocks[a] != blocks[b]
        )

    def __reduce__(self) -> tuple[object, tuple[int, int, tuple[int | None, ...]]]:
        return TectonicGrid, (self.rows, self.columns, self.blocks)


def cell_name(cell: int, columns: int) -> str:
    """The column's letters and the row's number, as in a spreadsheet: C2, AB10."""
    row, column = divmod(cell, columns)
    letters = ""
    while column >= 0:
        letters = chr(ord("A") + column % 26) + letters
        column = column // 26 - 1
    return f"{letters}{row + 1}"


def check_size(rows: int, columns: int) -> None:
    if rows < 1 or columns < 1:
        raise InvalidPuzzle(f"a grid of {rows} by {columns} has no cells")
    if rows * columns > MOST_CELLS:
        raise InvalidPuzzle(f"a grid of {rows} by {columns} has more than {MOST_CELLS:,} cells")


def check_row(row: int, length: int, columns: int) -> None:
    if length != columns:
        width = max(length, columns)
        name = cell_name(row * width + min(length, columns), width)
        problem = "is missing" if length < columns else "is outside the grid"
        raise InvalidPuzzle(
            f"{name} {problem}: row {row + 1} should have {columns} cells, not {length}"
        )


def sides(rows: int, columns: int) -> list[Border]:
    """Every pair of left and right neighbours in reading order, then every upper and lower pair."""
    cells = range(rows * columns)
    across = [(cell, cell + 1) for cell in cells if (cell + 1) % columns]
    return across + [(cell, cell + columns) for cell in cells[:-columns]]


def enclosed(
    rows: int, columns: int, borders: Iterable[Border], holes: Iterable[int] = ()
) -> TectonicGrid:
    """The grid whose blocks these borders enclose. Loose ends are ignored."""
    check_size(rows, columns)
    drawn, gaps = {(min(border), max(border)) for border in borders}, set(holes)
    regions = connected_regions(
        rows, columns, lambda side: side not in drawn and gaps.isdisjoint(side)
    )
    return TectonicGrid(rows, columns, [None if first in gaps else first for first in regions])


def connected_regions(rows: int, columns: int, joined: Callable[[Border], bool]) -> list[int]:
    """For each cell, the lowest cell that it can reach across `joined` sides (union-find)."""
    first = list(range(rows * columns))

    def root(cell: int) -> int:
        while first[cell] != cell:
            first[cell] = first[first[cell]]
            cell = first[cell]
        return cell

    for border in filter(joined, sides(rows, columns)):
        low, high = sorted(map(root, border))
        first[high] = low
    return [root(cell) for cell in range(rows * columns)]


def _block(cells: list[int], regions: list[int], columns: int) -> House:
    name = f"the block at {cell_name(cells[0], columns)}"
    for cell in cells:
        if regions[cell] != cells[0]:
            raise InvalidPuzzle(f"{cell_name(cell, columns)} is disconnected from {name}")
    if len(cells) > LARGEST_BLOCK:
        raise InvalidPuzzle(f"{name} has {len(cells)} cells, and the limit is {LARGEST_BLOCK}")
    return House(name, tuple(cells))


def _touching(rows: int, columns: int) -> Iterator[tuple[int, int]]:
    yield from sides(rows, columns)
    for cell in range((rows - 1) * columns):
        if (cell + 1) % columns:
            yield cell, cell + columns + 1
            yield cell + 1, cell + columns
