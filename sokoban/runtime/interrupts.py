"""Ctrl-C and requests to terminate, raised only where they lose nothing."""

from __future__ import annotations

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# `timeout` signals a command and then its process group, so one request can arrive twice.
# A SIGTERM this soon after another is ignored. Longer would delay a deliberate second one.
_REPEAT_SECONDS = 1.0
_ignored_until = 0.0
# Ctrl+Break, which only Windows has. It is also how one program there asks another to stop.
_BREAK: int | None = getattr(signal, "SIGBREAK", None)


class Terminated(KeyboardInterrupt):
    """SIGTERM, by which job schedulers and containers ask a program to stop. It acts as Ctrl-C."""


def _terminate(*_: object) -> None:
    global _ignored_until
    if time.monotonic() >= _ignored_until:
        _ignored_until = time.monotonic() + _REPEAT_SECONDS
        raise Terminated


@contextmanager
def termination_interrupts() -> Iterator[None]:
    """Raise `Terminated` on SIGTERM, and treat Ctrl+Break as Ctrl-C."""
    global _ignored_until
    _ignored_until = 0.0
    with (
        _swapped(signal.SIGTERM, signal.SIG_DFL, _terminate),
        _swapped(_BREAK, signal.SIG_DFL, signal.default_int_handler),
    ):
        yield


@contextmanager
def uninterrupted(hurry: threading.Event | None = None) -> Iterator[None]:
    """Set `hurry` on an interrupt, and raise it when the block ends. A second is raised at once."""
    held: list[KeyboardInterrupt] = []

    def hold(number: int, _: object) -> None:
        try:
            if number != signal.SIGTERM:
                raise KeyboardInterrupt
            _terminate()
        except KeyboardInterrupt as interrupt:
            if held:
                raise
            held.append(interrupt)
            if hurry is not None:
                hurry.set()

    with (
        _swapped(signal.SIGINT, signal.default_int_handler, hold),
        _swapped(_BREAK, signal.default_int_handler, hold),
        _swapped(signal.SIGTERM, _terminate, hold),
    ):
        yield
    if held:
        raise held[0]


@contextmanager
def _swapped(number: int | None, usual: object, handler: Callable[..., None]) -> Iterator[None]:
    """Use the handler for a while, unless the program has put in one of its own."""
    on_main_thread = threading.current_thread() is threading.main_thread()
    if number is None or not on_main_thread or (before := signal.getsignal(number)) != usual:
        yield
        return
    try:
        signal.signal(number, handler)
        yield
    finally:
        signal.signal(number, before)
