"""The best solution so far."""

from __future__ import annotations

from sokoban.search.solution_path import SolutionPath
from sokoban.solver.job import SquarePushes
from sokoban.solver.runner import Runner


class Incumbent:
    """Solutions are compared by pushes and then moves, or the other way round."""

    def __init__(self, runner: Runner, by_moves: bool) -> None:
        self.by_moves = by_moves
        self.path: SolutionPath | None = None
        self.fewest_pushes: int | None = None
        """Of any solution offered."""
        self._runner = runner

    @property
    def length(self) -> int | None:
        return None if self.path is None else self.path.cost(self.by_moves)[0]

    def adopt(self, pushes: SquarePushes, finder: str) -> None:
        self.offer(self._runner.trace(self._runner.tables.numbered(pushes)), finder)

    def offer(self, path: SolutionPath, finder: str) -> None:
        if self.fewest_pushes is None or path.pushes < self.fewest_pushes:
            self.fewest_pushes = path.pushes
        if self.path is None or path.cost(self.by_moves) < self.path.cost(self.by_moves):
            self.path = path
            self._runner.job.best = finder, self._runner.tables.squares(path.made)
