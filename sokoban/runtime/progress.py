"""Reports from a running search, and from a running batch."""

from __future__ import annotations

import time
from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Progress:
    """A snapshot of a running search."""

    nodes: int
    seconds: float
    lower_bound: int | None
    """The best lower bound proved so far."""
    best: int | None = None
    """The length of the best solution so far, by what counts first."""


JUST_STARTED = Progress(nodes=0, seconds=0.0, lower_bound=None)


class Tracker:
    """How far a batch has come. The runner writes to it, and any thread may read."""

    def __init__(self) -> None:
        self.total: int | None = None
        """The number of items, once it is known."""
        self.done = 0
        self.worked = 0
        """Those of `done` that took work, rather than being invalid or in the journal."""
        self.running: dict[int, Progress] = {}
        """The latest report of each item that is taking a while, by its number."""
        self.remark = ""
        """Why nothing is happening."""
        self._started = time.monotonic()

    def seconds_left(self) -> float | None:
        """The time that the rest will take at the pace so far."""
        if self.total is None or not self.worked:
            return None
        return (time.monotonic() - self._started) / self.worked * max(self.total - self.done, 0)
