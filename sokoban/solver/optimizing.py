"""`optimize`: shortens a solution for as long as it is allowed to."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from sokoban.errors import IllegalMove, SokobanError, UnfinishedSolution
from sokoban.model import Level, verify
from sokoban.model.level import as_level
from sokoban.model.replay import count_loose_boxes, count_pushes, pushed_boxes, solves
from sokoban.model.score import ORDERS, Criterion, Score
from sokoban.result import Progress, Result
from sokoban.solver.cycles import without_cycles
from sokoban.solver.improving import improve
from sokoban.solver.options import Options
from sokoban.solver.run import COUNTS, Run
from sokoban.solver.solving import nothing_to_do
from sokoban.solver.stretches import Stretch, after_pushes, before_next_push, stretches
from sokoban.state import State

DEFAULT_SECONDS = 10.0
# A solution of more pushes is taken in stretches. A longer one could change more at once, but the
# searches keep every position of it, and cannot be stopped while they read it.
_LONGEST_WHOLE = 20_000
_PUSHES_IN_A_STRETCH = 2_000
# Seconds. In less, a stretch would hardly be set up.
_LEAST_FOR_A_STRETCH = 0.1


def optimize(
    level: Level | State,
    solution: str | Iterable[str],
    *,
    metric: Criterion = "pushes",
    push_range: tuple[int, int] | None = None,
    time_limit: float | None = DEFAULT_SECONDS,
    memory_limit: float | None = None,
    progress: Callable[[Progress], None] | None = None,
    cancel: threading.Event | None = None,
) -> Result:
    """Shorten a solution. The result is never worse, and is "solved" however the search ends.

    Args:
        level: The level, or a state that the solution starts from.
        solution: LURD, in any form that `verify` takes, or several solutions to start from.
        metric: What counts first: "pushes", "moves", "box-lines", "box-changes" or
            "pushing-sessions". The others break ties.
        push_range: The first and last push to change, counted from 1 in the best solution given.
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
    if metric not in ORDERS:
        raise ValueError(f"metric must be one of {', '.join(ORDERS)}, not {metric!r}")
    options = Options(time_limit=time_limit, memory_limit=memory_limit)
    level = as_level(level)
    optimizer = Optimizer(level, metric, options, progress, cancel)
    games = [solution] if isinstance(solution, str) else list(solution)
    return optimizer.shorten([checked(level, game) for game in games], push_range)


