"""Sudoku-Kraker's trial: place a candidate, and follow singles and subsets to a contradiction."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from sokoban.puzzles.common.grid import listed
from sokoban.puzzles.common.masks import digits_of, members
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.propagation import Propagator
from sokoban.puzzles.common.step import Mark, Step
from sokoban.puzzles.common.technique import FinderContext


def trials(position: Position, context: FinderContext[Any]) -> Iterator[Step]:
    """Trials that need only singles come first, and among them the shortest."""
    untried = [
        (cell, digit)
        for cell in members(position.unsolved)
        for digit in digits_of(position.candidates[cell])
    ]
    for subsets in (False, True):
        propagator = Propagator(position, subsets=subsets)
        refuted, survivors = [], []
        for cell, digit in untried:
            context.check()
            if propagator.narrow(0, cell, 1 << digit - 1) < 0:
                refuted.append((propagator.placed, cell, digit))
            else:
                survivors.append((cell, digit))
        for _, cell, digit in sorted(refuted):
            propagator.narrow(0, cell, 1 << digit - 1)
            yield _explain(position, propagator, cell, digit, subsets)
        untried = survivors


def _explain(position: Position, failed: Propagator, cell: int, digit: int, subsets: bool) -> Step:
    grid = position.grid
    forced = tuple(placed for placed in failed.trail() if placed[0] != cell)
    if failed.dead_cell >= 0:
        outcome = f"{grid.cell_name(failed.dead_cell)} would have no candidate"
    elif failed.dead_digit:
        outcome = (
            f"{grid.houses[failed.dead_house].name} would have no place for {failed.dead_digit}"
        )
    else:
        outcome = f"some cells of {grid.houses[failed.dead_house].name} would run short of digits"
    if forced:
        means = "singles and subsets" if subsets else "singles"
        placements = listed(f"{grid.cell_name(other)}={value}" for other, value in forced)
        outcome = f"{means} would force {placements}, and then {outcome}"
    tried = grid.cell_name(cell)
    return Step(
        technique="Trial",
        text=f"If {tried} were {digit}, {outcome}. So {tried} cannot be {digit}.",
        eliminations=((cell, digit),),
        digits=(digit,),
        cells=(cell, failed.dead_cell) if failed.dead_cell >= 0 else (cell,),
        houses=(failed.dead_house,) if failed.dead_house >= 0 else (),
        marks=(Mark("on", forced),),
    )
