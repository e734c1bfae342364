"""Sue de Coq: two locked sets that overlap where a line crosses a box."""

from __future__ import annotations

from collections.abc import Iterator

from sokoban.puzzles.common.grid import listed
from sokoban.puzzles.common.masks import digits_of, members
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Mark, Step
from sokoban.puzzles.sudoku.options import SudokuContext
from sokoban.puzzles.sudoku.patterns.board import HOUSES, digits_in
from sokoban.puzzles.sudoku.patterns.sue_de_coq_search import SueDeCoqSearch
from sokoban.puzzles.sudoku.patterns.words import cells_text, conclusion, house_text


def _digits(position: Position, cells: int) -> int:
    digits = 0
    for cell in members(cells):
        digits |= position.candidates[cell]
    return digits


def sue_de_coq(position: Position, context: SudokuContext) -> Iterator[Step]:
    patterns = SueDeCoqSearch(position.candidates).find()
    patterns.sort(key=lambda pattern: sum(pattern[2:]).bit_count())
    for line, box, core, along, inside in patterns:
        if along & inside:
            continue
        shared, line_digits, box_digits = (_digits(position, c) for c in (core, along, inside))
        # A digit that only the core has is locked in both houses.
        in_line = line_digits | shared & ~box_digits
        in_box = box_digits | shared & ~line_digits
        eliminations = sorted(
            {
                *digits_in(position, HOUSES[line] & ~(core | along), in_line),
                *digits_in(position, HOUSES[box] & ~(core | inside), in_box),
            }
        )
        if not eliminations:
            continue
        cells = core | along | inside
        yield Step(
            technique="Sue de Coq",
            text=f"{cells_text(core)} lie in both {house_text(line)} and {house_text(box)}. With "
            f"{cells_text(along)} in the line and {cells_text(inside)} in the box they make "
            f"{cells.bit_count()} cells, which can only be filled by using "
            f"{listed(digits_of(in_line))} in the line and {listed(digits_of(in_box))} in the "
            f"box. {conclusion(eliminations)}",
            eliminations=tuple(eliminations),
            code="1101",
            digits=tuple(sorted({digit for _, digit in eliminations})),
            cells=tuple(members(cells)),
            houses=(line, box),
            marks=(
                Mark("pattern", digits_in(position, core, in_line & in_box)),
                Mark("group", digits_in(position, core | along, line_digits), 0),
                Mark("group", digits_in(position, core | inside, box_digits), 1),
            ),
        )
