"""What every deadlock detector implements. `registry` lists them, and `pruner` calls them."""

from __future__ import annotations

from typing import Any

from cython.cimports.sokoban.deadlocks.detector import Queries
from cython.cimports.sokoban.engine.distances import DistanceTable
from cython.cimports.sokoban.native.bits import Bits
from cython.cimports.sokoban.native.memory import Arena

from sokoban.native.compiled import refuse_python_methods


class Detector:
    """One test, for one board and one direction of play. Each thread has its own.

    The contract:

    - `is_dead` says True only with a proof that no solution exists. False promises nothing.
    - The targets are `distances.targets`: the goals, or for pulls the squares where boxes start.
    - A RESTRICT detector may also take boxes out of `at.movable`, if some solution with the fewest
      pushes still begins with one of the rest.
    - It runs without the interpreter, so it allocates only in `__init__`, from `arena`.
    - It adds 1 to `board.work` for about every ten nanoseconds that it takes, if those add up.
    """

    def __init__(self, distances: DistanceTable) -> None:
        refuse_python_methods(
            self, "is_dead", "is_dead_start", instead="pass a function to solve(detectors=...)"
        )
        self.distances = distances
        self.board = self.distances.board
        self.arena = Arena(self.board.budget)
        # The pruner fills these in from the registry.
        self.name, self.number, self.subsets = "", 0, False

    def connect(self, shared: Any) -> None:
        """Take what is needed from the `deadlocks.shared.Shared` of a pruner's detectors."""

    def is_dead(self, at: Queries) -> bool:
        return False

    def is_dead_start(self, boxes: Bits) -> bool:
        """A MOVE detector may also test the position that a search starts from."""
        return False
