"""An optimal search: bounds from below and solutions from above, until the two meet."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from sokoban.search.astar import AStar
from sokoban.search.base import Outcome
from sokoban.solver import exhaustive
from sokoban.solver.incumbent import Incumbent
from sokoban.solver.job import Finished
from sokoban.solver.lower_bounds import by_relaxation, by_zones, fill_database
from sokoban.solver.portfolio import portfolio
from sokoban.solver.resolving import by_packing
from sokoban.solver.scheduler import Strategy, essential, take_turns
from sokoban.solver.shortening import by_vicinity
from sokoban.solver.workspace import MILLISECOND, Workspace

_EXHAUSTIVE = {
    "auto": exhaustive.within_memory,
    "astar": exhaustive.astar,
    "idastar": exhaustive.idastar,
}
_BRIEF_TRY = MILLISECOND
_HEAD_START = MILLISECOND
"""The exhaustive search's start on the others."""


def prove(space: Workspace, algorithm: str, by_moves: bool) -> Iterator[None]:
    """Raises Finished with a shortest solution or with none. Ends when memory has run out."""
    if algorithm != "idastar":
        _try_briefly(space, by_moves)
    best = Incumbent(space, by_moves)
    name = "exhaustive" if algorithm == "auto" else algorithm
    strategies = [
        Strategy(name, essential(partial(_EXHAUSTIVE[algorithm], best=best)), 3),
        Strategy("quick", partial(_first_solution, best=best), 3, _HEAD_START),
        Strategy("vicinity", partial(by_vicinity, best=best), 0.5 if by_moves else 1, _HEAD_START),
    ]
    if space.has_bounds:
        strategies.append(Strategy("pattern-database", fill_database, 1, _HEAD_START))
        if not by_moves:
            strategies.append(Strategy("relaxation", by_relaxation, 3, _HEAD_START))
            strategies.append(Strategy("zones", by_zones, 1, _HEAD_START))
            strategies.append(Strategy("packing", partial(by_packing, best=best), 2, _HEAD_START))
    for _ in take_turns(space, strategies):
        if best.length is not None and best.length <= space.bound and space.job.best is not None:
            finder, pushes = space.job.best
            raise Finished(pushes, finder)
        yield


def _try_briefly(space: Workspace, by_moves: bool) -> None:
    """Tiny levels come by the million, and take less to solve than the rest takes to set up."""
    with suppress(MemoryError):
        search = AStar(space.shallow, [space.board.player], by_moves, space.job.nontrivial)
        for outcome in space.slices(search, _BRIEF_TRY):
            if outcome is not Outcome.RUNNING:
                solved = outcome is Outcome.SOLVED
                raise Finished(space.squares(search.solution()) if solved else None, "astar")
            if space.job.budget.is_stopped:
                return


def _first_solution(space: Workspace, best: Incumbent) -> Iterator[None]:
    try:
        for _ in take_turns(space, portfolio(space, "auto", 0)):
            if best.line is not None:
                return
            yield
        return
    except Finished as finished:
        if finished.pushes is None:
            raise
        finder, pushes = finished.strategy, finished.pushes
    space.job.best = space.job.best or (finder, pushes)
    best.adopt(pushes, finder)
