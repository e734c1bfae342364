"""The best solution so far."""

from __future__ import annotations

from collections.abc import Sequence

from sokoban.model import Square
from sokoban.search.solution_path import SolutionPath
from sokoban.solver.workspace import Workspace


class Incumbent:
    """Solutions are compared by pushes and then moves, or the other way round."""

    def __init__(self, space: Workspace, by_moves: bool) -> None:
        self.by_moves = by_moves
        self.line: SolutionPath | None = None
        self.fewest_pushes: int | None = None
        """Of any solution offered."""
        self._space = space

    @property
    def length(self) -> int | None:
        return None if self.line is None else self.line.cost(self.by_moves)[0]

    def adopt(self, pushes: Sequence[tuple[Square, Square]], finder: str) -> None:
        """Offer a solution that is given as each box's square before and after."""
        self.offer(self._space.trace(self._space.numbered(pushes)), finder)

    def offer(self, line: SolutionPath, finder: str) -> None:
        if self.fewest_pushes is None or line.pushes < self.fewest_pushes:
            self.fewest_pushes = line.pushes
        if self.line is None or line.cost(self.by_moves) < self.line.cost(self.by_moves):
            self.line = line
            self._space.job.best = finder, self._space.squares(line.made)
