"""Runs a task over a stream of items, on many cores or a cluster, and reports in input order."""

from __future__ import annotations

import heapq
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, nullcontext
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from sokoban.runtime.interrupts import uninterrupted
from sokoban.runtime.machine import memory_share
from sokoban.runtime.progress import JUST_STARTED, Progress, Tracker
from sokoban.runtime.tasks import (
    PARSED,
    Executor,
    Numbered,
    Task,
    TaskContext,
    TaskResult,
    Unparsed,
    WorkItem,
    attempt,
    parse_and_run,
)

if TYPE_CHECKING:
    from sokoban.runtime.journal import Journal

Item = TypeVar("Item", bound=Numbered)

# Items in a chunk, or delivered at once. More saves overhead, but a crash repeats more work.
_MAX_CHUNK = 1000
# How far the workers may run ahead of the oldest unfinished item. This bounds the memory.
_MIN_WINDOW = 20_000
# In the calling process, results that come faster than this are delivered in groups.
# A longer time saves writes, but delays the output.
_GROUPING_SECONDS = 0.002


def run_batch(
    items: Iterable[Item],
    task: Task,
    deliver: Callable[[list[tuple[Item, TaskResult]]], None],
    *,
    payload: Callable[[Item], object],
    parse: Callable[[Item], Item] | None = None,
    jobs: int = 1,
    isolate: bool = False,
    anytime: bool = False,
    cluster: str | None = None,
    journal: Journal | None = None,
    tracker: Tracker | None = None,
) -> None:
    """Call `task(payload(item), context)` for each item, and deliver the results in input order.

    An item whose payload is None gets the status "invalid". One whose task raises, or kills
    its process, gets "crashed" or "memory" and an "error". On Ctrl-C, results that were waiting
    for earlier items are delivered. An error in reading is raised after the items before it.

    Args:
        items: Read only as needed. Their numbers must increase.
        task: Runs in worker processes, so it and the payloads must pickle.
        deliver: Gets items and their results, a group at a time, on the calling thread.
        payload: What the task needs of an item.
        parse: Completes an item that was only cut from the input. Several workers call it for
            themselves, so it, `payload` and the items must pickle.
        jobs: Cores in all. Fewer items than that share them as threads.
        isolate: Use a worker process even for one job, unless there is only one item.
        anytime: In the calling process, Ctrl-C sets `context.cancel` and waits for the result,
            which is delivered but not journalled.
        cluster: The address of a Dask scheduler, whose workers then do everything.
        journal: Answers the items that it knows, and records the others as they finish.
        tracker: Kept up to date, for a progress display.
    """
    backlog = _Backlog(iter(items), parse, payload, deliver, journal, tracker or Tracker())
    try:
        # Enough is read to know how many workers have something to do.
        while backlog.read(max(jobs, 2)):
            backlog.deliver()
        workers = max(1, min(jobs, len(backlog.waiting)))
        threads = jobs // workers
        # To look an item up in a journal, this process has to parse it anyway.
        if parse and (workers > 1 or cluster) and (journal is None or journal.is_new):
            task = partial(parse_and_run, parse, payload, task)
            backlog.workers_parse = True
        if not backlog.waiting:
            pass
        elif cluster is not None:
            from sokoban.runtime.cluster import DaskExecutor

            _run_on(DaskExecutor(cluster, task, backlog.tracker), backlog)
        elif backlog.count == 1 or (workers == 1 and not isolate):
            _run_here(task, threads, backlog, watched=tracker is not None, anytime=anytime)
        else:
            from sokoban.runtime.processes import ProcessExecutor

            _run_on(ProcessExecutor(task, workers, threads, tracker), backlog)
        backlog.deliver()
    except KeyboardInterrupt:
        backlog.deliver_all_finished()
        raise
    if backlog.failure is not None:
        raise backlog.failure


