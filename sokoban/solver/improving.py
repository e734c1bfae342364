"""Which strategies shorten the solution that a job starts with."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from sokoban.model.score import Criterion
from sokoban.solver.incumbent import Incumbent
from sokoban.solver.job import SquarePushes
from sokoban.solver.lower_bounds import by_relaxation, fill_database
from sokoban.solver.neighbourhoods import by_stretches
from sokoban.solver.resolving import by_packing
from sokoban.solver.restarts import by_detours, by_openings, by_restarts
from sokoban.solver.runner import MILLISECOND, Runner
from sokoban.solver.scheduler import Strategy, Turns, take_turns
from sokoban.solver.shortening import by_vicinity

# Each strategy's share of the work when pushes come first, and when another count does.
_SHARES = {
    "vicinity": (2, 6),
    "detours": (0.5, 2),
    "stretches": (2, 1),
    "restarts": (8, 3),
    "packing": (1.5, 0.5),
    "openings": (3, 0.5),
    "pattern-database": (0.5, 0.25),
    "relaxation": (0.5, 0.25),
}


def improve(
    runner: Runner, metric: Criterion, others: Sequence[SquarePushes], is_last: bool
) -> Turns:
    """Those that never end by themselves run only if no stretch waits after this one."""
    best = Incumbent(runner, metric)
    if runner.job.best is not None:
        finder, pushes = runner.job.best
        best.adopt(pushes, finder)
    strategies = {"vicinity": partial(by_vicinity, best=best)}
    if is_last:
        strategies["detours"] = partial(by_detours, best=best)
    if runner.has_stretches:
        strategies["stretches"] = partial(by_stretches, best=best)
    if runner.has_stretches and is_last:
        strategies["restarts"] = partial(by_restarts, best=best, given=others)
    if runner.has_bounds:
        strategies["packing"] = partial(by_packing, best=best)
        if is_last:
            strategies["openings"] = partial(by_openings, best=best)
        strategies["pattern-database"] = partial(fill_database, largest=3)
        strategies["relaxation"] = partial(by_relaxation)  # its bound tells `packing` when to stop
    first, *later = (
        Strategy(name, start, _SHARES[name][metric != "pushes"], MILLISECOND)
        for name, start in strategies.items()
    )
    first = first._replace(delay=0, essential=True)
    return take_turns(runner, [first, *later], lambda: best.is_final)