class Optimizer:
    """One call of `optimize`. The clock starts when this is made."""

    def __init__(
        self,
        level: Level,
        metric: Criterion,
        options: Options,
        progress: Callable[[Progress], None] | None = None,
        cancel: threading.Event | None = None,
    ) -> None:
        self._started = time.monotonic()
        self._level = level
        self._metric = metric
        self._options = options
        self._progress = progress
        self._cancel = cancel or threading.Event()
        self._nodes = 0

    def shorten(self, solutions: Sequence[str], push_range: tuple[int, int] | None) -> Result:
        """Takes solutions that have been `checked`."""
        if not solutions:
            raise ValueError("there is no solution to start from")
        scores = {solution: Score.of(solution) for solution in solutions}
        given, *others = sorted(scores, key=lambda solution: scores[solution].rank(self._metric))
        before = scores[given]
        start, end = _span(given, before.pushes, push_range)
        exact = self._metric if self._metric in ("pushes", "moves") else None
        if not before.pushes:
            return replace(nothing_to_do(exact), _before=before)
        is_whole = end - start == len(given)
        part = self._without_cycles(given[start:end], is_whole)
        solution = given[:start] + part + given[end:]
        if is_whole and count_pushes(part) <= _LONGEST_WHOLE:
            others = [self._without_cycles(other, True) for other in others]
            result = self._search(Stretch(self._level, solution), 1, others)
        else:
            result = self._by_stretches(solution, start, start + len(part))
        # Cutting a cycle out can part two pushes of one box, and a stretch does not see its ends.
        best = result.solution or solution
        after = Score.of(best)
        if before.rank(self._metric) < after.rank(self._metric):
            best, after = given, before
        if not solves(self._level, best):
            raise AssertionError("the optimizer made moves that do not solve the level")
        optimal = exact if result.lower_bound == after.rank(self._metric)[0] else None
        return replace(
            result,
            status="solved",
            solution=best,
            pushes=after.pushes,
            moves=after.moves,
            optimal=optimal,
            proved=(optimal,) if optimal else (),
            seconds=time.monotonic() - self._started,
            _level=self._level,
            _before=before,
        )

    def _without_cycles(self, moves: str, is_whole: bool) -> str:
        megabytes = min(self._options.memory_limit or 1024, 1024) / 4
        keep_a_push = is_whole and self._level.starts_solved
        return without_cycles(moves, max(int(megabytes * 2**20), 1024), keep_a_push)

    def _seconds_left(self) -> float | None:
        limit = self._options.time_limit
        return None if limit is None else self._started + limit - time.monotonic()

    def _by_stretches(self, solution: str, start: int, end: int) -> Result:
        pushes = count_pushes(solution[start:end])
        size = _PUSHES_IN_A_STRETCH if pushes > _LONGEST_WHOLE else _LONGEST_WHOLE
        left = -(-pushes // size)
        parts, results = [solution[:start]], []
        for stretch in stretches(self._level, solution, start, end, size):
            result = self._search(stretch, max(left, 1))
            results.append(result)
            parts.append(stretch.moves if result.solution is None else result.solution)
            start, left = start + len(stretch.moves), left - 1
            seconds = self._seconds_left()
            if self._cancel.is_set() or (seconds is not None and seconds <= 0):
                break
        return _added_up(results, "".join([*parts, solution[start:]]))

    def _search(self, stretch: Stretch, sharing: int, others: Sequence[str] = ()) -> Result:
        """`sharing` stretches, this one included, share the time that is left."""
        seconds = self._seconds_left()
        if seconds is not None:
            seconds = max(min(seconds, _LEAST_FOR_A_STRETCH), seconds / sharing, 1e-6)
        is_whole = stretch.level is self._level
        run = Run(stretch.level, replace(self._options, time_limit=seconds))
        run.job.way_out = stretch.way_out
        run.job.nontrivial = is_whole and self._level.starts_solved
        if not (pushes := pushed_boxes(stretch.level, stretch.moves)):
            return Result(status="solved")
        run.job.best = "given", pushes
        starts = [
            pushed_boxes(stretch.level, other)
            for other in others
            if count_pushes(other) <= _LONGEST_WHOLE
        ]
        result = run.search(
            lambda runner, _: improve(runner, self._metric, starts, sharing == 1),
            progress=self._progress and partial(self._report, is_whole),
            cancel=self._cancel,
        )
        self._nodes += result.nodes
        return result

    def _report(self, is_whole: bool, progress: Progress) -> None:
        seconds = time.monotonic() - self._started
        if not is_whole:  # the bound and the length of a stretch would mislead
            progress = Progress(nodes=self._nodes + progress.nodes, seconds=0, lower_bound=None)
        if self._progress is not None:
            self._progress(replace(progress, seconds=seconds))


def _added_up(results: Sequence[Result], solution: str) -> Result:
    """The statistics of all the stretches. Their bounds say nothing of the whole level."""
    counts: dict[str, Any] = {name: sum(getattr(each, name) for each in results) for name in COUNTS}
    return Result(
        status="solved",
        solution=solution,
        **counts,
        peak_memory=max((each.peak_memory for each in results), default=0.0),
        _counts=[counted for each in results for counted in each._counts],
        _strategy_counts=[each.nodes_by_strategy for each in results],
    )


def _span(solution: str, pushes: int, push_range: tuple[int, int] | None) -> tuple[int, int]:
    """The indices of the moves of a range of pushes, with the walks to it and from it."""
    if push_range is None:
        return 0, len(solution)
    first, last = push_range
    if not 1 <= first <= min(last, pushes):
        raise InvalidRange(
            f"the range {first}-{last} is not within the solution's {pushes:,} pushes"
        )
    end = before_next_push(solution, after_pushes(solution, min(last, pushes)))
    return after_pushes(solution, first - 1), end


class InvalidRange(SokobanError, ValueError):
    """A range of pushes that the solution does not have."""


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
