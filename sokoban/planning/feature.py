"""The base of everything that scores moves."""

from __future__ import annotations

from cython.cimports.sokoban.engine.board import Board
from cython.cimports.sokoban.engine.types import Moves
from cython.cimports.sokoban.native.bits import Bits
from cython.cimports.sokoban.native.memory import Arena


class Feature:
    """A number from 0 to `ceiling` for the position after each move; lower is better.

    A `MoveEvaluator` chains features and sets each one's `unit`, its place in the score. A feature
    that suggests moves to an advisor of its own marks them with its `advice` bit.
    """

    def __init__(self, board: Board, ceiling: int) -> None:
        self.board = board
        self.arena = Arena(board.budget)
        self.ceiling = ceiling
        self.unit = self.advice = 0
        self.following: Feature | None = None

    def begin(self, position: Bits, reach: Bits, player: int) -> None:
        """Take in the position whose moves come next. Both sets stay valid meanwhile."""

    def rate(self, moves: Moves, count: int) -> None:
        """Add to the scores of one box's moves."""

    def begin_all(self, position: Bits, reach: Bits, player: int) -> None:
        self.begin(position, reach, player)
        if self.following is not None:
            self.following.begin_all(position, reach, player)

    def rate_all(self, moves: Moves, count: int) -> None:
        self.rate(moves, count)
        if self.following is not None:
            self.following.rate_all(moves, count)
