"""Running a Festival 3.1 binary on one core, and timing it fairly.

Festival spends about a second allocating tables when it starts, and its own clock counts whole
seconds. So one process takes all the levels, after a trivial one that absorbs its first-use
costs, and each level is timed from the banner that announces it to the line that says "SOLVED!"
or to the next banner. Its output goes to a pseudo-terminal, where C does not hold lines back.
If it aborts or overruns, that level is lost and a new process takes the rest.
"""

from __future__ import annotations

import contextlib
import math
import os
import re
import subprocess
import tempfile
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from queue import Empty, SimpleQueue

from benchmarks.entrant import Entrant
from benchmarks.process import GRACE_SECONDS, peak_megabytes, pin
from benchmarks.records import Record
from benchmarks.suites import Case
from sokoban.errors import SokobanError
from sokoban.model import Level

_WARM_UP = Level(("#######", "#@    #", "# $ $ #", "# . . #", "#######"))
_START_UP_SECONDS = 60.0
# Festival divides its limit into whole seconds, and aborts when a share rounds to zero.
# A shorter limit is enforced from outside instead.
_SHORTEST_LIMIT = 30
_POLL_SECONDS = 0.2

# Matched against whole lines: "Level 3:" is not a banner.
_BANNER = re.compile(r"Level \d+")
# The first spelling is the original program's, the second that of a fork that writes JSON.
_SOLUTION = re.compile(r'(?:^Solution[^\n]*\n|"solution": ")([lurdLURD]*)', re.MULTILINE)


class FestivalError(SokobanError):
    """The binary does not behave like Festival."""


def run_festival(
    entrant: Entrant, binary: Path, cases: Sequence[Case], cancel: threading.Event
) -> Iterator[Record]:
    waiting = deque(cases)
    while waiting and not cancel.is_set():
        with tempfile.TemporaryDirectory(prefix="festival-") as folder:
            levels = [_WARM_UP, *(case.level for case in waiting)]
            with contextlib.closing(_Process(entrant, binary, Path(folder), levels)) as process:
                status, _, _ = process.next_level(_START_UP_SECONDS, cancel)
                if status != "solved" and not cancel.is_set():
                    raise FestivalError(f"{binary} did not solve a trivial level; is it Festival?")
                while waiting and status not in ("crashed", "timeout"):
                    patience = entrant.time_limit + GRACE_SECONDS
                    status, seconds, solution = process.next_level(patience, cancel)
                    if cancel.is_set():
                        return
                    record = entrant.record(waiting.popleft(), status, seconds, solution)
                    yield replace(record, peak_mb=process.peak_mb)


def board_text(level: Level) -> str:
    """Festival ends a board at a short row or one with no wall, unless dashes fill it."""
    return "\n".join(
        row if "#" in row and len(row) >= 3 else row.ljust(5).replace(" ", "-")
        for row in level.rows
    )


class _Process:
    """One run of the binary, followed level by level."""

    def __init__(
        self, entrant: Entrant, binary: Path, folder: Path, levels: Sequence[Level]
    ) -> None:
        self.peak_mb: float | None = None
        self._solutions = folder / "solutions.sok"
        self._solved = 0
        self._remaining = len(levels)
        self._events: SimpleQueue[tuple[str, float]] = SimpleQueue()
        self._began: float | None = None

        (folder / "levels.sok").write_text("".join(f"{board_text(x)}\n\n" for x in levels))
        limit = str(max(math.ceil(entrant.time_limit), _SHORTEST_LIMIT))
        reading, writing = os.openpty()
        try:
            self._process = subprocess.Popen(
                [binary.resolve(), "levels.sok", "-cores", "1", "-time", limit],
                cwd=folder,
                stdin=subprocess.DEVNULL,  # After an error it waits for a key.
                stdout=writing,
                stderr=writing,
            )
        except OSError as error:
            os.close(reading)
            raise FestivalError(f"cannot run {binary}: {error.strerror}") from None
        finally:
            os.close(writing)
        # On its own thread, so that replaying one solution does not delay the next time stamp.
        threading.Thread(target=self._stamp_output, args=(reading,), daemon=True).start()
        with contextlib.suppress(ProcessLookupError):
            pin(self._process.pid, entrant.cpus)

    def next_level(self, patience: float, cancel: threading.Event) -> tuple[str, float, str | None]:
        """Wait for the next level's status, time and solution."""
        self._remaining -= 1
        began = self._began or time.perf_counter()
        while True:
            self.peak_mb = peak_megabytes(self._process.pid) or self.peak_mb
            try:
                event, moment = self._events.get(timeout=_POLL_SECONDS)
            except Empty:
                elapsed = time.perf_counter() - began
                if cancel.is_set() or elapsed > patience:
                    return "timeout", elapsed, None
                continue
            if event == "solved":
                self._began = None
                return "solved", moment - began, self._next_solution()
            if event == "ended":
                # It exits with 0 after an error too, so only the levels left over tell.
                gave_up = self._remaining == 0 and self._process.wait() == 0
                return "unsolved" if gave_up else "crashed", moment - began, None
            if self._began is not None:
                self._began = moment
                return "unsolved", moment - began, None
            began = self._began = moment

    def close(self) -> None:
        self._process.kill()
        self._process.wait()

    def _next_solution(self) -> str | None:
        found: list[str] = _SOLUTION.findall(self._solutions.read_text(errors="replace"))
        self._solved += 1
        return found[self._solved - 1] if self._solved <= len(found) else None

    def _stamp_output(self, descriptor: int) -> None:
        # Linux ends a pseudo-terminal with an error rather than with end of file.
        with contextlib.suppress(OSError), os.fdopen(descriptor, errors="replace") as output:
            for line in map(str.strip, output):
                if _BANNER.fullmatch(line):
                    self._events.put(("banner", time.perf_counter()))
                elif line.endswith("SOLVED!"):
                    self._events.put(("solved", time.perf_counter()))
        self._events.put(("ended", time.perf_counter()))
