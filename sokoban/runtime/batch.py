"""Runs a task over a stream of items, on many cores or a cluster, and reports in input order."""

from __future__ import annotations

import heapq
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, nullcontext
from typing import TYPE_CHECKING, Any, TypeVar

from sokoban.runtime.interrupts import uninterrupted
from sokoban.runtime.machine import memory_share
from sokoban.runtime.progress import JUST_STARTED, Progress, Tracker
from sokoban.runtime.tasks import Case, Crew, Numbered, Outcome, Task, Turn, attempt

if TYPE_CHECKING:
    from sokoban.runtime.journal import Journal

Item = TypeVar("Item", bound=Numbered)

_MAX_CHUNK = 1000
# How far the workers may run ahead of the oldest unfinished item. This bounds the memory.
_MIN_WINDOW = 20_000
# In the calling process, outcomes that come faster than this are delivered in groups.
_GROUPING_SECONDS = 0.002


def run_batch(
    items: Iterable[Item],
    task: Task,
    deliver: Callable[[list[tuple[Item, Outcome]]], None],
    *,
    payload: Callable[[Item], object],
    jobs: int = 1,
    isolate: bool = False,
    anytime: bool = False,
    cluster: str | None = None,
    journal: Journal | None = None,
    tracker: Tracker | None = None,
) -> None:
    """Call `task(payload(item), turn)` for each item, and deliver the outcomes in input order.

    An item whose payload is None gets the status "invalid". One whose task raises, or kills
    its process, gets "crashed" or "memory" and an "error". On Ctrl-C, outcomes that were waiting
    for their turn are delivered. An error in reading is raised after the items before it.

    Args:
        items: Read only as needed. Their numbers must increase.
        task: Runs in worker processes, so it and the payloads must pickle.
        deliver: Gets items and their outcomes, a group at a time, on the calling thread.
        payload: What the task needs of an item.
        jobs: Cores in all. Fewer items than that share them as threads.
        isolate: Use a worker process even for one job, unless there is only one item.
        anytime: In the calling process, Ctrl-C sets the turn's `cancel` and waits for the outcome,
            which is delivered but not journalled.
        cluster: The address of a Dask scheduler, whose workers then do everything.
        journal: Answers the items that it knows, and records the others as they finish.
        tracker: Kept up to date, for a progress display.
    """
    line = _Line(iter(items), payload, deliver, journal, tracker or Tracker())
    try:
        # Enough is read to know how many workers have something to do.
        while line.read(max(jobs, 2)):
            line.deliver()
        workers = max(1, min(jobs, len(line.waiting)))
        threads = jobs // workers
        if not line.waiting:
            pass
        elif cluster is not None:
            from sokoban.runtime.cluster import Cluster

            _run_on(Cluster(cluster, task, line.tracker), line)
        elif line.count == 1 or (workers == 1 and not isolate):
            _run_here(task, threads, line, watched=tracker is not None, anytime=anytime)
        else:
            from sokoban.runtime.processes import Processes

            _run_on(Processes(task, workers, threads, tracker), line)
        line.deliver()
    except KeyboardInterrupt:
        line.deliver_all_finished()
        raise
    if line.failure is not None:
        raise line.failure


class _Line:
    """The cases that have been read and not yet delivered."""

    def __init__(
        self,
        items: Iterator[Any],
        payload: Callable[[Any], object],
        deliver: Callable[[list[tuple[Any, Outcome]]], None],
        journal: Journal | None,
        tracker: Tracker,
    ) -> None:
        self._items = items
        self._payload = payload
        self._deliver = deliver
        self._journal = journal
        self.tracker = tracker
        self.window = _MIN_WINDOW
        self.cases: deque[Case] = deque()
        self.waiting: deque[Case] = deque()
        """The cases that have never been handed out."""
        self.count = 0
        self.exhausted = False
        self.failure: Exception | None = None

    def read(self, wanted: int) -> bool:
        """Read until that many cases wait. True if it paused first, to let some be delivered."""
        answered = 0
        while len(self.waiting) < wanted and not self.exhausted and len(self.cases) < self.window:
            if answered == _MAX_CHUNK:
                return True
            try:
                item = next(self._items)
            except Exception as error:
                self.failure = None if isinstance(error, StopIteration) else error
                self.exhausted = True
                self.tracker.total = self.count
                break
            self.count += 1
            case = Case(item, self._payload(item), None)
            if case.payload is None:
                case.outcome = {"status": "invalid"}
            elif self._journal is not None:
                case.outcome = self._journal.recall(item.number, case.payload)
            self.cases.append(case)
            if case.outcome is None:
                self.waiting.append(case)
            else:
                answered += 1
                self.tracker.done += 1
        return False

    @property
    def can_deliver(self) -> bool:
        return bool(self.cases) and self.cases[0].outcome is not None

    def record(self, finished: list[Case]) -> None:
        self.tracker.done += len(finished)
        self.tracker.worked += len(finished)
        if self._journal is not None:
            self._journal.record(finished)

    def deliver(self) -> None:
        while self.can_deliver:
            with uninterrupted():
                group: list[tuple[Any, Outcome]] = []
                while self.can_deliver and len(group) < _MAX_CHUNK:
                    case = self.cases.popleft()
                    group.append((case.item, case.outcome or {}))
                self._deliver(group)

    def deliver_all_finished(self) -> None:
        self.cases = deque(case for case in self.cases if case.outcome is not None)
        self.deliver()


def _run_here(task: Task, threads: int, line: _Line, *, watched: bool, anytime: bool) -> None:
    running = line.tracker.running
    number = 0

    def report(progress: Progress) -> None:
        running[number] = progress

    turn = Turn(threads=threads, memory=memory_share(1), progress=report if watched else None)
    finished: list[Case] = []
    due = 0.0
    try:
        while line.waiting or not line.exhausted:
            if not line.waiting:
                line.read(1)
            if line.waiting:
                case = line.waiting.popleft()
                number = case.item.number
                running[number] = JUST_STARTED
                with uninterrupted(turn.cancel) if anytime else nullcontext():
                    case.outcome = attempt(task, case.payload, turn)
                del running[number]
                finished.append(case)
            if time.monotonic() >= due:
                group, finished = finished, []
                line.record(group)
                line.deliver()
                due = time.monotonic() + _GROUPING_SECONDS
    finally:
        line.record(finished)


def _run_on(crew: Crew, line: _Line) -> None:
    returned: list[tuple[int, Case]] = []
    size = 1

    def next_chunk() -> list[Case]:
        chunk: list[Case] = []
        while returned and len(chunk) < size:
            if returned[0][1].alone:
                return chunk or [heapq.heappop(returned)[1]]
            chunk.append(heapq.heappop(returned)[1])
        line.read(size - len(chunk))
        while line.waiting and len(chunk) < size:
            chunk.append(line.waiting.popleft())
        return chunk

    with closing(crew):
        while line.cases or not line.exhausted:
            line.window = max(_MIN_WINDOW, 2 * size * crew.size)
            if crew.size == 1:  # one job is one core, so nothing is done beside the worker
                line.deliver()
            while crew.has_room and (chunk := next_chunk()):
                crew.submit(chunk)
            line.deliver()
            if crew.size > 1:
                line.read(size)
            if line.can_deliver or not line.cases:
                continue
            with uninterrupted():
                harvest = crew.collect()
                line.record(harvest.finished)
            for case in harvest.returned:
                heapq.heappush(returned, (case.item.number, case))
            if harvest.seconds:
                fitting = int(len(harvest.finished) * crew.pace / harvest.seconds)
                size = max(1, min(fitting, 4 * size, _MAX_CHUNK))
