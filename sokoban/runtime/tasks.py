"""What a batch runs: a task, called once for each payload, in whichever process."""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from sokoban.errors import SokobanError
from sokoban.runtime.progress import Progress

Outcome = dict[str, Any]
"""JSON values, with a `status`. The runner's own outcomes have only that and an `error`."""


class BatchError(SokobanError):
    """A batch cannot go on: its journal, its cluster or its workers are unusable."""


class Numbered(Protocol):
    @property
    def number(self) -> int: ...


@dataclass(frozen=True, kw_only=True)
class Turn:
    """The share of the machine that one call of a task may use."""

    threads: int
    memory: float
    """Megabytes, for a task that was given no limit of its own."""
    progress: Callable[[Progress], None] | None = None
    """Where to report, if anyone is watching."""
    cancel: threading.Event = field(default_factory=threading.Event)
    """Set only for an anytime task. Otherwise Ctrl-C raises, and a worker process is killed."""


Task = Callable[[Any, Turn], Outcome]
"""Must pickle, as a module's function or a `functools.partial` of one does."""


@dataclass(frozen=True, kw_only=True)
class Question:
    """What a journal must know to tell whether a stored outcome answers a payload."""

    options: Mapping[str, object]
    """The command, and every option that decides the answer, as JSON values."""
    identify: Callable[[Any], str]
    """A payload's content, without titles or anything else that leaves the answer alone."""
    limits: Mapping[str, float | None] = field(default_factory=dict)
    """The limit behind each status such as "timeout". A larger one, or None, tries again."""
    accept: Callable[[Any, Outcome], bool] = lambda payload, outcome: True
    """Checks a stored outcome. One that fails is worked out again."""


class Case:
    """An item on its way through a batch."""

    __slots__ = ("alone", "item", "outcome", "payload")

    def __init__(self, item: Any, payload: object, outcome: Outcome | None) -> None:
        self.item = item
        self.payload = payload
        self.outcome = outcome
        self.alone = False
        """Whether it needs a chunk to itself, as a suspect after a crash does."""


@dataclass
class Harvest:
    """News from the workers."""

    finished: list[Case] = field(default_factory=list)
    returned: list[Case] = field(default_factory=list)
    """Cases to hand out again."""
    seconds: float = 0.0
    """The time that the workers spent."""


class Crew(Protocol):
    """Workers that take chunks of cases."""

    pace: float
    """The seconds of work that make a chunk worth sending."""

    @property
    def size(self) -> int: ...

    @property
    def has_room(self) -> bool: ...

    def submit(self, chunk: list[Case]) -> None: ...

    def collect(self) -> Harvest:
        """Wait briefly for news."""

    def close(self) -> None: ...


def attempt(task: Task, payload: object, turn: Turn) -> Outcome:
    """Call the task. Its failure costs this payload only."""
    try:
        return task(payload, turn)
    except MemoryError:
        return {"status": "memory", "error": "the machine ran out of memory"}
    except Exception as error:
        return crashed(describe_failure(error))


def crashed(cause: str) -> Outcome:
    return {"status": "crashed", "error": cause}


def describe_failure(error: BaseException) -> str:
    """The error and where it was raised, on one line."""
    place = ""
    trace = error.__traceback__
    while trace is not None:
        place = f" ({Path(trace.tb_frame.f_code.co_filename).name}, line {trace.tb_lineno})"
        trace = trace.tb_next
    return f"{type(error).__name__}: {error}{place}"
