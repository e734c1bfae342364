"""One level's search as a task of a batch. Worker processes import this, and not the commands."""

from __future__ import annotations

from collections.abc import Callable

from sokoban.errors import IllegalMove, SokobanError, UnfinishedSolution
from sokoban.model import Level
from sokoban.result import Result
from sokoban.runtime.tasks import TaskContext, TaskResult

FIELDS = ("solution", "pushes", "moves", "optimal", "lower_bound", "nodes", "seconds")
_REFUSALS = {IllegalMove: "illegal", UnfinishedSolution: "unfinished"}
REFUSED = ("invalid", *_REFUSALS.values())
"""The statuses of a level that was not searched."""


def search_level(
    search: Callable[..., Result],
    time_limit: float | None,
    memory_limit: float | None,
    level: Level,
    context: TaskContext,
) -> TaskResult:
    """The result of the search, as the JSON values that are printed and journalled."""
    try:
        result = search(
            level,
            time_limit=time_limit,
            memory_limit=memory_limit or context.memory,
            jobs=context.threads,
            progress=context.progress,
            cancel=context.cancel,
        )
    except SokobanError as error:
        return {"status": _REFUSALS.get(type(error), "invalid"), "error": str(error)}
    fields = {name: getattr(result, name) for name in ("status", *FIELDS)}
    fields["seconds"] = round(result.seconds, 6)
    if result.note:
        fields["note"] = result.note
    return fields
