"""Progress bars, drawn with rich."""

from __future__ import annotations

import sys

from rich.console import Console
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Column, Table

from sokoban.cli.terminal import unfiltered
from sokoban.runtime.progress import Progress, Tracker

_BAR_WIDTH = 16


class Bars:
    """A bar for each running search, and one for the whole run if it has several levels."""

    def __init__(self, noun: str, time_limit: float | None) -> None:
        self._noun = noun
        self._time_limit = time_limit
        self._console = Console(file=unfiltered(sys.stderr))
        self._live: Live | None = None

    def draw(self, tracker: Tracker) -> None:
        if not self._console.is_interactive:
            return
        if self._live is None:
            self._live = Live(
                console=self._console,
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._live.start()
        self._live.update(self._table(tracker), refresh=True)

    def erase(self) -> None:
        # A restarted `Live` would erase the lines printed meanwhile, so each is used once.
        if self._live is not None:
            self._live.stop()
            self._live = None

    def _table(self, tracker: Tracker) -> Table:
        table = Table.grid(*(Column(no_wrap=True) for _ in range(3)), padding=(0, 2))
        # Lines that scroll off the screen could not be erased.
        room = max(self._console.height - 2, 1)
        for number, progress in sorted(tracker.running.copy().items())[:room]:
            bar = ProgressBar(self._time_limit, progress.seconds, width=_BAR_WIDTH)
            table.add_row(f"{self._noun.capitalize()} {number}", bar, describe(progress))
        if tracker.total != 1 or tracker.remark:
            bar = ProgressBar(tracker.total, tracker.done, width=_BAR_WIDTH)
            table.add_row("All", bar, describe_batch(tracker, self._noun))
        return table


def describe_batch(tracker: Tracker, noun: str) -> str:
    """The figures beside the bar of the whole run."""
    total = "" if tracker.total is None else f" of {tracker.total:,}"
    left = tracker.seconds_left()
    estimate = tracker.remark or ("" if left is None else f"about {_duration(left)} left")
    return f"{tracker.done:,}{total} {noun}s  {estimate}".rstrip()


def _duration(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    if hours:
        return f"{hours:,} h {minutes} min"
    return f"{minutes} min {seconds} s" if minutes else f"{seconds} s"


def describe(progress: Progress) -> str:
    """The figures beside a search's bar."""
    rate = progress.nodes / progress.seconds if progress.seconds else 0
    text = f"{progress.seconds:.1f} s  {_short(progress.nodes)} nodes  {_short(rate)}/s"
    for name, length in (("bound", progress.lower_bound), ("best", progress.best)):
        text += "" if length is None else f"  {name} {length:,}"
    return text


def _short(count: float) -> str:
    for size, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if count >= size:
            return f"{count / size:.1f}{suffix}"
    return f"{count:.0f}"
