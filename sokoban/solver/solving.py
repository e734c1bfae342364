"""`solve`: checks the options, and picks the quick or the optimal search."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable
from functools import partial

from sokoban.model import Level
from sokoban.model.score import ORDERS
from sokoban.result import Metric, Progress, Result
from sokoban.search.base import Outcome
from sokoban.solver import exhaustive
from sokoban.solver.job import Ending
from sokoban.solver.options import Options
from sokoban.solver.plugins import Plugins, as_detectors, as_heuristic
from sokoban.solver.polishing import polish
from sokoban.solver.portfolio import portfolio
from sokoban.solver.proving import prove
from sokoban.solver.run import Run
from sokoban.solver.runner import Runner
from sokoban.solver.scheduler import Strategy, Turns, take_turns
from sokoban.state import State


def solve(
    level: Level | State,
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
    node_limit: int | None = None,
    bare: bool = False,
    heuristic: str | Callable[[State], float] | None = None,
    detectors: Iterable[Callable[[State], object]] = (),
) -> Result:
    """Search for a solution, or for a proof that there is none.

    Args:
        level: The level to solve, or a state to solve it from.
        time_limit: Seconds, preprocessing included. None is no limit.
        memory_limit: Megabytes for the search's tables. None is half of the machine's memory.
        optimal: Prove that the solution has the fewest "pushes" or "moves". At a limit, the result
            has the best solution so far and the bound proved so far.
        algorithm: One of `ALGORITHMS`.
        disable: Names from `DETECTORS` to switch off.
        nontrivial: On a level that starts solved, look for a solution with at least one push.
        jobs: Threads for this level. With one, a search repeats exactly. An optimal one uses two
            at most.
        progress: Called about ten times a second, on the calling thread.
        cancel: Set it from another thread to end the search with status "cancelled".
        node_limit: The most positions to expand. None is no limit.
        bare: Run the algorithm alone, without helper strategies, tunnel pushes or shortening.
        heuristic: One of `HEURISTICS`, or a function that estimates the pushes left in a state.
            It makes the search bare, and A* unless the algorithm is "idastar". A function proves
            nothing unless its attribute `admissible` is True.
        detectors: Functions that say whether a state is dead, asked as well as the built-in ones.
            Each proves nothing unless its attribute `sound` is True.

    Raises:
        ValueError: An option is unknown or out of range, or two do not go together.
        InvalidPlugin: A function is not one, or has returned nonsense. Its own exceptions pass.
    """
    options = Options(
        time_limit=time_limit,
        memory_limit=memory_limit,
        node_limit=node_limit,
        optimal=optimal,
        algorithm=algorithm,
        bare=bare,
        heuristic=as_heuristic(heuristic),
        detectors=as_detectors(detectors),
        disable={disable} if isinstance(disable, str) else set(disable),
        nontrivial=nontrivial,
        jobs=jobs,
    )
    return solve_with(level, options, progress, cancel)


def solve_with(
    start: Level | State,
    options: Options,
    progress: Callable[[Progress], None] | None = None,
    cancel: threading.Event | None = None,
) -> Result:
    level, shown = (start.to_level(), start.level) if isinstance(start, State) else (start, start)
    if level.starts_solved and not options.nontrivial:
        return nothing_to_do(options.optimal)
    run = Run(level, options, shown)
    if options.is_exhaustive:
        method, metric = partial(_exhaustively, options, run.plugins), options.optimal or "pushes"
        return run.search(method, proves=metric, progress=progress, cancel=cancel)
    return run.search(partial(_quickly, options), progress=progress, cancel=cancel)


def nothing_to_do(optimal: Metric | None) -> Result:
    note = "The level starts solved."
    return Result(
        status="solved",
        solution="",
        pushes=0,
        moves=0,
        optimal=optimal,
        proved=ORDERS[optimal][:2] if optimal else (),
        lower_bound=0,
        note=note,
    )


def _exhaustively(options: Options, plugins: Plugins, runner: Runner, thread: int) -> Turns:
    by_moves = options.optimal == "moves"
    if not options.bare and options.heuristic is None:
        metric = options.optimal or "pushes"
        return prove(runner, options.algorithm, metric, thread, ties=bool(options.optimal))
    name = "idastar" if options.algorithm == "idastar" else "astar"
    return take_turns(
        runner,
        [
            Strategy(
                name, partial(exhaustive.bare, plugins=plugins, algorithm=name, by_moves=by_moves)
            )
        ],
    )


def _quickly(options: Options, runner: Runner, thread: int) -> Turns:
    job = runner.job
    strategies = portfolio(runner, options.algorithm, thread, job.threads)
    ending = yield from take_turns(runner, strategies, lambda: job.settled)
    if ending.outcome is not Outcome.SOLVED or options.bare:
        return ending
    with job.lock:
        if job.settled:
            return Ending(Outcome.STOPPED)
        job.settled, job.best = True, (ending.strategy, ending.pushes)
    yield from polish(runner, ending)
    return ending._replace(pushes=job.best[1])
