"""Remote Pairs: a chain of cells that all have the same two candidates."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from sokoban.puzzles.common.masks import digits_of, members
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Candidate, Link, Mark, Step, removals
from sokoban.puzzles.sudoku.chains.options import longest_chain, proofs_per_result
from sokoban.puzzles.sudoku.options import SudokuContext


def remote_pair(position: Position, context: SudokuContext) -> Iterator[Step]:
    cells_of: dict[int, int] = defaultdict(int)
    for cell, mask in enumerate(position.candidates):
        if mask.bit_count() == 2:
            cells_of[mask] |= 1 << cell
    found: dict[tuple[Candidate, ...], list[list[int]]] = defaultdict(list)
    for mask, cells in cells_of.items():
        if cells.bit_count() < 4:
            continue
        digits = digits_of(mask)
        for chain, seen in _chains(position, context, cells, digits):
            hit = [(cell, d) for d in digits for cell in members(seen & position.places[d])]
            found[tuple(sorted(hit))].append(chain)
    each = proofs_per_result(context.options.chain_one_per_elimination, context)
    steps = [
        (victims, chain)
        for victims, chains in found.items()
        for chain in sorted(chains, key=len)[:each]
    ]
    for victims, chain in sorted(steps, key=lambda step: (-len(step[0]), len(step[1]))):
        yield _step(position, chain, victims)


def _chains(
    position: Position, context: SudokuContext, cells: int, digits: tuple[int, ...]
) -> Iterator[tuple[list[int], int]]:
    """Each chain whose ends eliminate, and the cells that see two opposite cells of it."""
    peers = position.grid.peer_masks
    targets = position.places[digits[0]] | position.places[digits[1]]
    most_cells = (longest_chain(context) + 1) // 2
    stack = [([cell], cells ^ 1 << cell, 0) for cell in reversed(members(cells))]
    while stack:
        context.check()
        chain, unused, seen = stack.pop()
        end = chain[-1]
        for opposite in chain[-4::-2]:
            seen |= peers[opposite] & peers[end]
        opposed = len(chain) >= 4 and len(chain) % 2 == 0
        if opposed and chain[0] < end and peers[chain[0]] & peers[end] & targets:
            yield chain, seen
        if len(chain) < most_cells:
            for cell in members(unused & peers[end]):
                stack.append(([*chain, cell], unused ^ 1 << cell, seen))


def _step(position: Position, chain: list[int], victims: tuple[Candidate, ...]) -> Step:
    grid = position.grid
    a, b = digits = digits_of(position.candidates[chain[0]])
    nodes = [
        (cell, d) for at, cell in enumerate(chain) for d in (digits[::-1] if at % 2 else digits)
    ]
    return Step(
        technique="Remote Pair",
        code="0703",
        text=(
            f"{grid.cell_names(chain)} can each be only {a} or {b}, and each sees the next, so the "
            f"two digits alternate: one is in {grid.cell_names(chain[::2])}, the other in "
            f"{grid.cell_names(chain[1::2])}. A cell that sees both kinds can be neither, so "
            f"{removals(grid, victims)}."
        ),
        eliminations=victims,
        digits=digits,
        cells=tuple(chain),
        marks=(Mark("off", tuple(nodes[::2])), Mark("on", tuple(nodes[1::2]))),
        links=tuple(
            Link((start,), (end,), at % 2 == 0) for at, (start, end) in enumerate(pairwise(nodes))
        ),
    )
