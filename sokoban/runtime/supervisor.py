"""Runs compiled work on threads while the caller's thread watches the clock and Ctrl-C."""

from __future__ import annotations

import _thread
import threading
import time
from collections.abc import Callable, Sequence
from typing import Literal

StopReason = Literal["finished", "timeout", "cancelled"]

# Shorter times notice a reason to stop sooner, but wake the watching thread more often.
_TICK_SECONDS = 0.1
_POLL_SECONDS = 0.02


def supervise(
    workers: Sequence[Callable[[], None]],
    stop: Callable[[], None],
    *,
    deadline: float | None = None,
    cancel: threading.Event | None = None,
    tick: Callable[[], None] | None = None,
) -> StopReason:
    """Run the workers until all return, and say why they did.

    `stop` must make them return promptly. It is called at the deadline (a `time.monotonic`
    value), on cancellation and on any exception; no thread outlives this call.
    """
    conditions = _StopConditions(stop, deadline, cancel, tick)
    if _watchdog is not None and len(workers) == 1 and _watchdog.is_free():
        return _watchdog.run(workers[0], conditions)
    failures: list[BaseException] = []
    # Bare threads and locks: a `Thread` and its events cost as much as a small search.
    started: list[_thread.LockType] = []
    ended: set[_thread.LockType] = set()

    def guarded(worker: Callable[[], None], busy: _thread.LockType) -> None:
        try:
            worker()
        except BaseException as error:
            failures.append(error)
            stop()
        finally:
            ended.add(busy)
            busy.release()

    try:
        for worker in workers:
            busy = _thread.allocate_lock()
            busy.acquire()
            _thread.start_new_thread(guarded, (worker, busy))
            started.append(busy)
        for busy in started:
            while not busy.acquire(timeout=conditions.pause(_TICK_SECONDS)):
                if reason := conditions.check():
                    return reason
        return "finished"
    finally:
        stop()
        for busy in started:
            if busy not in ended:
                busy.acquire()
        if failures:
            raise failures[0]


class _StopConditions:
    """The reasons to end one call early."""

    def __init__(
        self,
        stop: Callable[[], None],
        deadline: float | None,
        cancel: threading.Event | None,
        tick: Callable[[], None] | None,
    ) -> None:
        self.stop = stop
        self._deadline = deadline
        self._cancel = cancel
        self._tick = tick
        self._ticked = time.monotonic()

    def pause(self, longest: float) -> float:
        if self._deadline is None:
            return longest
        return min(longest, max(0.0, self._deadline - time.monotonic()))

    def check(self) -> StopReason | None:
        now = time.monotonic()
        if self._cancel is not None and self._cancel.is_set():
            return "cancelled"
        if self._deadline is not None and now >= self._deadline:
            return "timeout"
        if self._tick is not None and now - self._ticked > 0.9 * _TICK_SECONDS:
            self._ticked = now
            self._tick()
        return None


class _Watchdog:
    """One lasting thread that checks the limits, so that work can stay on the calling thread."""

    def __init__(self) -> None:
        self._thread = threading.get_ident()
        self._lock = threading.Lock()
        self._conditions: _StopConditions | None = None
        self._reason: StopReason | None = None
        self._failure: Exception | None = None
        threading.Thread(target=self._poll_forever, daemon=True).start()

    def is_free(self) -> bool:
        return self._conditions is None and threading.get_ident() == self._thread

    def run(self, worker: Callable[[], None], conditions: _StopConditions) -> StopReason:
        self._reason = self._failure = None
        self._conditions = conditions
        try:
            worker()
        finally:
            with self._lock:
                self._conditions = None
            conditions.stop()
        if self._failure is not None:
            raise self._failure
        return self._reason or "finished"

    def _poll_forever(self) -> None:
        while True:
            with self._lock:
                pause = self._poll()
            time.sleep(pause)

    def _poll(self) -> float:
        conditions = self._conditions
        if conditions is None or self._reason or self._failure:
            return _POLL_SECONDS
        try:
            self._reason = conditions.check()
        except Exception as error:
            self._failure = error
        if self._reason or self._failure:
            conditions.stop()
        return conditions.pause(_POLL_SECONDS)


_watchdog: _Watchdog | None = None


def work_on_this_thread() -> None:
    """Make this thread's later calls of `supervise` run their work here, which is quicker.

    Ctrl-C no longer ends such a call, and `tick` runs on another thread, so this suits only a
    worker process.
    """
    global _watchdog
    _watchdog = _Watchdog()
