"""The executor that runs a batch on worker processes of this machine.

They are plain child processes on pipes. The pools of the standard library cannot say which item
killed a worker, and their workers outlive a parent that is killed.
"""

from __future__ import annotations

import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from typing import IO, cast

from sokoban.runtime.machine import memory_share, out_of_memory_kills
from sokoban.runtime.progress import Progress, Tracker
from sokoban.runtime.tasks import BatchError, Collected, Task, TaskResult, WorkItem, crashed
from sokoban.runtime.worker import TICK_SECONDS, Setup, WorkerReport

# Ctrl-C and Ctrl+Break reach every process of the group, but are for the parent, which then ends
# the workers.
_PROGRAM = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN);"
    " signal.signal(getattr(signal, 'SIGBREAK', signal.SIGINT), signal.SIG_IGN);"
    " sys.path[:] = sys.argv[1:]; from sokoban.runtime.worker import serve; serve()"
)
# For each worker. More tries outlast a passing fault, but report a lasting one later.
_MAX_FAILED_STARTS = 3
_ENDED = object()


class ProcessExecutor:
    """Up to `size` worker processes, started when needed and replaced when they die."""

    chunk_seconds = 0.05

    def __init__(
        self,
        task: Task,
        size: int,
        threads: int,
        tracker: Tracker | None,
        memory: float | None = None,
    ) -> None:
        self.size = size
        setup = Setup(task, threads, memory or memory_share(size), tracker is not None)
        self._setup = pickle.dumps(setup)
        self._running = {} if tracker is None else tracker.running
        self._workers: list[_Process] = []
        self._inbox: queue.SimpleQueue[tuple[_Process, object]] = queue.SimpleQueue()
        self._failed_starts = 0
        self._kills = out_of_memory_kills()

    @property
    def has_room(self) -> bool:
        return len(self._workers) < self.size or any(not each.work_items for each in self._workers)

    def submit(self, chunk: list[WorkItem]) -> None:
        worker = next((each for each in self._workers if not each.work_items), None)
        if worker is None:
            worker = _Process(self._inbox)
            self._workers.append(worker)
            worker.send(self._setup)
        worker.work_items.extend(chunk)
        worker.since = time.monotonic()
        worker.send(pickle.dumps([work.payload for work in chunk]))

    def collect(self) -> Collected:
        collected = Collected()
        with suppress(queue.Empty):
            self._receive(*self._inbox.get(timeout=TICK_SECONDS), collected)
            while True:
                self._receive(*self._inbox.get_nowait(), collected)
        return collected

    def close(self) -> None:
        for worker in self._workers:
            worker.process.kill()
        while self._workers:
            self._workers.pop().end()

    def _receive(self, worker: _Process, message: object, collected: Collected) -> None:
        if isinstance(message, str):
            raise BatchError(f"a worker process cannot start: {message}")
        if message is None:
            worker.ready = True
            self._failed_starts = 0
            return
        shown = worker.work_items[0].item.number if worker.work_items else 0
        if not isinstance(message, WorkerReport):
            self._handle_exit(worker, collected)
        else:
            for result in message.results:
                work = worker.work_items.popleft()
                work.result = result
                collected.finished.append(work)
            collected.unfinished += (worker.work_items.pop() for _ in range(message.given_back))
            collected.seconds += message.seconds
            if worker.work_items:
                waited = time.monotonic() - worker.since
                elapsed_only = Progress(nodes=0, seconds=waited, lower_bound=None)
                self._running[worker.work_items[0].item.number] = message.progress or elapsed_only
                if not message.results:
                    return
        self._running.pop(shown, None)

    def _handle_exit(self, worker: _Process, collected: Collected) -> None:
        self._workers.remove(worker)
        code = worker.end()
        work_items = list(worker.work_items)
        if not worker.ready:
            self._failed_starts += 1
            if self._failed_starts >= _MAX_FAILED_STARTS * self.size:
                raise BatchError(f"a worker process cannot start: it {_ending(code)}")
            collected.unfinished += work_items
        elif len(work_items) == 1:
            work_items[0].result = self._death_result(code)
            collected.finished += work_items
        else:  # any of them may have killed it, so each runs again by itself
            for work in work_items:
                work.run_alone = True
            collected.unfinished += work_items

    def _death_result(self, code: int) -> TaskResult:
        if -code == getattr(signal, "SIGKILL", None) and out_of_memory_kills() > self._kills:
            self._kills += 1
            return {
                "status": "memory",
                "error": "the system ran out of memory and ended the worker",
            }
        return crashed(f"the worker process {_ending(code)}")


class _Process:
    """One worker, and a thread that reads its pipe, because Windows cannot poll pipes."""

    def __init__(self, inbox: queue.SimpleQueue[tuple[_Process, object]]) -> None:
        try:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-c", _PROGRAM, *map(str, sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        except OSError as error:
            raise BatchError(f"a worker process cannot start: {error.strerror}") from None
        self.work_items: deque[WorkItem] = deque()
        self.since = 0.0
        self.ready = False
        self._input = cast(IO[bytes], self.process.stdin)
        threading.Thread(target=self._listen, args=(inbox,), daemon=True).start()

    def send(self, data: bytes) -> None:
        with suppress(OSError):  # the listening thread reports its death
            self._input.write(data)
            self._input.flush()

    def end(self) -> int:
        with suppress(OSError):
            self._input.close()
        try:
            return self.process.wait(1)
        except subprocess.TimeoutExpired:
            self.process.kill()
            return self.process.wait()

    def _listen(self, inbox: queue.SimpleQueue[tuple[_Process, object]]) -> None:
        with cast(IO[bytes], self.process.stdout) as output, suppress(Exception):
            while True:
                inbox.put((self, pickle.load(output)))
        inbox.put((self, _ENDED))


def _ending(code: int) -> str:
    with suppress(ValueError):
        return f"was killed by {signal.Signals(-code).name}"
    return f"ended with exit status {code}"
