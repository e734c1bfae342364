"""The executor that runs a batch on Dask workers.

Each Dask thread passes its chunks to a worker process of ours. So a crash costs one item and not
the Dask worker, the threads share no interpreter lock, and a cancelled search can be ended.
"""

from __future__ import annotations

import logging
import pickle
import queue
import re
import threading
import time
from contextlib import suppress
from typing import Any, NamedTuple

from sokoban.runtime.machine import default_memory_bytes
from sokoban.runtime.processes import ProcessExecutor
from sokoban.runtime.progress import Tracker
from sokoban.runtime.tasks import BatchError, Collected, Task, TaskResult, WorkItem, crashed

# Waiting longer forgives a slow network, but reports a wrong address later.
_CONNECT_SECONDS = 10
# Counting threads more often finds new workers sooner, but loads the scheduler.
_RECOUNT_SECONDS = 1.0
# After this long a chunk returns what it has. Less loses less to a kill, but takes more messages.
_MAX_CHUNK_SECONDS = 2.0
# Keeping an idle process longer saves starting another, but holds its memory.
_IDLE_SECONDS = 2.0


class DaskExecutor:
    """Keeps every thread of the cluster supplied, as workers come and go."""

    chunk_seconds = 0.25

    def __init__(self, address: str, task: Task, tracker: Tracker) -> None:
        if not re.search(r":[0-9]+/?$", address):
            raise BatchError(f"{address!r} is no scheduler's address; write tcp://HOST:PORT")
        try:
            from distributed import Client
        except ImportError:
            raise BatchError("--cluster needs Dask: pip install distributed") from None
        # Its failures reach the user as our errors, not as logged tracebacks.
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        self._address = address
        self._task = pickle.dumps(task)
        self._tracker = tracker
        self._chunks: dict[Any, list[WorkItem]] = {}
        self._done: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._counted = 0.0
        self.size = 2
        try:
            self._client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            raise BatchError(f"cannot reach a Dask scheduler at {address}: {error}") from None

    @property
    def has_room(self) -> bool:
        return len(self._chunks) < self.size

    def submit(self, chunk: list[WorkItem]) -> None:
        payloads = pickle.dumps([work.payload for work in chunk])
        try:
            future = self._client.submit(run_chunk, self._task, payloads, pure=False)
        except Exception as error:
            raise self._failure(error) from None
        self._chunks[future] = chunk
        future.add_done_callback(self._done.put)

    def collect(self) -> Collected:
        collected = Collected()
        # Counting fails if the scheduler is lost, so results that have arrived are taken first.
        if self._done.empty():
            self._count_threads()
        with suppress(queue.Empty):
            self._gather(self._done.get(timeout=0.1), collected)
        return collected

    def close(self) -> None:
        """The scheduler cancels the tasks of a client that has gone."""
        with suppress(Exception):
            self._client.close(timeout=2)

    def _gather(self, future: Any, collected: Collected) -> None:
        from distributed import KilledWorker

        chunk = self._chunks.pop(future)
        try:
            results, collected.seconds = future.result()
        except KilledWorker:
            lost = crashed("several of the cluster's workers died while they had it")
            results = [lost] if len(chunk) == 1 else []
        except Exception as error:
            raise self._failure(error) from None
        for work, result in zip(chunk, results, strict=False):
            work.result = result
        collected.finished, collected.unfinished = chunk[: len(results)], chunk[len(results) :]
        if collected.unfinished:
            collected.unfinished[0].run_alone = True

    def _count_threads(self) -> None:
        if time.monotonic() - self._counted < _RECOUNT_SECONDS:
            return
        try:
            if self._client.status != "running":
                raise ConnectionError
            threads = sum(self._client.nthreads().values())
        except Exception as error:
            raise self._failure(error) from None
        self._counted = time.monotonic()
        self._tracker.remark = "" if threads else "waiting for the cluster to have workers"
        self.size = max(2, 2 * threads)  # for each thread, one chunk running and one queued

    def _failure(self, error: Exception) -> BatchError:
        if self._client.status != "running" or isinstance(error, OSError):
            return BatchError(f"lost the Dask scheduler at {self._address}")
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        return BatchError(
            f"the cluster at {self._address} cannot run the work: {cause}"
            " (the scheduler and every worker need the same release of sokoban)"
        )


class _Index(NamedTuple):
    number: int


def run_chunk(task: bytes, payloads: bytes) -> tuple[list[TaskResult], float]:
    """On a Dask worker: the results of the first payloads, and the time that they took."""
    from distributed import get_worker

    worker: Any = get_worker()
    state = worker.state.tasks.get(worker.get_current_task())
    work_items = [
        WorkItem(_Index(index), each, None) for index, each in enumerate(pickle.loads(payloads))
    ]
    waiting = list(work_items)
    executor = _IDLE.take(task) or ProcessExecutor(
        pickle.loads(task), 1, 1, None, _memory_share(worker)
    )
    seconds = 0.0
    try:
        while waiting or not executor.has_room:
            if getattr(state, "state", None) == "cancelled":
                break
            if len(work_items) > 1 and seconds > _MAX_CHUNK_SECONDS:
                break
            if executor.has_room:
                size = 1 if waiting[0].run_alone else len(waiting)
                executor.submit(waiting[:size])
                del waiting[:size]
            collected = executor.collect()
            seconds += collected.seconds
            waiting = sorted([*waiting, *collected.unfinished], key=lambda work: work.item)
    except BaseException:
        executor.close()
        raise
    if executor.has_room:
        _IDLE.keep(task, executor)
    else:
        executor.close()
    return [work.result for work in work_items if work.result is not None], seconds


def _memory_share(worker: Any) -> float:
    """Half of the Dask worker's memory, shared among its threads."""
    half = min(default_memory_bytes(), (worker.memory_manager.memory_limit or 2**62) // 2)
    return half / 2**20 / worker.state.nthreads


class _IdleExecutors:
    """Keeps processes for the next chunk, and ends them when none comes."""

    def __init__(self) -> None:
        self._executors: dict[ProcessExecutor, tuple[bytes, threading.Timer]] = {}
        self._lock = threading.Lock()

    def take(self, task: bytes) -> ProcessExecutor | None:
        with self._lock:
            for executor, (its_task, timer) in self._executors.items():
                if its_task == task:
                    timer.cancel()
                    del self._executors[executor]
                    return executor
        return None

    def keep(self, task: bytes, executor: ProcessExecutor) -> None:
        timer = threading.Timer(_IDLE_SECONDS, self._end, [executor])
        timer.daemon = True
        with self._lock:
            self._executors[executor] = task, timer
        timer.start()

    def _end(self, executor: ProcessExecutor) -> None:
        with self._lock:
            if self._executors.pop(executor, None):
                executor.close()


_IDLE = _IdleExecutors()
