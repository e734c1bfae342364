"""Naked and hidden subsets: N cells of a house that must hold N certain digits."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sokoban.puzzles.common.grid import listed
from sokoban.puzzles.common.masks import digits_of, mask_of, members
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Candidate, Mark, Step, removals

SIZE_WORDS = {2: "Pair", 3: "Triple", 4: "Quadruple"}


class Subset(NamedTuple):
    """`cells` and `digits` are masks with equally many members."""

    house: int
    cells: int
    digits: int


def naked_subsets(position: Position, size: int) -> list[Subset]:
    """The sets of `size` cells whose digits can leave the rest of their house."""
    return position.derived(("naked", size), lambda: list(_naked(position, size)))


def _naked(position: Position, size: int) -> Iterator[Subset]:
    candidates, key, seen = position.candidates, ("naked", size), set()
    for index in members(position.dirty_houses(key)):
        empty = [cell for cell in position.grid.houses[index].cells if candidates[cell]]
        few = [
            (1 << cell, candidates[cell])
            for cell in empty
            if 1 < candidates[cell].bit_count() <= size
        ]
        clean = True
        for cells, digits in _tight_sets(few, size) if len(empty) > size else ():
            if any(candidates[cell] & digits and not cells >> cell & 1 for cell in empty):
                clean = False
                if cells not in seen:
                    seen.add(cells)
                    yield Subset(index, cells, digits)
        if clean:
            position.mark_clean(key, index)


def hidden_subsets(position: Position, size: int) -> Iterator[Subset]:
    """The sets of `size` digits that fit only `size` cells, which have other candidates too."""
    candidates, key, seen = position.candidates, ("hidden", size), set()
    for index in members(position.dirty_houses(key)):
        house = position.grid.houses[index].mask
        clean = True
        if (position.unsolved & house).bit_count() > size:
            few = [
                (1 << digit - 1, places & house)
                for digit, places in enumerate(position.places)
                if 1 < (places & house).bit_count() <= size
            ]
            for digits, cells in _tight_sets(few, size):
                if any(candidates[cell] & ~digits for cell in members(cells)):
                    clean = False
                    if (cells, digits) not in seen:
                        seen.add((cells, digits))
                        yield Subset(index, cells, digits)
        if clean:
            position.mark_clean(key, index)


def _tight_sets(items: Sequence[tuple[int, int]], size: int) -> list[tuple[int, int]]:
    """The ways to choose `size` items whose masks have only `size` bits between them.

    An item is a key bit and a mask. A result is the union of the keys and that of the masks.
    """
    found = []

    def extend(start: int, missing: int, chosen: int, covered: int) -> None:
        for index in range(start, len(items) - missing + 1):
            key, mask = items[index]
            count = (covered | mask).bit_count()
            if missing > 1 and count <= size:
                extend(index + 1, missing - 1, chosen | key, covered | mask)
            elif count == size:
                found.append((chosen | key, covered | mask))

    extend(0, size, 0, 0)
    return found


def large_subsets(position: Position) -> Iterator[Subset]:
    """Naked subsets of five cells or more that leave five or more: too many to enumerate.

    The solution pairs each digit of a house with a cell. The smallest subset around a cell takes
    in the partner of each of its candidates, then the partners of theirs, and so on.
    """
    candidates, solution = position.candidates, position.solution
    if solution is None or len(position.grid.digits) < 10:
        return
    for index in members(position.dirty_houses("large")):
        empty = members(position.unsolved & position.grid.houses[index].mask)
        partner = {solution[cell]: cell for cell in empty}
        seen = set()
        for start in empty:
            digits, followed = candidates[start], 0
            while fresh := digits & ~followed:
                followed = digits
                for digit in digits_of(fresh):
                    digits |= candidates[partner[digit]]
            if digits in seen or not 5 <= digits.bit_count() <= len(empty) - 5:
                continue
            cells = mask_of(partner[digit] for digit in digits_of(digits))
            if any(candidates[cell] & digits and not cells >> cell & 1 for cell in empty):
                seen.add(digits)
                yield Subset(index, cells, digits)
        if not seen:
            position.mark_clean("large", index)


def shared_houses(position: Position, subset: Subset) -> list[int]:
    """The houses that hold the whole of a subset."""
    grid = position.grid
    first = members(subset.cells)[0]
    return [index for index in grid.houses_of[first] if not subset.cells & ~grid.houses[index].mask]


def naked_step(position: Position, subset: Subset, name: str, code: str = "") -> Step:
    grid, digits = position.grid, digits_of(subset.digits)
    targets = 0
    for digit in digits:
        targets |= position.places[digit] & ~subset.cells
    houses = [i for i in shared_houses(position, subset) if grid.houses[i].mask & targets]
    reached = {cell for i in houses for cell in members(grid.houses[i].mask & targets)}
    eliminations = _candidates(position, sorted(reached), subset.digits)
    text = (
        f"{grid.cell_names(members(subset.cells))} have only {listed(digits)} between them, so"
        f" they use up these digits in {listed(grid.houses[i].name for i in houses)}:"
        f" {removals(grid, eliminations)}."
    )
    return _step(position, subset, name, code, text, eliminations, houses)


def hidden_step(position: Position, subset: Subset, name: str, code: str = "") -> Step:
    grid, cells = position.grid, members(subset.cells)
    eliminations = _candidates(position, cells, ~subset.digits)
    text = (
        f"In {grid.houses[subset.house].name}, {listed(digits_of(subset.digits))} fit only in"
        f" {grid.cell_names(cells)}, so they fill these cells: {removals(grid, eliminations)}."
    )
    return _step(position, subset, name, code, text, eliminations, [subset.house])


def _candidates(position: Position, cells: list[int], digits: int) -> tuple[Candidate, ...]:
    return tuple(
        (cell, digit) for cell in cells for digit in digits_of(position.candidates[cell] & digits)
    )


def _step(
    position: Position,
    subset: Subset,
    name: str,
    code: str,
    text: str,
    eliminations: tuple[Candidate, ...],
    houses: list[int],
) -> Step:
    cells = members(subset.cells)
    return Step(
        technique=name,
        text=text,
        eliminations=eliminations,
        code=code,
        digits=digits_of(subset.digits),
        cells=tuple(cells),
        houses=tuple(houses),
        marks=(Mark("pattern", _candidates(position, cells, subset.digits)),),
    )
