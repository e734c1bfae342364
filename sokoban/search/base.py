"""What every compiled search shares: it runs in slices, measured in work and not in time."""

from __future__ import annotations

from enum import IntEnum

import cython
from cython.cimports.sokoban.deadlocks.pruner import Pruner
from cython.cimports.sokoban.engine.types import RUNNING, SOLVED
from cython.cimports.sokoban.native.memory import Arena

Path = list[tuple[int, int]]
"""Single pushes in the order of play, each as the numbers of its box's square before and after."""


class Outcome(IntEnum):
    """How a search stands after a slice, or how a strategy has ended."""

    RUNNING = 0
    SOLVED = 1
    EXHAUSTED = 2
    """Every position that the search can reach has been tried."""
    OUT_OF_MEMORY = 3
    MET = 4
    """It has reached a position of a search from the other end, and can go on."""
    NODE_LIMIT = 5
    STOPPED = 6
    """From outside: by the clock, by the user, or because another thread has the answer."""
    GAVE_UP = 7
    """A strategy has nothing more to try, which proves nothing."""


class Search:
    """The base of the searches. A subclass writes `step`, and sets `outcome` to end.

    The counts are those of `sokoban.Result`. No solution is shorter than `bound`.
    """

    def __init__(self, pruner: Pruner) -> None:
        self.pruner = pruner
        self.board = pruner.board
        self.arena = Arena(self.board.budget)
        self.nodes = self.generated = self.duplicates = self.reexpansions = self.iterations = 0
        self.bound = 0
        self.outcome = RUNNING

    def counts(self) -> tuple[int, int, int, int, int]:
        return self.nodes, self.generated, self.duplicates, self.reexpansions, self.iterations

    def run(self, work: int, nodes: int | None = None) -> Outcome:
        """Search until it has an outcome, has done this much work, or would pass so many nodes."""
        self._node_limit = -1 if nodes is None else self.nodes + nodes
        until = cython.declare(cython.longlong, self.board.work + work)
        with cython.nogil:
            while self.outcome == RUNNING and self.board.work < until:
                if self.board.budget.stopped():
                    break
                self.step()
        # A stop can cut a step short, so what that step concluded does not count.
        if self.board.budget.stopped() and self.outcome != SOLVED:
            return Outcome.STOPPED
        return Outcome(self.outcome)

    def step(self) -> None:
        """Expand at most one position."""
