"""The program of a worker process. It reads chunks from standard input and answers on output."""

from __future__ import annotations

import os
import pickle
import queue
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from typing import BinaryIO, NamedTuple

from sokoban.runtime.progress import Progress
from sokoban.runtime.supervisor import work_on_this_thread
from sokoban.runtime.tasks import Task, TaskContext, TaskResult, attempt, describe_failure

# The time between reports. Less loses less to a kill, but takes more messages.
TICK_SECONDS = 0.1


class Setup(NamedTuple):
    """The first message to a worker. It answers None, or why it cannot start."""

    task: Task
    threads: int
    memory: float
    watched: bool


class WorkerReport(NamedTuple):
    """What a worker has done of its chunk since its last report."""

    results: list[TaskResult]
    """Those of the next payloads, from the front."""
    given_back: int
    """How many payloads at the back it will not do, because the chunk is taking long."""
    seconds: float
    progress: Progress | None


def serve() -> None:
    """Work until standard input ends, as it does however the parent dies."""
    output = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a stray print must not reach the pipe
    # On Windows a library such as NumPy's inspects standard input as it loads, and would wait for
    # ever behind the thread that is reading there.
    requests = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    _raise_oom_score()
    try:
        setup = pickle.load(requests)
    except Exception as error:
        _send(output, describe_failure(error))
        return
    _send(output, None)
    work_on_this_thread()
    try:
        _Worker(setup, requests, output).work()
    finally:
        os._exit(1)


def _raise_oom_score() -> None:
    """When Linux runs out of memory it should end a worker, not the process with the results."""
    with suppress(OSError), open("/proc/self/oom_score_adj", "w") as score:  # noqa: PTH123
        score.write("500")


def _send(output: BinaryIO, message: object) -> None:
    output.write(pickle.dumps(message))
    output.flush()


class _Worker:
    def __init__(self, setup: Setup, requests: BinaryIO, output: BinaryIO) -> None:
        self._task = setup.task
        report = self._store_progress if setup.watched else None
        self._context = TaskContext(threads=setup.threads, memory=setup.memory, progress=report)
        self._requests = requests
        self._output = output
        self._chunks: queue.SimpleQueue[list[object]] = queue.SimpleQueue()
        # The ticking thread takes from both of these, which a deque allows without a lock.
        self._payloads: deque[object] = deque()
        self._results: deque[TaskResult] = deque()
        self._sending = threading.Lock()
        self._busy_since: float | None = None
        """When the chunk came, or its last report was sent."""
        self._progress: Progress | None = None

    def work(self) -> None:
        for target in (self._listen, self._tick):
            threading.Thread(target=target, daemon=True).start()
        while True:
            chunk = self._chunks.get()
            with self._sending:
                self._payloads.extend(chunk)
                self._busy_since = time.perf_counter()
            with suppress(IndexError):
                while True:
                    self._results.append(
                        attempt(self._task, self._payloads.popleft(), self._context)
                    )
                    self._progress = None
            with self._sending:
                self._report()
                self._busy_since = None

    def _store_progress(self, progress: Progress) -> None:
        # A subclass may hold much more, which would have to be pickled.
        self._progress = Progress(
            nodes=progress.nodes,
            seconds=progress.seconds,
            lower_bound=progress.lower_bound,
            best=progress.best,
        )

    def _listen(self) -> None:
        try:
            while True:
                self._chunks.put(pickle.load(self._requests))
        finally:
            os._exit(0)

    def _tick(self) -> None:
        """During a slow payload, send the results before it and give back the payloads after it."""
        try:
            while True:
                time.sleep(TICK_SECONDS)
                with self._sending:
                    since = self._busy_since
                    if since is not None and time.perf_counter() - since > 0.9 * TICK_SECONDS:
                        self._report()
        finally:
            os._exit(1)

    def _report(self) -> None:
        given_back = 0
        with suppress(IndexError):
            while True:
                self._payloads.pop()
                given_back += 1
        results = [self._results.popleft() for _ in range(len(self._results))]
        now = time.perf_counter()
        seconds = now - (self._busy_since or now)
        self._busy_since = now
        _send(self._output, WorkerReport(results, given_back, seconds, self._progress))