class _Backlog:
    """The work items that have been read and not yet delivered, in input order."""

    def __init__(
        self,
        items: Iterator[Any],
        parse: Callable[[Any], Any] | None,
        payload: Callable[[Any], object],
        deliver: Callable[[list[tuple[Any, TaskResult]]], None],
        journal: Journal | None,
        tracker: Tracker,
    ) -> None:
        self._items = items
        self._parse = parse or (lambda item: item)
        self.workers_parse = False
        self._payload = payload
        self._deliver = deliver
        self._journal = journal
        self.tracker = tracker
        self.window = _MIN_WINDOW
        self.work_items: deque[WorkItem] = deque()
        self.waiting: deque[WorkItem] = deque()
        """Those that have never been handed out."""
        self.count = 0
        self.exhausted = False
        self.failure: Exception | None = None

    def read(self, wanted: int) -> bool:
        """Read until that many items wait. True if it paused first, to let some be delivered."""
        answered = 0
        while (
            len(self.waiting) < wanted and not self.exhausted and len(self.work_items) < self.window
        ):
            if answered == _MAX_CHUNK:
                return True
            try:
                item = next(self._items)
                item = item if self.workers_parse else self._parse(item)
            except Exception as error:
                self.failure = None if isinstance(error, StopIteration) else error
                self.exhausted = True
                self.tracker.total = self.count
                break
            self.count += 1
            payload = Unparsed(item) if self.workers_parse else self._payload(item)
            work = WorkItem(item, payload, None)
            if work.payload is None:
                work.result = {"status": "invalid"}
            elif self._journal is not None:
                work.result = self._journal.recall(item.number, work.payload)
            self.work_items.append(work)
            if work.result is None:
                self.waiting.append(work)
            else:
                answered += 1
                self.tracker.done += 1
        return False

    @property
    def can_deliver(self) -> bool:
        return bool(self.work_items) and self.work_items[0].result is not None

    def record(self, finished: list[WorkItem]) -> None:
        self.tracker.done += len(finished)
        self.tracker.worked += len(finished)
        if self._journal is not None:
            self._journal.record([self._parsed(work) for work in finished])

    def _parsed(self, work: WorkItem) -> WorkItem:
        """Take the item that the worker has parsed. One that failed has returned none."""
        if isinstance(work.payload, Unparsed) and work.result is not None:
            work.item = work.result.pop(PARSED, None) or self._parse(work.payload.item)
            work.payload = self._payload(work.item)
        return work

    def deliver(self) -> None:
        while self.can_deliver:
            with uninterrupted():
                group: list[tuple[Any, TaskResult]] = []
                while self.can_deliver and len(group) < _MAX_CHUNK:
                    work = self._parsed(self.work_items.popleft())
                    group.append((work.item, work.result or {}))
                self._deliver(group)

    def deliver_all_finished(self) -> None:
        self.work_items = deque(work for work in self.work_items if work.result is not None)
        self.deliver()


def _run_here(task: Task, threads: int, backlog: _Backlog, *, watched: bool, anytime: bool) -> None:
    running = backlog.tracker.running
    number = 0

    def report(progress: Progress) -> None:
        running[number] = progress

    context = TaskContext(
        threads=threads, memory=memory_share(1), progress=report if watched else None
    )
    finished: list[WorkItem] = []
    due = 0.0
    try:
        while backlog.waiting or not backlog.exhausted:
            if not backlog.waiting:
                backlog.read(1)
            if backlog.waiting:
                work = backlog.waiting.popleft()
                number = work.item.number
                running[number] = JUST_STARTED
                with uninterrupted(context.cancel) if anytime else nullcontext():
                    work.result = attempt(task, work.payload, context)
                del running[number]
                finished.append(work)
            if time.monotonic() >= due:
                group, finished = finished, []
                backlog.record(group)
                backlog.deliver()
                due = time.monotonic() + _GROUPING_SECONDS
    finally:
        backlog.record(finished)


def _run_on(executor: Executor, backlog: _Backlog) -> None:
    unfinished: list[tuple[int, WorkItem]] = []
    size = 1

    def next_chunk() -> list[WorkItem]:
        chunk: list[WorkItem] = []
        while unfinished and len(chunk) < size:
            if unfinished[0][1].run_alone:
                return chunk or [heapq.heappop(unfinished)[1]]
            chunk.append(heapq.heappop(unfinished)[1])
        backlog.read(size - len(chunk))
        while backlog.waiting and len(chunk) < size:
            chunk.append(backlog.waiting.popleft())
        return chunk

    with closing(executor):
        while backlog.work_items or not backlog.exhausted:
            backlog.window = max(_MIN_WINDOW, 2 * size * executor.size)
            if executor.size == 1:  # with one job, work here must not overlap the worker's
                backlog.deliver()
            while executor.has_room and (chunk := next_chunk()):
                executor.submit(chunk)
            backlog.deliver()
            if executor.size > 1:
                backlog.read(size)
            if backlog.can_deliver or not backlog.work_items:
                continue
            with uninterrupted():
                collected = executor.collect()
                backlog.record(collected.finished)
            for work in collected.unfinished:
                heapq.heappush(unfinished, (work.item.number, work))
            if collected.seconds:
                # Chunks grow at most fourfold, because a few quick items say little of the rest.
                fitting = int(len(collected.finished) * executor.chunk_seconds / collected.seconds)
                size = max(1, min(fitting, 4 * size, _MAX_CHUNK))
