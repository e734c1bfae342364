"""Where the cells, candidates and borders of a grid are, in pixels."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass

from pygame import Rect, Vector2

from sokoban.puzzles.common.step import Candidate
from sokoban.puzzles.tectonic.grid import Border

from .shape import GridShape

# How near to a border a click must be, as a share of a cell: more leaves less room for the cell.
_REACH = 0.3
# Pixels for a candidate: below the first it is unreadable, and below the second hard to click.
_SMALLEST_SLOT, _ROOMY_SLOT = 5, 12


@dataclass(frozen=True)
class GridGeometry:
    shape: GridShape
    origin: tuple[int, int]
    tile: int

    @property
    def slot(self) -> float:
        """The width in pixels that one candidate has."""
        return self.tile * 0.88 / self.shape.slots[0]

    @property
    def shows_candidates(self) -> bool:
        return self.slot >= _SMALLEST_SLOT

    @property
    def crowded(self) -> bool:
        """Whether candidates are so small that a click could hit one by accident."""
        return self.slot < _ROOMY_SLOT

    def corner(self, x: int, y: int) -> tuple[int, int]:
        return self.origin[0] + x * self.tile, self.origin[1] + y * self.tile

    def rect(self, cell: int) -> Rect:
        row, column = divmod(cell, self.shape.columns)
        return Rect(self.corner(column, row), (self.tile, self.tile))

    def spot(self, candidate: Candidate) -> Vector2:
        cell, digit = candidate
        return Vector2(self.rect(cell).topleft) + Vector2(self.shape.slot_of(digit)) * self.tile

    def cell_at(self, pixel: tuple[int, int]) -> int | None:
        column, row = ((pixel[axis] - self.origin[axis]) // self.tile for axis in (0, 1))
        return self.shape.neighbour(0, row, column)

    def digit_at(self, pixel: tuple[int, int], cell: int, among: Iterable[int]) -> int | None:
        """Which of a cell's candidates the pixel is on."""
        near = (d for d in among if self.spot((cell, d)).distance_to(pixel) < self.slot / 2)
        return next(near, None)

    def border_at(self, pixel: tuple[int, int], corner: float = 0) -> Border | None:
        """The inner side near a pixel, unless that is within `corner` of a cell from its ends."""
        if (cell := self.cell_at(pixel)) is None:
            return None
        x, y = (Vector2(pixel) - self.rect(cell).center) / self.tile
        across, along = max(abs(x), abs(y)), min(abs(x), abs(y))
        if across < 0.5 - _REACH or along > 0.5 - corner:
            return None
        way = (0, int(math.copysign(1, x))) if abs(x) > abs(y) else (int(math.copysign(1, y)), 0)
        other = self.shape.neighbour(cell, *way)
        return None if other is None else (min(cell, other), max(cell, other))

    def line(self, start: tuple[int, int], end: tuple[int, int], width: int) -> Rect:
        """A line between two corners, with square ends."""
        (left, top), (right, bottom) = self.corner(*start), self.corner(*end)
        return Rect(left - width // 2, top - width // 2, right - left + width, bottom - top + width)

    def is_upright(self, border: Border) -> bool:
        return border[1] - border[0] != self.shape.columns

    def side(self, border: Border, width: int) -> Rect:
        y, x = divmod(border[1], self.shape.columns)
        return self.line((x, y), (x, y + 1) if self.is_upright(border) else (x + 1, y), width)
