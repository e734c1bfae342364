"""`optimize`: shortens a solution for as long as it is allowed to."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from sokoban.errors import IllegalMove, UnfinishedSolution
from sokoban.model import Level, verify
from sokoban.model.replay import count_loose_boxes, pushed_boxes
from sokoban.result import Metric, Progress, Result
from sokoban.solver.cycles import without_cycles
from sokoban.solver.incumbent import Incumbent
from sokoban.solver.lower_bounds import by_relaxation, fill_database
from sokoban.solver.options import Options
from sokoban.solver.resolving import by_packing
from sokoban.solver.run import Run
from sokoban.solver.runner import MILLISECOND, Runner
from sokoban.solver.scheduler import Strategy, Turns, take_turns
from sokoban.solver.shortening import by_vicinity
from sokoban.solver.solving import nothing_to_do

DEFAULT_SECONDS = 10.0


def optimize(
    level: Level,
    solution: str,
    *,
    metric: Metric = "pushes",
    time_limit: float | None = DEFAULT_SECONDS,
    memory_limit: float | None = None,
    progress: Callable[[Progress], None] | None = None,
    cancel: threading.Event | None = None,
) -> Result:
    """Shorten a solution. The result is never worse, and is "solved" however the search ends.

    Args:
        level: The level.
        solution: LURD, in any form that `verify` takes.
        metric: What counts first, "pushes" or "moves". The other breaks ties.
        time_limit: Seconds. With None, the search ends when it has nothing left to try.
        memory_limit: Megabytes for the search's tables. None is half of the machine's memory.
        progress: Called about ten times a second, on the calling thread.
        cancel: Set it from another thread to take the best solution so far.

    Raises:
        IllegalMove: A move breaks the rules.
        UnfinishedSolution: The moves leave a box off its goal.
        InvalidMoves: The text cannot be parsed.
        ValueError: An option is unknown or out of range.
    """
    if metric not in ("pushes", "moves"):
        raise ValueError(f"metric must be 'pushes' or 'moves', not {metric!r}")
    run = Run(level, Options(time_limit=time_limit, memory_limit=memory_limit))
    given = checked(level, solution)
    if not (pushes := pushed_boxes(level, given)):
        return nothing_to_do(metric)
    run.job.best = "given", without_cycles(pushes)
    result = run.search(
        lambda runner, _: _shorten(runner, metric == "moves"),
        progress=progress,
        cancel=cancel,
    )
    is_shortest = result.lower_bound == getattr(result, metric)
    return replace(result, status="solved", optimal=metric if is_shortest else None)


def checked(level: Level, solution: str) -> str:
    """The solution as plain LURD. Raises if it is not one."""
    played = verify(level, solution)
    if played.illegal_move is not None:
        raise IllegalMove(played.illegal_move, str(played.reason), played.board)
    if played.status != "solved":
        left = count_loose_boxes(level, played)
        boxes = "1 box is" if left == 1 else f"{left:,} boxes are"
        when = (
            f"after move {played.moves}, the last," if played.moves else "there are no moves, and"
        )
        raise UnfinishedSolution(f"{when} {boxes} not on a goal")
    return played.solution


def _shorten(runner: Runner, by_moves: bool) -> Turns:
    best = Incumbent(runner, by_moves)
    if runner.job.best is not None:
        finder, pushes = runner.job.best
        best.adopt(pushes, finder)
    strategies = [Strategy("vicinity", partial(by_vicinity, best=best), 6, essential=True)]
    if runner.has_bounds:
        delay = MILLISECOND
        strategies += [
            Strategy("packing", partial(by_packing, best=best), 1 if by_moves else 3, delay),
            Strategy("pattern-database", partial(fill_database, largest=3), 1, delay),
            # Its bound tells `packing` when to stop.
            Strategy("relaxation", by_relaxation, 0.25 if by_moves else 1, delay),
        ]
    return take_turns(runner, strategies)
