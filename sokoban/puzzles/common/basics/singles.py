"""Steps that fill one cell."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from sokoban.puzzles.common.masks import digits_of, lowest, members
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Step
from sokoban.puzzles.common.technique import FinderContext


def full_houses(
    position: Position, context: FinderContext[Any], *, code: str = ""
) -> Iterator[Step]:
    grid, seen = position.grid, 0
    for index in members(position.dirty_houses("full")):
        house = grid.houses[index]
        empty = position.unsolved & house.mask
        if empty.bit_count() != 1:
            position.mark_clean("full", index)
            continue
        cell = lowest(empty)
        if not seen & empty and position.candidates[cell].bit_count() == 1:
            seen |= empty
            digit = position.candidates[cell].bit_length()
            text = (
                f"{grid.cell_name(cell)} is the last empty cell of {house.name},"
                f" so it takes the missing {digit}."
            )
            yield _single("Full House", code, text, cell, digit, (index,))


def naked_singles(
    position: Position,
    context: FinderContext[Any],
    *,
    name: str = "Naked Single",
    code: str = "",
    noun: str = "candidate",
) -> Iterator[Step]:
    once = twice = 0
    for places in position.places:
        twice |= once & places
        once |= places
    for cell in members(once & ~twice):
        digit = position.candidates[cell].bit_length()
        text = f"{digit} is the only {noun} left in {position.grid.cell_name(cell)}."
        yield _single(name, code, text, cell, digit, ())


def hidden_singles(
    position: Position, context: FinderContext[Any], *, name: str = "Hidden Single", code: str = ""
) -> Iterator[Step]:
    grid, candidates = position.grid, position.candidates
    seen = set()
    for index in members(position.dirty_houses("hidden")):
        house = grid.houses[index]
        once = twice = 0
        for cell in house.cells:
            twice |= once & candidates[cell]
            once |= candidates[cell]
        if once == twice:
            position.mark_clean("hidden", index)
        for digit in digits_of(once & ~twice):
            cell = lowest(position.places[digit] & house.mask)
            if (cell, digit) not in seen:
                seen.add((cell, digit))
                text = f"{grid.cell_name(cell)} is the only place left for {digit} in {house.name}."
                yield _single(name, code, text, cell, digit, (index,))


def brute_force(position: Position, context: FinderContext[Any]) -> Iterator[Step]:
    """Copy the middle empty cell from the solution."""
    if position.solution is None or not position.unsolved:
        return
    empty = members(position.unsolved)
    cell = empty[len(empty) // 2]
    digit = position.solution[cell]
    text = f"Searching every possibility shows that {position.grid.cell_name(cell)} is {digit}."
    yield _single("Brute Force", "", text, cell, digit, ())


def _single(
    name: str, code: str, text: str, cell: int, digit: int, houses: tuple[int, ...]
) -> Step:
    return Step(
        technique=name,
        text=text,
        placements=((cell, digit),),
        code=code,
        digits=(digit,),
        cells=(cell,),
        houses=houses,
    )
