"""Runs one slow action at a time in the background, and applies its result in the event loop."""

from __future__ import annotations

import time
from collections.abc import Callable

from sokoban.errors import SokobanError

from .notice import Notice
from .tasks import Task, Work

Callback = Callable[[], object]
"""What the work returns: a function that applies its result on the window's thread."""

# Quicker work shows no message: lower gives feedback sooner, but makes the message flicker.
_SILENT_SECONDS = 0.15


class TaskRunner:
    def __init__(self, say: Callable[[Notice], None]) -> None:
        self._say = say
        self._task: Task[Callback] | None = None
        self._doing: str | Callable[[], str] = ""
        self._failure = ""
        self._started = 0.0

    @property
    def busy(self) -> bool:
        return self._task is not None

    @property
    def notice(self) -> Notice | None:
        seconds = time.monotonic() - self._started
        if self._task is None or seconds < _SILENT_SECONDS:
            return None
        doing = self._doing if isinstance(self._doing, str) else self._doing()
        return Notice(f"{doing}... {seconds:.0f} s", command="cancel")

    def start(
        self,
        doing: str | Callable[[], str],
        work: Work[Callback],
        failure: str = "That did not work",
    ) -> None:
        """`doing` may be a function, for a message that tells how far the work has come."""
        self.cancel()
        self._doing, self._failure, self._started = doing, failure, time.monotonic()
        self._task = Task(work)

    def cancel(self) -> bool:
        task, self._task = self._task, None
        if task:
            task.cancel()
        return task is not None

    def poll(self) -> None:
        task = self._task
        if task and task.done:
            self._task = None
            if task.value:
                task.value()
            elif task.error:
                self._say(Notice(f"{self._failure}: {cause(task.error)}", "bad"))


def cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}: {error.filename}" if error.filename else error.strerror
    return str(error) if isinstance(error, SokobanError) else repr(error)
