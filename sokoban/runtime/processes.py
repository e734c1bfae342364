"""Worker processes on this machine.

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
from sokoban.runtime.tasks import BatchError, Case, Harvest, Outcome, Task, crashed
from sokoban.runtime.worker import TICK_SECONDS, Bulletin, Setup

# Ctrl-C reaches every process of the group, but is for the parent, which then ends the workers.
_PROGRAM = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[1:];"
    " from sokoban.runtime.worker import serve; serve()"
)
_MAX_FAILED_STARTS = 3
_ENDED = object()


class Processes:
    """A crew of up to `size` processes, started when needed and replaced when they die."""

    pace = 0.05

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
        return len(self._workers) < self.size or any(not each.cases for each in self._workers)

    def submit(self, chunk: list[Case]) -> None:
        worker = next((each for each in self._workers if not each.cases), None)
        if worker is None:
            worker = _Process(self._inbox)
            self._workers.append(worker)
            worker.send(self._setup)
        worker.cases.extend(chunk)
        worker.since = time.monotonic()
        worker.send(pickle.dumps([case.payload for case in chunk]))

    def collect(self) -> Harvest:
        harvest = Harvest()
        with suppress(queue.Empty):
            self._hear(*self._inbox.get(timeout=TICK_SECONDS), harvest)
            while True:
                self._hear(*self._inbox.get_nowait(), harvest)
        return harvest

    def close(self) -> None:
        for worker in self._workers:
            worker.process.kill()
        while self._workers:
            self._workers.pop().end()

    def _hear(self, worker: _Process, message: object, harvest: Harvest) -> None:
        if isinstance(message, str):
            raise BatchError(f"a worker process cannot start: {message}")
        if message is None:
            worker.ready = True
            self._failed_starts = 0
            return
        shown = worker.cases[0].item.number if worker.cases else 0
        if not isinstance(message, Bulletin):
            self._bury(worker, harvest)
        else:
            for outcome in message.outcomes:
                case = worker.cases.popleft()
                case.outcome = outcome
                harvest.finished.append(case)
            harvest.returned += (worker.cases.pop() for _ in range(message.given_up))
            harvest.seconds += message.seconds
            if worker.cases:
                waited = time.monotonic() - worker.since
                silent = Progress(nodes=0, seconds=waited, lower_bound=None)
                self._running[worker.cases[0].item.number] = message.progress or silent
                if not message.outcomes:
                    return
        self._running.pop(shown, None)

    def _bury(self, worker: _Process, harvest: Harvest) -> None:
        self._workers.remove(worker)
        code = worker.end()
        cases = list(worker.cases)
        if not worker.ready:
            self._failed_starts += 1
            if self._failed_starts >= _MAX_FAILED_STARTS * self.size:
                raise BatchError(f"a worker process cannot start: it {_ending(code)}")
            harvest.returned += cases
        elif len(cases) == 1:
            cases[0].outcome = self._loss(code)
            harvest.finished += cases
        else:  # any of them may be the cause
            for case in cases:
                case.alone = True
            harvest.returned += cases

    def _loss(self, code: int) -> Outcome:
        if -code == getattr(signal, "SIGKILL", None) and out_of_memory_kills() > self._kills:
            self._kills += 1
            return {
                "status": "memory",
                "error": "the system ran out of memory and ended the worker",
            }
        return crashed(f"the worker process {_ending(code)}")


class _Process:
    """One worker, and a thread that waits on its pipe, as only a thread can on Windows."""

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
        self.cases: deque[Case] = deque()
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
