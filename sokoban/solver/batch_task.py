"""One level's search as a task of a batch. Worker processes import this, and not the commands."""

from __future__ import annotations

from collections.abc import Callable

from sokoban.errors import IllegalMove, InvalidPlugin, SokobanError, UnfinishedSolution
from sokoban.model import Level
from sokoban.result import Result
from sokoban.runtime.tasks import TaskContext, TaskResult

FIELDS = ("solution", "pushes", "moves", "optimal", "lower_bound", "nodes", "seconds")
COUNTS = ("generated", "duplicates", "reexpansions", "iterations", "polish_nodes")
STATISTICS = (*COUNTS, "peak_memory", "strategy", "nodes_by_strategy", "detectors")
"""Journals of the first release do not have these."""
_REFUSALS = {
    IllegalMove: "illegal",
    UnfinishedSolution: "unfinished",
    InvalidPlugin: "plugin_error",
}
REFUSED = ("invalid", *_REFUSALS.values())
"""The statuses of a level whose search was refused."""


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
    fields = {name: getattr(result, name) for name in ("status", *FIELDS, *STATISTICS)}
    fields["seconds"] = round(result.seconds, 6)
    fields["peak_memory"] = round(result.peak_memory, 3)
    fields["detectors"] = {name: vars(count) for name, count in result.detectors.items()}
    fields["proved"] = list(result.proved)
    if result._before is not None:
        fields["before"] = result._before._asdict()
    if result.note:
        fields["note"] = result.note
    return fields
