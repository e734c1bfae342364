"""Template Set and Template Delete, and a filter for the other single-digit searches."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, reduce
from operator import or_

from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Mark, Step
from sokoban.puzzles.sudoku.options import SudokuContext
from sokoban.puzzles.sudoku.patterns.board import GRID, HOUSES, digit_in
from sokoban.puzzles.sudoku.patterns.template_search import TemplateSearch
from sokoban.puzzles.sudoku.patterns.words import cells_text, conclusion

_used = lru_cache(maxsize=1024)(TemplateSearch().used)


def _cells_by_digit(position: Position) -> list[int]:
    """For each digit, the cells that hold it or still could."""
    cells = position.places.copy()
    for cell, digit in enumerate(position.values):
        if digit:
            cells[digit] |= 1 << cell
    return cells


def eliminable_places(position: Position) -> dict[int, int]:
    """For each digit that has any, the places that no template uses.

    No technique on a single digit can eliminate anything else, so they search only these.
    """

    def compute() -> dict[int, int]:
        cells = _cells_by_digit(position)
        return {
            digit: eliminable
            for digit in GRID.digits
            if (eliminable := position.places[digit] & ~_used(cells[digit]))
        }

    return position.derived("eliminable places", compute)


def _certain(used: int) -> int:
    """The cells that every template has, given those that any has: the ones alone in a row."""
    return sum(used & row for row in HOUSES[:9] if (used & row).bit_count() == 1)


def _usable_cells(position: Position) -> Iterator[tuple[int, int, str]]:
    """Each digit, the cells that its templates use, and the proviso on those templates.

    No template may take a cell that is in every template of another digit.
    """
    alone = {digit: _used(cells) for digit, cells in enumerate(_cells_by_digit(position)) if digit}
    used, before = alone, None
    while used != before:
        before = used
        certain = {digit: _certain(cells) for digit, cells in before.items()}
        taken = reduce(or_, certain.values())
        used = {digit: _used(cells & ~taken | certain[digit]) for digit, cells in before.items()}
    proviso = ", while leaving the other digits the cells that they need,"
    for digit, cells in used.items():
        if cells:
            yield digit, cells, "" if cells == alone[digit] else proviso


def template_set(position: Position, context: SudokuContext) -> Iterator[Step]:
    for digit, used, proviso in _usable_cells(position):
        if cells := _certain(used) & position.unsolved:
            yield Step(
                technique="Template Set",
                text=f"Every way to put {digit} once in each row, column and box{proviso} uses "
                f"{cells_text(cells)}. So {'each' if cells.bit_count() > 1 else 'it'} is {digit}.",
                placements=digit_in(cells, digit),
                code="1201",
                digits=(digit,),
                marks=(Mark("pattern", digit_in(used & position.unsolved, digit)),),
            )


def template_delete(position: Position, context: SudokuContext) -> Iterator[Step]:
    for digit, used, proviso in _usable_cells(position):
        if eliminable := position.places[digit] & ~used:
            eliminations = digit_in(eliminable, digit)
            yield Step(
                technique="Template Delete",
                text=f"No way to put {digit} once in each row, column and box{proviso} uses "
                f"{cells_text(eliminable, 'or')}. {conclusion(eliminations)}",
                eliminations=eliminations,
                code="1202",
                digits=(digit,),
                marks=(Mark("pattern", digit_in(used & position.unsolved, digit)),),
            )
