"""What the detectors of one pruner have in common, each part built when one asks for it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cached_property

from sokoban.deadlocks.learned import LearnedDeadlocks
from sokoban.deadlocks.learner import Learner
from sokoban.engine.distances import DistanceTable
from sokoban.engine.rooms import floor_plan


class Shared:
    def __init__(self, distances: DistanceTable, enabled: Collection[str]) -> None:
        self._distances = distances
        self.enabled = enabled

    @cached_property
    def learned(self) -> LearnedDeadlocks:
        return LearnedDeadlocks(self._distances.board)

    @cached_property
    def learner(self) -> Learner:
        return Learner(self._distances, self.learned, "patterns" in self.enabled)

    @cached_property
    def rooms(self) -> Sequence[frozenset[int]]:
        return floor_plan(self._distances.board).rooms
