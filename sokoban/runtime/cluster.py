"""A crew of Dask workers.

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
from sokoban.runtime.processes import Processes
from sokoban.runtime.progress import Tracker
from sokoban.runtime.tasks import BatchError, Case, Harvest, Outcome, Task, crashed

_CONNECT_SECONDS = 10
_CENSUS_SECONDS = 1.0
# After this long a chunk is broken up, so that its outcomes are safe and its rest is shared out.
_PATIENCE_SECONDS = 2.0
_IDLE_SECONDS = 2.0


class Cluster:
    """Keeps every thread of the cluster supplied, as workers come and go."""

    pace = 0.25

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
        self._chunks: dict[Any, list[Case]] = {}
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

    def submit(self, chunk: list[Case]) -> None:
        payloads = pickle.dumps([case.payload for case in chunk])
        try:
            future = self._client.submit(run_chunk, self._task, payloads, pure=False)
        except Exception as error:
            raise self._failure(error) from None
        self._chunks[future] = chunk
        future.add_done_callback(self._done.put)

    def collect(self) -> Harvest:
        harvest = Harvest()
        if self._done.empty():  # otherwise a lost scheduler would cost results that are in hand
            self._count_threads()
        with suppress(queue.Empty):
            self._gather(self._done.get(timeout=0.1), harvest)
        return harvest

    def close(self) -> None:
        """The scheduler cancels the tasks of a client that has gone."""
        with suppress(Exception):
            self._client.close(timeout=2)

    def _gather(self, future: Any, harvest: Harvest) -> None:
        from distributed import KilledWorker

        chunk = self._chunks.pop(future)
        try:
            outcomes, harvest.seconds = future.result()
        except KilledWorker:
            lost = crashed("several of the cluster's workers died while they had it")
            outcomes = [lost] if len(chunk) == 1 else []
        except Exception as error:
            raise self._failure(error) from None
        for case, outcome in zip(chunk, outcomes, strict=False):
            case.outcome = outcome
        harvest.finished, harvest.returned = chunk[: len(outcomes)], chunk[len(outcomes) :]
        if harvest.returned:
            harvest.returned[0].alone = True

    def _count_threads(self) -> None:
        if time.monotonic() - self._counted < _CENSUS_SECONDS:
            return
        try:
            if self._client.status != "running":
                raise ConnectionError
            threads = sum(self._client.nthreads().values())
        except Exception as error:
            raise self._failure(error) from None
        self._counted = time.monotonic()
        self._tracker.remark = "" if threads else "waiting for the cluster to have workers"
        self.size = max(2, 2 * threads)  # one chunk at work and one on its way

    def _failure(self, error: Exception) -> BatchError:
        if self._client.status != "running" or isinstance(error, OSError):
            return BatchError(f"lost the Dask scheduler at {self._address}")
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        return BatchError(
            f"the cluster at {self._address} cannot run the work: {cause}"
            " (the scheduler and every worker need the same release of sokoban)"
        )


class _Place(NamedTuple):
    number: int


def run_chunk(task: bytes, payloads: bytes) -> tuple[list[Outcome], float]:
    """On a Dask worker: the outcomes of the first payloads, and the time that they took."""
    from distributed import get_worker

    worker: Any = get_worker()
    state = worker.state.tasks.get(worker.get_current_task())
    cases = [Case(_Place(index), each, None) for index, each in enumerate(pickle.loads(payloads))]
    waiting = list(cases)
    crew = _IDLE.take(task) or Processes(pickle.loads(task), 1, 1, None, _memory_share(worker))
    seconds = 0.0
    try:
        while waiting or not crew.has_room:
            if getattr(state, "state", None) == "cancelled":
                break
            if len(cases) > 1 and seconds > _PATIENCE_SECONDS:
                break
            if crew.has_room:
                size = 1 if waiting[0].alone else len(waiting)
                crew.submit(waiting[:size])
                del waiting[:size]
            harvest = crew.collect()
            seconds += harvest.seconds
            waiting = sorted([*waiting, *harvest.returned], key=lambda case: case.item)
    except BaseException:
        crew.close()
        raise
    if crew.has_room:
        _IDLE.keep(task, crew)
    else:
        crew.close()
    return [case.outcome for case in cases if case.outcome is not None], seconds


def _memory_share(worker: Any) -> float:
    """Half of the Dask worker's memory, shared among its threads."""
    half = min(default_memory_bytes(), (worker.memory_manager.memory_limit or 2**62) // 2)
    return half / 2**20 / worker.state.nthreads


class _IdleCrews:
    """Keeps processes for the next chunk, and ends them when none comes."""

    def __init__(self) -> None:
        self._crews: dict[Processes, tuple[bytes, threading.Timer]] = {}
        self._lock = threading.Lock()

    def take(self, task: bytes) -> Processes | None:
        with self._lock:
            for crew, (its_task, timer) in self._crews.items():
                if its_task == task:
                    timer.cancel()
                    del self._crews[crew]
                    return crew
        return None

    def keep(self, task: bytes, crew: Processes) -> None:
        timer = threading.Timer(_IDLE_SECONDS, self._end, [crew])
        timer.daemon = True
        with self._lock:
            self._crews[crew] = task, timer
        timer.start()

    def _end(self, crew: Processes) -> None:
        with self._lock:
            if self._crews.pop(crew, None):
                crew.close()


_IDLE = _IdleCrews()
