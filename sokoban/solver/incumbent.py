"""The best solution so far."""

from __future__ import annotations

from sokoban.model.score import Criterion
from sokoban.search.solution_path import SolutionPath
from sokoban.solver.job import SquarePushes
from sokoban.solver.runner import Runner


class Incumbent:
    """One thread's best solution by `metric`. The best of all threads is in `job.best`."""

    def __init__(self, runner: Runner, metric: Criterion) -> None:
        self.metric = metric
        self.path: SolutionPath | None = None
        self.fewest_pushes: int | None = None
        """Of any solution offered."""
        self.is_final = False
        """Whether a search for a better one has tried every position."""
        self._runner = runner

    @property
    def length(self) -> int | None:
        return None if self.path is None else self.path.rank[0]

    def adopt(self, pushes: SquarePushes, finder: str) -> None:
        runner = self._runner
        self.offer(runner.trace(runner.tables.numbered(pushes), self.metric), finder)

    def catch_up(self) -> None:
        """Take over a better solution from another thread."""
        job = self._runner.job
        if job.best and job.best_rank and (self.path is None or job.best_rank < self.path.rank):
            finder, pushes = job.best
            self.adopt(pushes, finder)

    def offer(self, path: SolutionPath, finder: str) -> None:
        job = self._runner.job
        if self.fewest_pushes is None or path.score.pushes < self.fewest_pushes:
            self.fewest_pushes = path.score.pushes
        if self.path is None or path.rank < self.path.rank:
            self.path = path
        with job.lock:
            if not job.best_rank or path.rank < job.best_rank:
                job.best = finder, self._runner.tables.squares(path.made)
                job.best_rank = path.rank
