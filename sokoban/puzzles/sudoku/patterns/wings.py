"""XY-, XYZ- and W-Wing: a few small cells, of which one must hold a certain digit."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from sokoban.puzzles.common.grid import listed
from sokoban.puzzles.common.masks import digits_of, mask_of, members
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Link, Mark, Step
from sokoban.puzzles.sudoku.options import SudokuContext
from sokoban.puzzles.sudoku.patterns.board import (
    PEERS,
    alternating_links,
    bivalue_cells,
    conjugate_pairs,
    digit_in,
    digits_in,
)
from sokoban.puzzles.sudoku.patterns.words import cell_text, cells_text, conclusion, house_text


def xy_wing(position: Position, context: SudokuContext) -> Iterator[Step]:
    return _pivoted_wings(position, 2)


def xyz_wing(position: Position, context: SudokuContext) -> Iterator[Step]:
    return _pivoted_wings(position, 3)


def _pivoted_wings(position: Position, pivot_size: int) -> Iterator[Step]:
    """A pivot xy or xyz that sees the pincers xz and yz."""
    candidates = position.candidates
    bivalue = bivalue_cells(position)
    for pivot, digits in enumerate(candidates):
        if digits.bit_count() != pivot_size:
            continue
        pincers = [
            cell
            for cell in members(bivalue & PEERS[pivot])
            if (candidates[cell] & digits).bit_count() == pivot_size - 1
        ]
        for one, other in combinations(pincers, 2):
            shared = candidates[one] & candidates[other]
            if shared.bit_count() != 1 or (candidates[one] ^ candidates[other]) != digits & ~shared:
                continue
            victims = position.places[shared.bit_length()] & PEERS[one] & PEERS[other]
            if pivot_size == 3:
                victims &= PEERS[pivot]
            if victims:
                yield _pivoted_step(position, pivot, one, other, victims)


def _pivoted_step(position: Position, pivot: int, one: int, other: int, victims: int) -> Step:
    candidates = position.candidates
    shared = candidates[one] & candidates[other]
    x, y = (candidates[one] ^ shared).bit_length(), (candidates[other] ^ shared).bit_length()
    z = shared.bit_length()
    cells = mask_of((pivot, one, other))
    holders = cells & position.places[z]
    links = alternating_links((one, z), (one, x), (pivot, x), (pivot, y), (other, y), (other, z))
    if with_z := holders == cells:
        links = (*links[:2], Link(((pivot, x),), ((pivot, y), (pivot, z)), True), *links[3:])
    eliminations = digit_in(victims, z)
    return Step(
        technique="XYZ-Wing" if with_z else "XY-Wing",
        text=f"{cell_text(pivot)} is {listed(digits_of(candidates[pivot]), 'or')}. If it is {x}, "
        f"{cell_text(one)} is {z}; if it is {y}, {cell_text(other)} is {z}. That puts {z} in "
        f"{cells_text(holders, 'or')}. {conclusion(eliminations)}",
        eliminations=eliminations,
        code="0801" if with_z else "0800",
        digits=tuple(sorted((x, y, z))),
        cells=(pivot, one, other),
        marks=(
            Mark("pattern", digits_in(position, cells, ~shared)),
            Mark("fin", digit_in(holders, z)),
        ),
        links=links,
    )


def w_wing(position: Position, context: SudokuContext) -> Iterator[Step]:
    """Two cells xz, each seeing one end of a conjugate pair of x."""
    alike: dict[int, list[int]] = {}
    for cell in members(bivalue_cells(position)):
        alike.setdefault(position.candidates[cell], []).append(cell)
    for pair, cells in alike.items():
        for one, other in combinations(cells, 2):
            for x, z in (digits_of(pair), digits_of(pair)[::-1]):
                if victims := position.places[z] & PEERS[one] & PEERS[other]:
                    yield from _bridged(position, one, other, x, z, victims)


def _bridged(
    position: Position, one: int, other: int, x: int, z: int, victims: int
) -> Iterator[Step]:
    """The W-Wing on the first conjugate pair that joins two cells. More would add nothing."""
    for house, a, b in conjugate_pairs(position.places[x]):
        for near, far in ((a, b), (b, a)):
            if PEERS[one] >> near & PEERS[other] >> far & 1 and near != other and far != one:
                eliminations = digit_in(victims, z)
                nodes = (one, z), (one, x), (near, x), (far, x), (other, x), (other, z)
                yield Step(
                    technique="W-Wing",
                    text=f"{cell_text(one)} and {cell_text(other)} are each {min(x, z)} or "
                    f"{max(x, z)}. The {x} of {house_text(house)} is in {cell_text(near)} or "
                    f"{cell_text(far)}, where it sees one of them and makes it {z}. "
                    f"{conclusion(eliminations)}",
                    eliminations=eliminations,
                    code="0803",
                    digits=tuple(sorted((x, z))),
                    cells=(one, other, near, far),
                    houses=(house,),
                    marks=(Mark("pattern", nodes[1:-1]), Mark("fin", (nodes[0], nodes[-1]))),
                    links=alternating_links(*nodes),
                )
                return
