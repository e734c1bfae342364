"""The shape of a grid while it is being drawn, when it need not yet be a valid one."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property

from sokoban.puzzles.common.grid import Grid
from sokoban.puzzles.sudoku.grid import SIZES, SudokuGrid, sudoku_grid, usual_box
from sokoban.puzzles.tectonic.grid import (
    LARGEST_BLOCK,
    Border,
    TectonicGrid,
    cell_name,
    connected_regions,
    enclosed,
    sides,
)

_LONGEST_SIDE = 50  # the size buttons stop here; a file may hold a larger grid


@dataclass(frozen=True)
class GridShape:
    rows: int
    columns: int
    borders: frozenset[Border] = frozenset()
    """The sides that are drawn thick."""
    holes: frozenset[int] = frozenset()
    box: tuple[int, int] | None = None
    """The rows and columns of a sudoku's boxes. A tectonic has none."""

    @staticmethod
    def of(grid: Grid) -> GridShape:
        if isinstance(grid, SudokuGrid):
            return GridShape.boxed(grid.box_rows, grid.box_columns)
        assert isinstance(grid, TectonicGrid)
        holes = frozenset(cell for cell in grid.cells if not grid.allowed[cell])
        return GridShape(grid.rows, grid.columns, grid.borders, holes)

    @staticmethod
    def boxed(box_rows: int, box_columns: int) -> GridShape:
        grid = sudoku_grid(box_rows, box_columns)
        size, houses = grid.size, grid.houses_of
        borders = frozenset((a, b) for a, b in sides(size, size) if houses[a][2] != houses[b][2])
        return GridShape(size, size, borders, box=(box_rows, box_columns))

    @property
    def cells(self) -> range:
        return range(self.rows * self.columns)

    @cached_property
    def grid(self) -> Grid:
        """Raises `InvalidPuzzle` while a block is too large."""
        if self.box:
            return sudoku_grid(*self.box)
        return enclosed(self.rows, self.columns, self.borders, self.holes)

    @cached_property
    def largest(self) -> tuple[int, ...]:
        """For each cell the size of its box or block, and 0 for a hole."""
        pieces = connected_regions(
            self.rows,
            self.columns,
            lambda side: side not in self.borders and self.holes.isdisjoint(side),
        )
        sizes = [0] * len(pieces)
        for first in pieces:
            sizes[first] += 1
        return tuple(0 if cell in self.holes else sizes[pieces[cell]] for cell in self.cells)

    @cached_property
    def open_cells(self) -> frozenset[int]:
        """The cells of the blocks that are still too large."""
        if self.box:
            return frozenset()
        return frozenset(cell for cell in self.cells if self.largest[cell] > LARGEST_BLOCK)

    @cached_property
    def highest(self) -> int:
        """The highest digit of the whole grid."""
        return self.rows if self.box else max(1, min(LARGEST_BLOCK, max(self.largest)))

    @cached_property
    def slots(self) -> tuple[int, int]:
        """How many candidates stand side by side in a cell, and in how many rows."""
        across = max(3, math.isqrt(self.highest - 1) + 1)
        return across, -(-self.highest // across)

    def slot_of(self, digit: int) -> tuple[float, float]:
        """Where a candidate stands in its cell: x and y, from 0 to 1."""
        across, down = self.slots
        row, column = divmod(digit - 1, across)
        return 0.06 + 0.88 * (column + 0.5) / across, 0.06 + 0.88 * (row + 0.5) / down

    @cached_property
    def edges(self) -> list[tuple[tuple[int, int], tuple[int, int], bool]]:
        """Every line to draw, as its two ends (x, y) and whether it is thick; thin ones first."""

        def cell_at(row: int, column: int) -> int | None:
            cell = row * self.columns + column
            inside = 0 <= row < self.rows and 0 <= column < self.columns
            return cell if inside and cell not in self.holes else None

        edges = []
        for y in range(self.rows + 1):
            for x in range(self.columns + 1):
                here = cell_at(y, x)
                left, above = cell_at(y, x - 1), cell_at(y - 1, x)
                for other, end in ((left, (x, y + 1)), (above, (x + 1, y))):
                    if here is not None or other is not None:
                        thick = here is None or other is None or (other, here) in self.borders
                        edges.append(((x, y), end, thick))
        return sorted(edges, key=lambda edge: edge[2])

    def cell_name(self, cell: int) -> str:
        return self.grid.cell_name(cell) if self.box else cell_name(cell, self.columns)

    def neighbour(self, cell: int, down: int, right: int) -> int | None:
        row, column = cell // self.columns + down, cell % self.columns + right
        inside = 0 <= row < self.rows and 0 <= column < self.columns
        return row * self.columns + column if inside else None

    def with_border(self, border: Border, drawn: bool) -> GridShape:
        return replace(self, borders=self.borders | {border} if drawn else self.borders - {border})

    def resized(self, rows: int, columns: int) -> tuple[GridShape, dict[int, int]]:
        """With more or fewer rows and columns, and the new numbers of the cells that stay.

        A sudoku goes to the next size, and keeps no cell.
        """
        if self.box:
            index = SIZES.index(self.rows) + rows + columns
            if index not in range(len(SIZES)):
                return self, {cell: cell for cell in self.cells}
            return GridShape.boxed(*usual_box(SIZES[index])), {}
        rows, columns = (
            max(1, min(max(_LONGEST_SIDE, old), old + more))
            for old, more in ((self.rows, rows), (self.columns, columns))
        )
        kept = {
            row * self.columns + column: row * columns + column
            for row in range(min(rows, self.rows))
            for column in range(min(columns, self.columns))
        }
        borders = {(kept[a], kept[b]) for a, b in self.borders if a in kept and b in kept}
        # The old frame stays a border, so that finished blocks keep their shape.
        closed = {kept[cell] for cell in kept if cell not in self.open_cells}
        old = set(kept.values())
        borders |= {(a, b) for a, b in sides(rows, columns) if a in closed and b not in old}
        holes = frozenset(kept[cell] for cell in self.holes if cell in kept)
        return GridShape(rows, columns, frozenset(borders), holes), kept
