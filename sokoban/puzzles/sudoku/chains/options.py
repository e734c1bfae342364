"""What the options mean for the chain searches: which graph to build, and how much to keep."""

from __future__ import annotations

from sokoban.puzzles.common.position import Position
from sokoban.puzzles.sudoku.chains.link_graph import CELLS, GROUPS, HOUSES, SET_LINKS, LinkGraph
from sokoban.puzzles.sudoku.options import SudokuContext

# One result can have countless proofs, so even an unfiltered list keeps only the shortest few.
_ALTERNATIVES = 5


def proofs_per_result(one_per_elimination: bool, context: SudokuContext) -> int:
    return _ALTERNATIVES if context.listing and not one_per_elimination else 1


def build_graph(position: Position, context: SudokuContext, parts: int) -> LinkGraph:
    houses = [house.cells for house in position.grid.houses]
    return LinkGraph(position.candidates, houses, parts, context.options.table_entries)


def full_graph(position: Position, context: SudokuContext) -> LinkGraph:
    sets = SET_LINKS if context.options.als_in_chains else 0
    return build_graph(position, context, CELLS | HOUSES | GROUPS | sets)


def longest_chain(context: SudokuContext) -> int:
    """The most links of an X-Chain, XY-Chain or Remote Pair."""
    return context.options.chain_max_length if context.options.chain_limit_length else 1 << 20
