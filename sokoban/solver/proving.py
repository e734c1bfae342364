"""An optimal search: bounds from below and solutions from above, until the two meet."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from sokoban.result import Metric
from sokoban.search.base import Outcome
from sokoban.solver import exhaustive
from sokoban.solver.incumbent import Incumbent
from sokoban.solver.job import Ending, Finished
from sokoban.solver.lower_bounds import by_relaxation, by_zones, fill_database
from sokoban.solver.neighbourhoods import by_stretches
from sokoban.solver.polishing import break_tie
from sokoban.solver.portfolio import portfolio
from sokoban.solver.resolving import by_packing
from sokoban.solver.restarts import by_openings, by_restarts
from sokoban.solver.runner import MILLISECOND, Runner
from sokoban.solver.scheduler import Strategy, Turns, take_inner_turns, take_turns
from sokoban.solver.shortening import by_vicinity

_EXHAUSTIVE = {
    "auto": exhaustive.within_memory,
    "astar": exhaustive.astar,
    "idastar": exhaustive.idastar,
}
# The work for a search with no set-up. More would finish more small levels, and delay all others.
_BRIEF_TRY = MILLISECOND
_BRIEF_TRY_BY_MOVES = 20 * MILLISECOND
# The work that the exhaustive search does before the other strategies are set up.
_HEAD_START = MILLISECOND
# Until there is a solution the quick solver has nearly all the work, so that it finds one about as
# soon as it would alone. With more, a level that it cannot solve would hardly get a bound.
_SHARE_OF_QUICK = 200


def prove(runner: Runner, algorithm: str, metric: Metric, thread: int, ties: bool) -> Turns:
    """A solution that it returns is a shortest one. With `ties` it then cuts the other count."""
    job = runner.job
    ending = yield from _search(runner, algorithm, metric, thread)
    if thread:  # the first thread takes over what this one has found, and gives the answer
        return Ending(Outcome.GAVE_UP) if ending.outcome is Outcome.SOLVED else ending
    job.settled = True
    if ending.outcome is not Outcome.SOLVED or metric == "moves" or not ties:
        return ending
    tie_broken = yield from break_tie(runner, ending)
    if job.best is None or len(job.best[1]) > len(ending.pushes):
        return ending  # a limit came first
    return ending._replace(pushes=job.best[1], tie_broken=tie_broken)


def _search(runner: Runner, algorithm: str, metric: Metric, thread: int) -> Turns:
    job, best = runner.job, Incumbent(runner, metric)
    strategies = []
    if thread == 0:
        runner.statistics.strategy = "astar"
        try:
            strategies += _try_briefly(runner, algorithm, metric)
        except Finished as finished:
            return finished.ending._replace(strategy=runner.statistics.strategy)
        strategies += _from_below(runner, algorithm, best)
    if thread == job.threads - 1:
        strategies += _from_above(runner, best)
    if runner.has_bounds and metric == "pushes":
        strategies.append(Strategy("pattern-database", fill_database, 1, _HEAD_START))

    def bounds_meet() -> bool:
        best.catch_up()
        return best.length is not None and best.length <= runner.bounds.length

    ending = yield from take_turns(runner, strategies, lambda: job.settled or bounds_meet())
    if ending.outcome is Outcome.GAVE_UP and bounds_meet() and job.best is not None:
        finder, pushes = job.best
        return Ending(Outcome.SOLVED, pushes, finder)
    return ending


def _from_below(runner: Runner, algorithm: str, best: Incumbent) -> list[Strategy]:
    name = "exhaustive" if algorithm == "auto" else algorithm
    search = partial(_EXHAUSTIVE[algorithm], best=best)
    strategies = [Strategy(name, search, 3 if best.metric == "pushes" else 1, essential=True)]
    if runner.has_bounds and best.metric == "pushes":
        strategies.append(Strategy("relaxation", by_relaxation, 3, _HEAD_START))
        strategies.append(Strategy("zones", by_zones, 1, _HEAD_START))
    return strategies


def _from_above(runner: Runner, best: Incumbent) -> list[Strategy]:
    strategies = [
        Strategy("quick", partial(_first_solution, best=best), _SHARE_OF_QUICK, _HEAD_START),
        Strategy("vicinity", partial(by_vicinity, best=best), 0.5, _HEAD_START),
    ]
    if runner.has_bounds and best.metric == "pushes":
        strategies.append(Strategy("packing", partial(by_packing, best=best), 1.5, _HEAD_START))
        strategies.append(Strategy("openings", partial(by_openings, best=best), 3, _HEAD_START))
    if best.metric == "pushes" and runner.has_stretches:
        strategies.append(Strategy("stretches", partial(by_stretches, best=best), 1, _HEAD_START))
        strategies.append(Strategy("restarts", partial(by_restarts, best=best), 5, _HEAD_START))
    return strategies


def _try_briefly(runner: Runner, algorithm: str, metric: Metric) -> list[Strategy]:
    """Tiny levels come by the million, and take less to solve than the rest takes to set up.

    Raises Finished if that settles the level. Returns any strategy that is to go on.
    """
    with suppress(MemoryError):
        if algorithm == "auto" and metric == "moves" and not runner.job.nontrivial:
            runner.statistics.strategy = "wavefront"
            turns = exhaustive.wavefront(runner, _BRIEF_TRY_BY_MOVES)
            next(turns)
            return [Strategy("wavefront", lambda _: turns, 4)]
        if algorithm != "idastar":
            search = exhaustive.forward_astar(runner, runner.tables.quick, metric == "moves")
            outcome = runner.run(search, _BRIEF_TRY)
            if outcome is Outcome.SOLVED:
                raise Finished(outcome, runner.tables.squares(search.solution()))
            if outcome is Outcome.EXHAUSTED:
                raise Finished(outcome)
    return []


def _first_solution(runner: Runner, best: Incumbent) -> Iterator[None]:
    """The very search of a plain `solve`.

    It has tables of its own, since the deadlocks that others learn would change its course.
    """
    alone = Runner(runner.job, runner.statistics)
    alone.estimate()
    outcome, pushes, finder, _ = yield from take_inner_turns(
        runner, alone, portfolio(alone, "auto"), lambda: bool(best.path)
    )
    if outcome is Outcome.SOLVED:
        runner.job.best = runner.job.best or (finder, pushes)
        best.adopt(pushes, finder)
    elif outcome not in (Outcome.GAVE_UP, Outcome.OUT_OF_MEMORY):
        raise Finished(outcome)
