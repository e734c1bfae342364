"""Puzzles on pages: where they go and what is drawn, for the PDF and its preview alike.

Lengths are in points, from the top left corner of the page.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from threading import Event
from typing import Protocol

from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.common.verdict import solve

from .shape import GridShape

Size = tuple[float, float]
PAPERS: dict[str, Size] = {"a4": (595.276, 841.89), "letter": (612, 792)}
MARGIN = 42
CAPTION = 16
"""The room for a caption above each grid."""
_CAPTIONS = {
    "unique": "Solution",
    "multiple": "One of several solutions",
    "unsolvable": "No solution",
}
_GAP = 22  # between grids: more leaves them smaller
_LARGEST_CELL = 57  # about 2 cm, so that a small grid does not fill the page


class Pen(Protocol):
    """`grey` runs from 0, black, to 1, white."""

    def line(self, start: Size, end: Size, width: float, grey: float) -> None: ...
    def digit(self, text: str, centre: Size, size: float, grey: float, bold: bool) -> None: ...
    def caption(self, text: str, start: Size, size: float, width: float) -> None: ...


@dataclass(frozen=True)
class Placed:
    puzzle: Puzzle
    caption: str
    page: int = 0
    x: float = 0
    y: float = 0
    """The top of the grid. The caption is above it."""
    cell: float = 0

    @property
    def size(self) -> Size:
        return self.puzzle.grid.columns * self.cell, self.puzzle.grid.rows * self.cell

    def fitted(self, x: float, y: float, width: float, height: float) -> Placed:
        """As large as it can be, with its caption, in the middle of an area."""
        grid = self.puzzle.grid
        cell = min(width / grid.columns, (height - CAPTION) / grid.rows, _LARGEST_CELL)
        left = x + (width - grid.columns * cell) / 2
        top = y + (height + CAPTION - grid.rows * cell) / 2
        return replace(self, x=left, y=top, cell=cell)

    def moved(self, x: float, y: float, paper: Size) -> Placed:
        """As near to a place as the paper allows."""
        (width, height), edge = self.size, MARGIN / 2
        x = max(edge, min(paper[0] - edge - width, x))
        return replace(self, x=x, y=max(edge + CAPTION, min(paper[1] - edge - height, y)))

    def scaled(self, factor: float, paper: Size) -> Placed:
        grid, (width, height) = self.puzzle.grid, self.size
        largest = min((paper[0] - MARGIN) / grid.columns, (paper[1] - MARGIN - CAPTION) / grid.rows)
        grown = replace(self, cell=min(largest, max(6, self.cell * factor)))
        x, y = self.x + (width - grown.size[0]) / 2, self.y + (height - grown.size[1]) / 2
        return grown.moved(x, y, paper)


def arranged(items: Sequence[Placed], paper: Size, per_page: int) -> list[Placed]:
    """In reading order, in whichever number of columns leaves the grids largest."""
    width, height = paper[0] - 2 * MARGIN + _GAP, paper[1] - 2 * MARGIN + _GAP

    def in_columns(columns: int, some: Sequence[Placed]) -> list[Placed]:
        across, down = width / columns, height / -(-per_page // columns)
        placed = []
        for index, item in enumerate(some):
            page, slot = divmod(index, per_page)
            x, y = MARGIN + slot % columns * across, MARGIN + slot // columns * down
            placed.append(replace(item, page=page).fitted(x, y, across - _GAP, down - _GAP))
        return placed

    def size(columns: int) -> float:
        return sum(each.cell for each in in_columns(columns, items[:per_page]))

    return in_columns(max(range(1, per_page + 1), key=size), items)


def solved(items: Sequence[Placed], cancel: Event | None = None) -> Iterator[Placed]:
    """The same arrangement on further pages, with the solutions filled in."""
    pages = max(item.page for item in items) + 1
    for item in items:
        puzzle = item.puzzle.restarted()
        verdict = solve(puzzle, cancel=cancel)
        digits = enumerate(verdict.found[0] if verdict.found else ())
        entries = tuple((cell, d) for cell, d in digits if d and not puzzle.givens[cell])
        yield replace(
            item,
            puzzle=replace(puzzle, entries=entries),
            caption=f"{_CAPTIONS[verdict.status]}: {item.caption}",
            page=item.page + pages,
        )


def by_page(items: Iterable[Placed]) -> list[list[Placed]]:
    """Empty pages are left out."""
    pages: dict[int, list[Placed]] = {}
    for item in items:
        pages.setdefault(item.page, []).append(item)
    return [pages[number] for number in sorted(pages)]


def draw_margins(pen: Pen, paper: Size, heading: str, number: int) -> None:
    """A heading above the grids, and the page's number below them."""
    pen.caption(heading, (MARGIN, MARGIN - 6), 14, paper[0] - 2 * MARGIN)
    pen.digit(str(number), (paper[0] / 2, paper[1] - MARGIN * 0.65), 10, 0.35, False)


def draw(pen: Pen, item: Placed, candidates: bool) -> None:
    puzzle, side = item.puzzle, item.cell
    shape = GridShape.of(puzzle.grid)

    def at(x: float, y: float) -> Size:
        return item.x + x * side, item.y + y * side

    width = item.size[0]
    pen.caption(item.caption, (item.x, item.y - 6), max(6, min(11, width / 15)), width)
    heavy = max(1, min(3, side / 13))
    for start, end, thick in shape.edges:
        pen.line(at(*start), at(*end), heavy if thick else heavy / 5, 0 if thick else 0.5)
    large = shape.highest > 9
    marks = puzzle.candidates if candidates else ((),) * len(shape.cells)
    for cell, digit in enumerate(puzzle.digits):
        row, column = divmod(cell, shape.columns)
        if digit:
            given, size = bool(puzzle.givens[cell]), side * (0.54 if large else 0.62)
            pen.digit(str(digit), at(column + 0.5, row + 0.5), size, 0 if given else 0.35, given)
        for mark in marks[cell]:
            x, y = shape.slot_of(mark)
            pen.digit(str(mark), at(column + x, row + y), side * 0.68 / shape.slots[0], 0.35, False)
