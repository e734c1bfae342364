"""Runs one thread's searches slice by slice, and passes on what they find."""

from __future__ import annotations

import math
from collections.abc import Generator, Iterator, Sequence
from operator import sub

from sokoban.deadlocks.registry import DETECTORS
from sokoban.deadlocks.statistics import DetectorStatistics
from sokoban.heuristics.assignment import Assignment
from sokoban.model.score import Criterion
from sokoban.search.base import Outcome, Path, Search
from sokoban.search.solution_path import SolutionPath
from sokoban.solver.job import Finished, Job
from sokoban.solver.statistics import Bounds, Statistics
from sokoban.solver.tables import LevelTables

MILLISECOND = 100_000
"""In units of work, very roughly."""
# With more boxes a large board keeps no table of the distances to every goal, as these need.
_MOST_BOXES_FOR_BOUNDS = 256


class Runner:
    """What a strategy is given: the job, this thread's tables, its statistics and its bounds."""

    def __init__(self, job: Job, statistics: Statistics | None = None) -> None:
        self.job = job
        self.statistics = statistics or _statistics_for(job)
        self.tables = LevelTables(job, self.statistics.detectors)
        self.board = self.tables.board
        self.bounds = Bounds()
        job.bounds.append(self.bounds)
        self.shown: tuple[int, Sequence[int], int] | None = None
        """The misplaced boxes of the best position shown, its boxes and its player."""
        self._batches_read = 0
        self._deadlocks_known = [0, 0]

    @property
    def has_bounds(self) -> bool:
        """Whether the level is of a size and kind for the bounds beyond the matching."""
        small = not self.tables.is_huge and self.board.box_count <= _MOST_BOXES_FOR_BOUNDS
        return small and not self.job.nontrivial

    @property
    def has_stretches(self) -> bool:
        """Whether the level is of a size and kind for solving stretches of a solution again."""
        return not (self.tables.is_huge or self.job.nontrivial)

    def estimate(self) -> None:
        """Start the bounds at the matching bound."""
        assignment = Assignment(self.tables.distances)
        self.bounds.matching = assignment.bound(self.board.box_squares, self.board.player) or 0
        self.bounds.raise_pushes(self.bounds.matching)

    @property
    def slice_work(self) -> int:
        """Short slices at first let the quickest strategy end an easy level."""
        return min(MILLISECOND // 4 + self.board.work // 32, 5 * MILLISECOND)

    def advance(self, search: Search) -> Outcome:
        """Run one slice of a search.

        Raises Finished at a stop or the node limit, and MemoryError when memory has run out, as
        making a search does.
        """
        before = search.counts()
        outcome = search.run(self.slice_work, self.statistics.nodes_left)
        self.statistics.add(*map(sub, search.counts(), before))
        if not self.statistics.polishing:  # a search that breaks ties has a measure of its own
            self.bounds.length = max(self.bounds.length, search.bound)
        if outcome is Outcome.OUT_OF_MEMORY:
            raise MemoryError
        if outcome in (Outcome.STOPPED, Outcome.NODE_LIMIT):
            raise Finished(outcome)
        return outcome

    def slices(self, search: Search, work: float = math.inf) -> Iterator[Outcome]:
        """Run a search until it ends or has had this much work, with its state after each slice."""
        outcome = Outcome.RUNNING
        while outcome is Outcome.RUNNING and work > 0:
            before = self.board.work
            outcome = self.advance(search)
            work -= self.board.work - before
            yield outcome

    def run(self, search: Search, work: float) -> Outcome:
        """`slices` without a turn for any other strategy."""
        return [Outcome.RUNNING, *self.slices(search, work)][-1]

    def pursue(self, search: Search, work: float = math.inf) -> Generator[None, None, Outcome]:
        """`slices` for a strategy that only wants the last state."""
        outcome = Outcome.RUNNING
        for outcome in self.slices(search, work):
            if outcome is Outcome.RUNNING:
                yield
        return outcome

    def trace(self, pushes: Path, metric: Criterion) -> SolutionPath:
        """Raises Finished if a stop has cut the tracing short."""
        path = SolutionPath(self.board, self.tables.cost_to_go, pushes, metric, self.tables.way_out)
        if self.job.budget.is_stopped:
            raise Finished(Outcome.STOPPED)
        return path

    def show(self, boxes: Sequence[int], player: int) -> None:
        """Offer a position, reached from the start, as the best so far."""
        misplaced = len(set(boxes).difference(self.board.goal_squares))
        if self.shown is None or misplaced <= self.shown[0]:
            self.shown = misplaced, boxes, player

    def share(self) -> None:
        """Publish the deadlocks learned here. Take in those of the others, and their bounds."""
        for bounds in self.job.bounds:
            self.bounds.raise_pushes(bounds.pushes)
            self.bounds.length = max(self.bounds.length, bounds.length)
        if not self.tables.has_learned:
            return
        shared = self.job.learned
        stores = [self.tables.forward.shared.learned, self.tables.backward.shared.learned]
        for backward, store in enumerate(stores):
            if records := store.export(self._deadlocks_known[backward]):
                shared.append((id(self), bool(backward), records))
        for finder, backward, records in shared[self._batches_read :]:
            self._batches_read += 1
            if finder != id(self):
                stores[backward].adopt(records)
        self._deadlocks_known = [store.count for store in stores]


def _statistics_for(job: Job) -> Statistics:
    names = [name for name in DETECTORS if name not in job.disabled]
    names += [plugin.name for plugin in job.plugins.detectors] if job.plugins else []
    # Each thread gets a share of the node limit, so that none has to ask the others.
    share = None if job.node_limit is None else job.node_limit // job.threads
    return Statistics(DetectorStatistics(names, job.timed), share)
