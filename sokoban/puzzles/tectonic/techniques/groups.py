"""Groups: n cells, each connected to all the others, with n options between them.

They must all differ, so each of the options appears among them.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from sokoban.puzzles.common.grid import listed
from sokoban.puzzles.common.masks import digits_of, lowest, members
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Candidate, Mark, Step, removals
from sokoban.puzzles.tectonic.options import TectonicContext
from sokoban.puzzles.tectonic.techniques.blocks import cells_losing


class Group(NamedTuple):
    """Both are masks. With fewer digits than cells it is overfull, which is a contradiction."""

    cells: int
    digits: int


def tight_groups(position: Position, size: int, through: int) -> list[Group]:
    """The groups of `size` cells with no more options than that, and a cell in `through`."""
    candidates, peers = position.candidates, position.grid.peer_masks
    found = []

    def extend(cells: int, digits: int, rest: int, missing: int) -> None:
        while rest.bit_count() >= missing:
            bit = rest & -rest
            rest ^= bit
            cell = bit.bit_length() - 1
            union = digits | candidates[cell]
            if union.bit_count() > size:
                continue
            if missing == 1:
                found.append(Group(cells | bit, union))
            else:
                extend(cells | bit, union, rest & peers[cell], missing - 1)

    remaining = position.unsolved
    for cell in members(through & remaining):
        remaining ^= 1 << cell
        if candidates[cell].bit_count() <= size:
            extend(1 << cell, candidates[cell], remaining & peers[cell], size - 1)
    return found


def victims_of(position: Position, group: Group) -> list[Candidate]:
    """The options of outside cells that are connected to every member that could hold them."""
    return sorted(
        (cell, digit)
        for digit in digits_of(group.digits)
        for cell in members(cells_losing(position, group.cells, digit) & ~group.cells)
    )


def fully_connected(position: Position, context: TectonicContext) -> Iterator[Step]:
    grid = position.grid
    for group in _spanning_groups(position, context):
        eliminations = [
            (cell, digit)
            for cell in members(grid.seen_by_all(group.cells))
            for digit in digits_of(position.candidates[cell] & group.digits)
        ]
        if eliminations:
            reason = "A cell connected to all of them loses those digits"
            yield _step(position, "Fully Connected Group", group, reason, eliminations)


def partly_connected(position: Position, context: TectonicContext) -> Iterator[Step]:
    grid = position.grid
    for group in _spanning_groups(position, context):
        if eliminations := victims_of(position, group):
            places = listed(
                f"{digit} is in {listed(map(grid.cell_name, members(cells)), 'or')}"
                for digit in sorted({digit for _, digit in eliminations})
                for cells in [position.places[digit] & group.cells]
            )
            reason = f"So {places}, and a cell connected to all the places of a digit loses it"
            yield _step(position, "Partly Connected Group", group, reason, eliminations)


def _spanning_groups(position: Position, context: TectonicContext) -> Iterator[Group]:
    """Those that span several blocks, by size and then from A1 down the columns."""
    grid = position.grid

    def scan_order(group: Group) -> list[tuple[int, int]]:
        return sorted((cell % grid.columns, cell) for cell in members(group.cells))

    def of_size(size: int) -> list[Group]:
        groups = [
            group
            for group in tight_groups(position, size, position.unsolved)
            if group.digits.bit_count() == size
            and group.cells & ~grid.houses[grid.houses_of[lowest(group.cells)][0]].mask
        ]
        return sorted(groups, key=scan_order)

    for size in range(2, min(context.options.group_max_size, len(grid.digits)) + 1):
        context.check()
        yield from position.derived(("groups", size), partial(of_size, size))


def _step(
    position: Position, name: str, group: Group, reason: str, eliminations: list[Candidate]
) -> Step:
    grid, cells, digits = position.grid, members(group.cells), digits_of(group.digits)
    options = tuple(
        (cell, digit) for cell in cells for digit in digits_of(position.candidates[cell])
    )
    text = (
        f"{grid.cell_names(cells)} must differ from each other and have only {listed(digits)}"
        f" between them, so they use each of these. {reason}: {removals(grid, eliminations)}."
    )
    return Step(
        technique=name,
        text=text,
        eliminations=tuple(eliminations),
        digits=digits,
        cells=tuple(cells),
        marks=(Mark("pattern", options),),
    )
