"""What follows from a single block: killers and subsets."""

from __future__ import annotations

from collections.abc import Iterator

from sokoban.puzzles.common.basics import subsets
from sokoban.puzzles.common.masks import members
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Mark, Step, removals
from sokoban.puzzles.tectonic.options import TectonicContext


def cells_losing(position: Position, cells: int, digit: int) -> int:
    """The cells that lose a digit if one of `cells` must take it."""
    places = position.places[digit]
    return position.grid.seen_by_all(places & cells) & places if places & cells else 0


def killers(position: Position, context: TectonicContext) -> Iterator[Step]:
    """A digit leaves the outside cells that touch all its places in a block."""
    grid = position.grid
    # Outside cells never gain options, so a block that was clean stays so until it changes.
    for index in members(position.dirty_houses("killer")):
        block = grid.houses[index]
        clean = True
        for digit in range(1, len(block.cells) + 1):
            if victims := cells_losing(position, block.mask, digit) & ~block.mask:
                clean = False
                yield _killer_step(position, index, digit, victims)
        if clean:
            position.mark_clean("killer", index)


def _killer_step(position: Position, index: int, digit: int, victims: int) -> Step:
    grid = position.grid
    block = grid.houses[index]
    places = members(position.places[digit] & block.mask)
    eliminations = tuple((cell, digit) for cell in members(victims))
    text = (
        f"In {block.name}, {digit} fits only in {grid.cell_names(places)}. Wherever it goes,"
        f" it touches {grid.cell_names(members(victims))}: {removals(grid, eliminations)}."
    )
    return Step(
        technique="Block-Option Killer",
        text=text,
        eliminations=eliminations,
        digits=(digit,),
        cells=tuple(places),
        houses=(index,),
        marks=(Mark("pattern", tuple((cell, digit) for cell in places)),),
    )


def naked_subsets(position: Position, context: TectonicContext) -> Iterator[Step]:
    for size in _sizes(position, context):
        for subset in subsets.naked_subsets(position, size):
            yield subsets.naked_step(position, subset, "In-Block Subset")


def hidden_subsets(position: Position, context: TectonicContext) -> Iterator[Step]:
    for size in _sizes(position, context):
        for subset in subsets.hidden_subsets(position, size):
            yield subsets.hidden_step(position, subset, "Hidden Subset")


def _sizes(position: Position, context: TectonicContext) -> range:
    return range(2, min(context.options.subset_max_size + 1, len(position.grid.digits)))
