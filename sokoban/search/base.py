"""What every compiled search shares: it runs in slices, measured in work and not in time."""

from __future__ import annotations

from enum import IntEnum

import cython
from cython.cimports.sokoban.deadlocks.pruner import Pruner
from cython.cimports.sokoban.engine.types import RUNNING
from cython.cimports.sokoban.native.memory import Arena

Push = tuple[int, int, int]
"""A box's source and target squares, and the side of it that the player ends on."""


class Outcome(IntEnum):
    RUNNING = 0
    SOLVED = 1
    EXHAUSTED = 2
    """Every position that the search can reach has been tried."""
    FULL = 3
    MET = 4
    """It has reached a position of a search from the other end, and can go on."""


class Search:
    def __init__(self, pruner: Pruner) -> None:
        self.pruner = pruner
        self.board = pruner.board
        self.arena = Arena(self.board.budget)
        self.nodes = self.generated = self.bound = 0
        self.state = RUNNING

    def run(self, work: int) -> Outcome:
        """Search until there is news, the work is done, or the budget is stopped."""
        until = cython.declare(cython.longlong, self.board.work + work)
        with cython.nogil:
            while self.state == RUNNING and self.board.work < until:
                if self.board.budget.stopped():
                    break
                self.step()
        # A stop can cut a step short, so what that step concluded does not count.
        if self.board.budget.stopped() and self.state != Outcome.SOLVED:
            return Outcome.RUNNING
        return Outcome(self.state)

    def step(self) -> None:
        """Expand one position."""
