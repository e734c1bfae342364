"""Ctrl-C and requests to terminate, raised only where they lose nothing."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Terminated(KeyboardInterrupt):
    """SIGTERM, by which job schedulers and containers ask a program to stop. It acts as Ctrl-C."""


def _terminate(*_: object) -> None:
    raise Terminated


@contextmanager
def termination_interrupts() -> Iterator[None]:
    """Raise `Terminated` on SIGTERM."""
    with _swapped(signal.SIGTERM, signal.SIG_DFL, _terminate):
        yield


@contextmanager
def uninterrupted(hurry: threading.Event | None = None) -> Iterator[None]:
    """Set `hurry` on an interrupt, and raise it when the block ends. A second is raised at once."""
    held: list[KeyboardInterrupt] = []

    def hold(number: int, _: object) -> None:
        held.append(Terminated() if number == signal.SIGTERM else KeyboardInterrupt())
        if len(held) > 1:
            raise held[-1]
        if hurry is not None:
            hurry.set()

    with (
        _swapped(signal.SIGINT, signal.default_int_handler, hold),
        _swapped(signal.SIGTERM, _terminate, hold),
    ):
        yield
    if held:
        raise held[0]


@contextmanager
def _swapped(number: int, usual: object, handler: Callable[..., None]) -> Iterator[None]:
    """Use the handler for a while, unless the program has put in one of its own."""
    before = signal.getsignal(number)
    if before != usual or threading.current_thread() is not threading.main_thread():
        yield
        return
    try:
        signal.signal(number, handler)
        yield
    finally:
        signal.signal(number, before)
