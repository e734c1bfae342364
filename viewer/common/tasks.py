"""Work on other threads, which the event loop polls and never waits for."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

Value = TypeVar("Value")
Work = Callable[[threading.Event], Value]
"""It is given the event that asks it to stop."""


class Task(Generic[Value]):
    """Starts at once. When it is `done`, it has a `value` or an `error`."""

    def __init__(self, work: Work[Value]) -> None:
        self.value: Value | None = None
        self.error: Exception | None = None
        self._cancel = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    @property
    def done(self) -> bool:
        return not self._thread.is_alive()

    def cancel(self) -> None:
        self._cancel.set()

    def _run(self, work: Work[Value]) -> None:
        try:
            self.value = work(self._cancel)
        except Exception as error:  # the owner shows it; a game must outlive a failed search
            self.error = error


class LatestAnswer(Generic[Value]):
    """Answers a question that keeps changing, with one thread at a time and no queue."""

    def __init__(self) -> None:
        self.value: Value | None = None
        self.question: object = None
        """What `value` answers, which may be out of date."""
        self.error: Exception | None = None
        self._task: Task[Value] | None = None
        self._asked: object = None

    @property
    def busy(self) -> bool:
        return self._task is not None

    def ask(self, question: object, prepare: Callable[[], Work[Value]]) -> None:
        """Call this every frame. `prepare` runs here, so it may read state that changes."""
        self.poll()
        if self._task is None and question != self.question:
            self._asked, self._task = question, Task(prepare())

    def poll(self) -> None:
        if self._task is not None and self._task.done:
            self.value, self.error, self.question = self._task.value, self._task.error, self._asked
            self._task = None

    def answer(self, question: object) -> Value | None:
        return self.value if question == self.question else None

    def abandon_unless(self, question: object) -> None:
        """Stop work on any other question. Its thread is still waited for, but not believed."""
        if self._task is not None and question != self._asked:
            self._task.cancel()
            self._asked = None
