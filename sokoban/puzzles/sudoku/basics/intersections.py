"""Locked candidates: where a box meets a line."""

from __future__ import annotations

from collections.abc import Iterator

from sokoban.puzzles.common.masks import lowest, members
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Mark, Step, removals
from sokoban.puzzles.sudoku.options import SudokuContext


def pointing(position: Position, context: SudokuContext) -> Iterator[Step]:
    lines = (1 << 2 * position.grid.rows) - 1
    return _locked(position, ~lines, "Locked Candidates Type 1 (Pointing)", "0100")


def claiming(position: Position, context: SudokuContext) -> Iterator[Step]:
    lines = (1 << 2 * position.grid.rows) - 1
    return _locked(position, lines, "Locked Candidates Type 2 (Claiming)", "0101")


def _locked(position: Position, sources: int, name: str, code: str) -> Iterator[Step]:
    """Digits whose places in one of the houses `sources` all lie in a second house."""
    grid = position.grid
    for index in members(position.dirty_houses(code) & sources):
        house, clean = grid.houses[index], True
        for digit, places in enumerate(position.places):
            inside = places & house.mask
            if not inside & inside - 1:
                continue
            # A second house that holds them all holds the first and the last.
            shared = grid.house_masks[lowest(inside)] & grid.house_masks[inside.bit_length() - 1]
            other = lowest(shared & ~sources) if shared & ~sources else index
            cover = grid.houses[other]
            if inside & ~cover.mask or not (targets := places & cover.mask & ~inside):
                continue
            clean = False
            cells = tuple(members(inside))
            eliminations = tuple((cell, digit) for cell in members(targets))
            yield Step(
                technique=name,
                text=(
                    f"In {house.name}, {digit} fits only in {grid.cell_names(cells)}, which lie in"
                    f" {cover.name}. So it leaves the rest of {cover.name}:"
                    f" {removals(grid, eliminations)}."
                ),
                eliminations=eliminations,
                code=code,
                digits=(digit,),
                cells=cells,
                houses=(index,),
                cover=(other,),
                marks=(Mark("pattern", tuple((cell, digit) for cell in cells)),),
            )
        if clean:
            position.mark_clean(code, index)
