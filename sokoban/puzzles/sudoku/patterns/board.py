"""What the patterns read off a 9x9 position."""

from __future__ import annotations

from functools import lru_cache

from sokoban.puzzles.common.masks import members
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Candidate, Link
from sokoban.puzzles.sudoku.grid import sudoku_grid

GRID = sudoku_grid()
PEERS = GRID.peer_masks
HOUSES = tuple(house.mask for house in GRID.houses)
ROW, COLUMN, BOX = range(3)
"""The kinds of house: `house // 9`, and the index into `GRID.houses_of[cell]`."""


@lru_cache(maxsize=1024)
def conjugate_pairs(places: int) -> tuple[tuple[int, int, int], ...]:
    """Each house that holds just two of a digit's places, and those two."""
    pairs = []
    for house, cells in enumerate(HOUSES):
        if (places & cells).bit_count() == 2:
            one, other = members(places & cells)
            pairs.append((house, one, other))
    return tuple(pairs)


def bivalue_cells(position: Position) -> int:
    """The mask of the cells with two candidates."""
    once = twice = thrice = 0
    for places in position.places:
        thrice |= twice & places
        twice |= once & places
        once |= places
    return twice & ~thrice


def digit_in(cells: int, digit: int) -> tuple[Candidate, ...]:
    return tuple([(cell, digit) for cell in members(cells)])


def digits_in(position: Position, cells: int, digits: int) -> tuple[Candidate, ...]:
    """The candidates that a mask of cells has among a mask of digits."""
    return tuple(
        (cell, index + 1)
        for cell in members(cells)
        for index in members(position.candidates[cell] & digits)
    )


def alternating_links(*nodes: Candidate) -> tuple[Link, ...]:
    """The links of a chain that starts with a strong one."""
    return tuple(Link((nodes[i],), (nodes[i + 1],), i % 2 == 0) for i in range(len(nodes) - 1))
