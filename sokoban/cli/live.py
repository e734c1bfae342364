"""The progress display on a terminal's standard error."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Self

from sokoban.errors import SokobanError
from sokoban.runtime.progress import Tracker

if TYPE_CHECKING:
    from sokoban.cli.bars import Bars

# A run that ends sooner than this shows no bars, and never pays for importing rich.
_DELAY = 0.25
# Drawing more often looks smoother, but takes time from the search.
_INTERVAL = 0.1


class LiveProgress:
    """Draws a batch's tracker from a thread of its own. Without a terminal there is no tracker.

    `count` gives the number of items. It may be slow, so it too has a thread.
    """

    def __init__(
        self, noun: str, time_limit: float | None, count: Callable[[], int | None] | None
    ) -> None:
        self.tracker = Tracker() if sys.stderr is not None and sys.stderr.isatty() else None
        self._noun = noun
        self._time_limit = time_limit
        self._count = count
        self._bars: Bars | None = None
        self._screen = threading.Lock()
        self._closed = threading.Event()

    def __enter__(self) -> Self:
        if self.tracker is not None:
            for target in (self._draw_until_closed, self._find_total):
                threading.Thread(target=target, args=(self.tracker,), daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        with self._screen:
            self._closed.set()
            self._erase()

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """Take the bars off the screen while something else is printed there."""
        with self._screen:
            self._erase()
            yield

    def _erase(self) -> None:
        if self._bars is not None:
            self._bars.erase()

    def _find_total(self, tracker: Tracker) -> None:
        if self._closed.wait(_DELAY) or self._count is None or tracker.total is not None:
            return
        with suppress(SokobanError):  # the batch reports it on reaching that place
            total = self._count()
            tracker.total = tracker.total or total

    def _draw_until_closed(self, tracker: Tracker) -> None:
        if self._closed.wait(_DELAY):
            return
        from sokoban.cli.bars import Bars

        self._bars = Bars(self._noun, self._time_limit)
        while True:
            with self._screen:
                if self._closed.is_set():
                    return
                self._bars.draw(tracker)
            self._closed.wait(_INTERVAL)
