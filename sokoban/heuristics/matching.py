# cython: annotation_typing=True
"""The matching bound as a heuristic, and the one that A* and IDA* use unless told otherwise."""

import cython
from cython.cimports.sokoban.deadlocks.statistics import Counter
from cython.cimports.sokoban.engine.distances import DistanceTable
from cython.cimports.sokoban.engine.states import States
from cython.cimports.sokoban.engine.types import UNREACHABLE, Pushes
from cython.cimports.sokoban.heuristics.assignment import Assignment
from cython.cimports.sokoban.heuristics.heuristic import Heuristic

from sokoban.deadlocks.statistics import DetectorStatistics


@cython.final
@cython.cclass
class MatchingHeuristic(Heuristic):
    """Keeps the parent's assignment, from which a child's bound follows without rematching."""

    _assignment: Assignment
    _counter: Counter

    def __init__(self, distances: DistanceTable) -> None:
        super().__init__(distances, admissible=True)
        self._assignment = Assignment(distances)
        self._counter = Counter()

    def connect(self, statistics: DetectorStatistics) -> None:
        self._counter = statistics.counters.get("matching")

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def evaluate(self, state: States) -> cython.int:
        return self._counted(self._assignment.update(state.boxes, state.player))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def enter(self, parent: States) -> cython.void:
        self._assignment.update(parent.boxes, parent.player)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def after(self, push: Pushes) -> cython.int:
        return self._counted(self._assignment.after(push.source, push.target, push.side, True))

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _counted(self, bound: cython.int) -> cython.int:
        """A dead end here is a cut of the `matching` detector, and none if that is off."""
        if self._counter is None:
            return 0 if bound == UNREACHABLE else bound
        self._counter.calls += 1
        self._counter.cuts += bound == UNREACHABLE
        return bound
