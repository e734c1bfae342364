"""An optimal search: bounds from below and solutions from above, until the two meet."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from sokoban.search.base import Outcome
from sokoban.solver import exhaustive
from sokoban.solver.incumbent import Incumbent
from sokoban.solver.job import Ending, Finished
from sokoban.solver.lower_bounds import by_relaxation, by_zones, fill_database
from sokoban.solver.portfolio import portfolio
from sokoban.solver.resolving import by_packing
from sokoban.solver.runner import MILLISECOND, Runner
from sokoban.solver.scheduler import Strategy, Turns, take_turns
from sokoban.solver.shortening import by_vicinity

_EXHAUSTIVE = {
    "auto": exhaustive.within_memory,
    "astar": exhaustive.astar,
    "idastar": exhaustive.idastar,
}
# The work for an A* with no set-up. More would finish more small levels, and delay all others.
_BRIEF_TRY = MILLISECOND
# The work that the exhaustive search does before the other strategies are set up.
_HEAD_START = MILLISECOND


def prove(runner: Runner, algorithm: str, by_moves: bool) -> Turns:
    """A solution that it returns is a shortest one."""
    if algorithm != "idastar" and (ending := _try_briefly(runner, by_moves)):
        return ending
    best = Incumbent(runner, by_moves)
    name = "exhaustive" if algorithm == "auto" else algorithm
    strategies = [
        Strategy(name, partial(_EXHAUSTIVE[algorithm], best=best), 3, essential=True),
        Strategy("quick", partial(_first_solution, best=best), 3, _HEAD_START),
        Strategy("vicinity", partial(by_vicinity, best=best), 0.5 if by_moves else 1, _HEAD_START),
    ]
    if runner.has_bounds:
        strategies.append(Strategy("pattern-database", fill_database, 1, _HEAD_START))
        if not by_moves:
            strategies.append(Strategy("relaxation", by_relaxation, 3, _HEAD_START))
            strategies.append(Strategy("zones", by_zones, 1, _HEAD_START))
            strategies.append(Strategy("packing", partial(by_packing, best=best), 2, _HEAD_START))

    def bounds_meet() -> bool:
        return best.length is not None and best.length <= runner.bounds.length

    ending = yield from take_turns(runner, strategies, bounds_meet)
    if ending.outcome is Outcome.GAVE_UP and bounds_meet() and runner.job.best is not None:
        finder, pushes = runner.job.best
        return Ending(Outcome.SOLVED, pushes, finder)
    return ending


def _try_briefly(runner: Runner, by_moves: bool) -> Ending | None:
    """Tiny levels come by the million, and take less to solve than the rest takes to set up."""
    runner.statistics.strategy = "astar"
    with suppress(MemoryError):
        search = exhaustive.forward_astar(runner, runner.tables.quick, by_moves)
        for outcome in runner.slices(search, _BRIEF_TRY):
            if outcome is Outcome.SOLVED:
                return Ending(outcome, runner.tables.squares(search.solution()), "astar")
            if outcome is Outcome.EXHAUSTED:
                return Ending(outcome, strategy="astar")
    return None


def _first_solution(runner: Runner, best: Incumbent) -> Iterator[None]:
    strategies = portfolio(runner, "auto", 0)
    outcome, pushes, finder = yield from take_turns(runner, strategies, lambda: bool(best.path))
    if outcome is Outcome.SOLVED:
        runner.job.best = runner.job.best or (finder, pushes)
        best.adopt(pushes, finder)
    elif outcome not in (Outcome.GAVE_UP, Outcome.OUT_OF_MEMORY):
        raise Finished(outcome)
