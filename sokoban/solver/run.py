"""One supervised search of a level: its limits, its threads, and its checked answer."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial

from sokoban.engine.board import Board
from sokoban.engine.walking import Walker
from sokoban.model import Level, Square
from sokoban.model.replay import draw_position, solves
from sokoban.native.memory import Budget
from sokoban.result import Metric, Progress, Result, Status
from sokoban.runtime.machine import MAX_JOBS, default_memory_bytes
from sokoban.runtime.supervisor import supervise
from sokoban.solver.job import Finished, Job
from sokoban.solver.layout import playable, without_frozen
from sokoban.solver.workspace import Workspace

Method = Callable[[Workspace, int], Iterator[None]]
"""What the thread of this number does. It raises Finished to settle the level."""


def check_limits(time_limit: float | None, memory_limit: float | None, jobs: int = 1) -> None:
    for name, limit in (("time_limit", time_limit), ("memory_limit", memory_limit)):
        if limit is not None and (math.isnan(limit) or limit <= 0):
            raise ValueError(f"{name} must be above 0, not {limit}")
    if not 1 <= jobs <= MAX_JOBS:
        raise ValueError(f"jobs must be at least 1 and at most {MAX_JOBS}, not {jobs}")


class Run:
    """The clock starts when this is made."""

    def __init__(
        self,
        level: Level,
        memory_limit: float | None,
        disabled: Collection[str] = (),
        threads: int = 1,
    ) -> None:
        self._started = time.monotonic()
        self._level = level
        limit = (
            default_memory_bytes() if memory_limit is None else int(min(memory_limit, 1e9) * 2**20)
        )
        self.job = Job(playable(level), Budget(limit), disabled, level.starts_solved, threads)
        self._setting_up = threading.Lock()
        self._simplified = "freeze" in disabled
        self._verdict: Finished | None = None
        self._shown: object = None
        self._next_showing = 0.0
        self._position: Level | None = None
        self._spaces: list[Workspace] = []

    def search(
        self,
        method: Method,
        *,
        time_limit: float | None,
        proves: Metric | None = None,
        progress: Callable[[Progress], None] | None = None,
        cancel: threading.Event | None = None,
    ) -> Result:
        """`proves` is the measure in which a solution that settles the level is shortest."""
        self.job.watched = progress is not None
        ending = supervise(
            [partial(self._work, method, thread) for thread in range(self.job.threads)],
            self.job.budget.stop,
            deadline=None if time_limit is None else self._started + time_limit,
            cancel=cancel,
            tick=progress and (lambda: progress(self._progress())),
        )
        result = self._result("memory" if ending == "finished" else ending, proves)
        self._spaces.clear()
        return result

    @property
    def _nodes(self) -> int:
        return sum(space.nodes for space in self._spaces)

    @property
    def _bound(self) -> int | None:
        return max((space.bound for space in self._spaces), default=None)

    def _progress(self) -> Progress:
        best = min(filter(None, (space.best for space in self._spaces)), default=None)
        now = time.monotonic()
        if best is not None and best != self._shown and now >= self._next_showing:
            self._shown = best
            square = self._spaces[0].board.square
            boxes = self._level.boxes - self.job.layout.boxes | set(map(square, best[1]))
            self._position = Level.from_xsb(draw_position(self._level, square(best[2]), set(boxes)))
            # Making a huge level takes long enough to hold the search up.
            self._next_showing = now + 20 * (time.monotonic() - now)
        return Progress(
            nodes=self._nodes,
            seconds=now - self._started,
            lower_bound=self._bound,
            position=self._position,
        )

    def _work(self, method: Method, thread: int) -> None:
        try:
            if (space := self._set_up()) is not None:
                for _ in method(space, thread):
                    if self.job.threads > 1:
                        space.share_deadlocks()
        except MemoryError:
            return
        except Finished as finished:
            self.job.budget.stop()
            # Without its traceback, which would keep every search's tables alive.
            self._verdict = self._verdict or Finished(finished.pushes, finished.strategy)

    def _set_up(self) -> Workspace | None:
        job = self.job
        # Set-up mostly holds the interpreter lock. One thread at a time, a stop skips the rest.
        with self._setting_up:
            if job.budget.is_stopped:
                return None
            if not self._simplified:
                job.layout = without_frozen(job.layout, job.budget)
                self._simplified = True
            if not job.layout.boxes or len(job.layout.floor) <= 2:
                raise Finished(None, "freeze")  # nothing can be pushed
            space = Workspace(job)
            self._spaces.append(space)
            space.estimate()
            return space

    def _result(self, unsettled: Status, proves: Metric | None) -> Result:
        verdict = self._verdict
        strategy, pushes = self.job.best or (None, None)
        status, bound = unsettled, self._bound
        if verdict is not None:
            strategy, pushes = verdict.strategy, verdict.pushes
            status, bound = ("unsolvable", None) if pushes is None else ("solved", bound)
        solution = None if pushes is None else self._spell_out(pushes)
        optimal = proves if status == "solved" else None
        if optimal is not None:
            bound = len((solution if optimal == "moves" else pushes) or ())
        return Result(
            status=status,
            solution=solution,
            pushes=None if pushes is None else len(pushes),
            moves=None if solution is None else len(solution),
            optimal=optimal,
            lower_bound=bound,
            nodes=self._nodes,
            generated=sum(space.generated for space in self._spaces),
            seconds=time.monotonic() - self._started,
            strategy=strategy,
            _work=sum(space.board.work for space in self._spaces),
            _level=self._level,
            _counts=[space.statistics.counts() for space in self._spaces],
        )

    def _spell_out(self, pushes: Sequence[tuple[Square, Square]]) -> str:
        # The answer is in hand, so this is outside the memory limit.
        self.job.budget.lift_limit()
        board = self._spaces[0].board if self._spaces else Board(self.job.budget, *self.job.layout)
        solution = Walker(board).lurd(pushes)
        if not solves(self._level, solution):
            raise AssertionError("a search found moves that do not solve the level")
        return solution
