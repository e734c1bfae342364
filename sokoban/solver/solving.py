"""`solve`: checks the options, and picks the quick or the optimal search."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from sokoban.model import Level
from sokoban.result import Metric, Progress, Result
from sokoban.solver.job import Finished
from sokoban.solver.options import EXHAUSTIVE, check_options
from sokoban.solver.portfolio import portfolio
from sokoban.solver.proving import prove
from sokoban.solver.run import Run, check_limits
from sokoban.solver.scheduler import take_turns
from sokoban.solver.shortening import polish
from sokoban.solver.workspace import Workspace


def solve(
    level: Level,
    *,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    optimal: Metric | None = None,
    algorithm: str = "auto",
    disable: Iterable[str] = (),
    nontrivial: bool = False,
    jobs: int = 1,
    progress: Callable[[Progress], None] | None = None,
    cancel: threading.Event | None = None,
) -> Result:
    """Search for a solution, or for a proof that there is none.

    Args:
        level: The level to solve.
        time_limit: Seconds, preprocessing included. None is no limit.
        memory_limit: Megabytes for the search's tables. None is half of the machine's memory.
        optimal: Prove that the solution has the fewest "pushes" or "moves". At a limit, the result
            has the best solution so far and the bound proved so far.
        algorithm: One of `ALGORITHMS`.
        disable: Names from `DETECTORS` to switch off.
        nontrivial: On a level that starts solved, look for a solution with at least one push.
        jobs: Threads for this level. With one, a search repeats exactly. Optimal searches use one.
        progress: Called about ten times a second, on the calling thread.
        cancel: Set it from another thread to end the search with status "cancelled".

    Raises:
        ValueError: An option is unknown or out of range, or two do not go together.
    """
    disabled = {disable} if isinstance(disable, str) else set(disable)
    check_options(optimal=optimal, algorithm=algorithm, disable=disabled)
    check_limits(time_limit, memory_limit, jobs)
    if level.starts_solved and not nontrivial:
        return nothing_to_do(optimal)
    if optimal is not None or algorithm in EXHAUSTIVE:
        metric = optimal or "pushes"
        return Run(level, memory_limit, disabled).search(
            lambda space, _: prove(space, algorithm, metric == "moves"),
            time_limit=time_limit,
            proves=metric,
            progress=progress,
            cancel=cancel,
        )
    run = Run(level, memory_limit, disabled, jobs)
    result = run.search(
        lambda space, thread: _quickly(space, algorithm, thread),
        time_limit=time_limit,
        progress=progress,
        cancel=cancel,
    )
    # A limit may have cut the polish short.
    return result if result.solution is None else replace(result, status="solved")


def nothing_to_do(optimal: Metric | None) -> Result:
    note = "The level starts solved."
    return Result(
        status="solved", solution="", pushes=0, moves=0, optimal=optimal, lower_bound=0, note=note
    )


def _quickly(space: Workspace, algorithm: str, thread: int) -> Iterator[None]:
    job = space.job
    try:
        yield from take_turns(space, portfolio(space, algorithm, thread))
        return
    except Finished as finished:
        if finished.pushes is None:
            raise
        strategy, pushes = finished.strategy, finished.pushes
    with job.lock:
        if job.settled:
            return
        job.settled, job.best = True, (strategy, pushes)
    yield from polish(space, pushes, strategy)
    raise Finished(job.best[1], strategy)
