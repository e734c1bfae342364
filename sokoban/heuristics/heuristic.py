"""What every heuristic of A* and IDA* implements. `registry` lists those that have a name."""

from __future__ import annotations

from collections.abc import Iterable

from cython.cimports.sokoban.engine.distances import DistanceTable
from cython.cimports.sokoban.engine.states import States, load_state, move_box, new_state
from cython.cimports.sokoban.engine.types import UNREACHABLE, Pushes
from cython.cimports.sokoban.native.bits import copy
from cython.cimports.sokoban.native.memory import Arena

from sokoban.deadlocks.statistics import DetectorStatistics
from sokoban.native.compiled import refuse_python_methods


class Heuristic:
    """An estimate of the pushes left, for one board and one direction. This one always says 0.

    The contract:

    - `evaluate` is all that a subclass needs. It gets a whole state and must not change it.
    - It returns 0 or more, or UNREACHABLE for a dead end, which the search then drops.
    - `admissible` promises that it never exceeds the fewest pushes to `distances.targets`, and says
      UNREACHABLE only with a proof. Without that promise the search proves nothing.
    - One for a search of the fewest moves may estimate moves, and then sets `counts_walks`.
    - It need not be consistent: a search reopens a state that it reaches more cheaply.
    - To expand a state, a search calls `enter` once and then `after` for each push. A heuristic
      that can update its value more cheaply than it can start afresh overrides both.
    - It runs without the interpreter, so it allocates only in `__init__`, from `arena`.
    - It adds 1 to `board.work` for about every ten nanoseconds that it takes, if those add up.
    """

    def __init__(self, distances: DistanceTable, admissible: bool = True) -> None:
        refuse_python_methods(
            self, "evaluate", "enter", "after", instead="pass a function to solve(heuristic=...)"
        )
        self.distances = distances
        self.board = self.distances.board
        self.arena = Arena(self.board.budget)
        self.admissible = admissible
        self._child = new_state(self.arena, self.board.words)

    def connect(self, statistics: DetectorStatistics) -> None:
        """For a heuristic whose dead ends count as a detector's."""

    def evaluate(self, state: States) -> int:
        return 0

    def enter(self, parent: States) -> None:
        """The parent stays as it is until its last `after`."""
        self._parent = parent

    def after(self, push: Pushes) -> int:
        """The value of the child that this push, or pull, leads to."""
        copy(self._child.boxes, self._parent.boxes, self.board.words)
        move_box(self._child.boxes, push.source, push.target)
        self._child.player = self.board.step[push.target][push.side]
        return self.evaluate(self._child)

    def value(self, boxes: Iterable[int], player: int) -> int | None:
        """`evaluate` for callers in Python. None is a dead end."""
        value = self.evaluate(load_state(self.board, self._child, boxes, player))
        return None if value == UNREACHABLE else value
