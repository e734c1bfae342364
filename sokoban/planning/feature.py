"""The base of everything that scores moves."""

from __future__ import annotations

from collections.abc import Iterable

from cython.cimports.sokoban.engine.board import Board
from cython.cimports.sokoban.engine.types import Moves
from cython.cimports.sokoban.native.bits import Bits
from cython.cimports.sokoban.native.memory import Arena

from sokoban.native.compiled import refuse_python_methods


class Feature:
    """A number from 0 to `ceiling` for the position after each move; lower is better.

    A `MoveEvaluator` sets each feature's `unit`, its place in the score. A feature that suggests
    moves to an advisor of its own marks them with its `advice` bit. One that reads the results of
    others lists them in `needs`, and the evaluator checks that they run first.
    """

    def __init__(self, board: Board, ceiling: int, needs: Iterable[Feature] = ()) -> None:
        refuse_python_methods(self, "begin", "rate", instead="write it as a compiled module")
        self.board = board
        self.arena = Arena(board.budget)
        self.ceiling = ceiling
        self.needs = tuple(needs)
        self.unit = self.advice = 0

    def begin(self, position: Bits, reach: Bits, player: int) -> None:
        """Take in the position whose moves come next. Both sets stay valid meanwhile."""

    def rate(self, moves: Moves, count: int) -> None:
        """Add to the scores of one box's moves."""
