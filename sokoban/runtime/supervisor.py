"""Runs compiled work on threads while the caller's thread watches the clock and Ctrl-C."""

from __future__ import annotations

import _thread
import threading
import time
from collections.abc import Callable, Sequence
from typing import Literal

Ending = Literal["finished", "timeout", "cancelled"]

_TICK_SECONDS = 0.1
_PATROL_SECONDS = 0.02


def supervise(
    workers: Sequence[Callable[[], None]],
    stop: Callable[[], None],
    *,
    deadline: float | None = None,
    cancel: threading.Event | None = None,
    tick: Callable[[], None] | None = None,
) -> Ending:
    """Run the workers until all return, and say why they did.

    `stop` must make them return promptly. It is called at the deadline (a `time.monotonic`
    value), on cancellation and on any exception; no thread outlives this call.
    """
    watch = _Watch(stop, deadline, cancel, tick)
    if _watchman is not None and len(workers) == 1 and _watchman.is_free():
        return _watchman.run(workers[0], watch)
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
            while not busy.acquire(timeout=watch.pause(_TICK_SECONDS)):
                if ending := watch.look():
                    return ending
        return "finished"
    finally:
        stop()
        for busy in started:
            if busy not in ended:
                busy.acquire()
        if failures:
            raise failures[0]


class _Watch:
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

    def look(self) -> Ending | None:
        now = time.monotonic()
        if self._cancel is not None and self._cancel.is_set():
            return "cancelled"
        if self._deadline is not None and now >= self._deadline:
            return "timeout"
        if self._tick is not None and now - self._ticked > 0.9 * _TICK_SECONDS:
            self._ticked = now
            self._tick()
        return None


class _Watchman:
    """Swaps the roles: the work stays on the calling thread, and one lasting thread watches."""

    def __init__(self) -> None:
        self._thread = threading.get_ident()
        self._lock = threading.Lock()
        self._watch: _Watch | None = None
        self._ending: Ending | None = None
        self._failure: Exception | None = None
        threading.Thread(target=self._patrol, daemon=True).start()

    def is_free(self) -> bool:
        return self._watch is None and threading.get_ident() == self._thread

    def run(self, worker: Callable[[], None], watch: _Watch) -> Ending:
        self._ending = self._failure = None
        self._watch = watch
        try:
            worker()
        finally:
            with self._lock:
                self._watch = None
            watch.stop()
        if self._failure is not None:
            raise self._failure
        return self._ending or "finished"

    def _patrol(self) -> None:
        while True:
            with self._lock:
                pause = self._inspect()
            time.sleep(pause)

    def _inspect(self) -> float:
        watch = self._watch
        if watch is None or self._ending or self._failure:
            return _PATROL_SECONDS
        try:
            self._ending = watch.look()
        except Exception as error:
            self._failure = error
        if self._ending or self._failure:
            watch.stop()
        return watch.pause(_PATROL_SECONDS)


_watchman: _Watchman | None = None


def work_on_this_thread() -> None:
    """From now on, spare this thread's calls of `supervise` the start of a thread.

    Ctrl-C no longer ends such a call, and `tick` runs on another thread, so this suits only a
    worker process.
    """
    global _watchman
    _watchman = _Watchman()
