"""What a batch runs: a task, called once for each payload, in whichever process."""

from __future__ import annotations

import threading
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from sokoban.errors import SokobanError
from sokoban.runtime.machine import is_out_of_memory
from sokoban.runtime.progress import Progress

TaskResult = dict[str, Any]
"""JSON values, with a `status`. The runner's own results have only that and an `error`."""
OUT_OF_MEMORY = "the machine ran out of memory"


class BatchError(SokobanError):
    """A batch cannot go on: its journal, its cluster or its workers are unusable."""


class Numbered(Protocol):
    @property
    def number(self) -> int: ...


@dataclass(frozen=True, kw_only=True)
class TaskContext:
    """What one call of a task is given: its share of the machine, progress and cancellation."""

    threads: int
    memory: float
    """Megabytes, for a task that was given no limit of its own."""
    progress: Callable[[Progress], None] | None = None
    """Where to report, if anyone is watching."""
    cancel: threading.Event = field(default_factory=threading.Event)
    """Set only for an anytime task. Otherwise Ctrl-C raises, and a worker process is killed."""


Task = Callable[[Any, TaskContext], TaskResult]
"""Must pickle, as a module's function or a `functools.partial` of one does."""


@dataclass(frozen=True, kw_only=True)
class JournalSpec:
    """What a journal must know to tell whether a stored result answers a payload."""

    options: Mapping[str, object]
    """The command, and every option that decides the answer, as JSON values."""
    identify: Callable[[Any], str]
    """A payload's content, without titles or anything else that leaves the answer alone."""
    limits: Mapping[str, float | None] = field(default_factory=dict)
    """The limit behind each status such as "timeout". A larger one, or None, tries again."""
    unstored: Collection[str] = ("invalid",)
    """The statuses that are always worked out again, such as errors that name a line of input."""
    accept: Callable[[Any, TaskResult, bool], bool] = lambda payload, result, has_checksum: True
    """Checks a stored result, which may be anything if it has no checksum.

    If this is false or raises, the entry counts as damaged.
    """


class WorkItem:
    """An item of a batch, with its payload and, once it is finished, its result."""

    __slots__ = ("item", "payload", "result", "run_alone")

    def __init__(self, item: Any, payload: object, result: TaskResult | None) -> None:
        self.item = item
        self.payload = payload
        self.result = result
        self.run_alone = False
        """Whether it needs a chunk to itself, to find out if it was what crashed a worker."""


@dataclass
class Collected:
    """What the workers have sent since an executor was last asked."""

    finished: list[WorkItem] = field(default_factory=list)
    unfinished: list[WorkItem] = field(default_factory=list)
    """Those that were not done, and must be handed out again."""
    seconds: float = 0.0
    """The time that the workers spent."""


class Executor(Protocol):
    """Workers that take work items in chunks."""

    chunk_seconds: float
    """The work to aim for in a chunk. More saves messages, and less shares work more evenly."""

    @property
    def size(self) -> int: ...

    @property
    def has_room(self) -> bool: ...

    def submit(self, chunk: list[WorkItem]) -> None: ...

    def collect(self) -> Collected:
        """Wait briefly for results."""

    def close(self) -> None: ...


def attempt(task: Task, payload: object, context: TaskContext) -> TaskResult:
    """Call the task. An exception becomes a result, so that the batch goes on."""
    try:
        return task(payload, context)
    except Exception as error:
        if is_out_of_memory(error):
            return {"status": "memory", "error": OUT_OF_MEMORY}
        return crashed(describe_failure(error))


class Unparsed(NamedTuple):
    """A payload that is a whole item, as it was cut from the input."""

    item: Any


PARSED = "parsed item"
"""The key under which a worker returns the item that it has parsed. No journal sees it."""


def parse_and_run(
    parse: Callable[[Any], Any],
    payload_of: Callable[[Any], object],
    task: Task,
    payload: object,
    context: TaskContext,
) -> TaskResult:
    """With its first three arguments bound, a task that also takes `Unparsed` payloads."""
    if not isinstance(payload, Unparsed):
        return task(payload, context)
    item = parse(payload.item)
    payload = payload_of(item)
    return {**({"status": "invalid"} if payload is None else task(payload, context)), PARSED: item}


def crashed(cause: str) -> TaskResult:
    return {"status": "crashed", "error": cause}


def describe_failure(error: BaseException) -> str:
    """The error and where it was raised, on one line."""
    place = ""
    trace = error.__traceback__
    while trace is not None:
        place = f" ({Path(trace.tb_frame.f_code.co_filename).name}, line {trace.tb_lineno})"
        trace = trace.tb_next
    return f"{type(error).__name__}: {error}{place}"
