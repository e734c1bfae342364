"""One level's pruning measurement as a task of a batch, and as JSON values."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import asdict

from sokoban.analysis.pruning import DetectorCatch, DetectorCost, GroundTruth, Pruning, PruningRun
from sokoban.errors import InvalidPlugin
from sokoban.model import Level
from sokoban.runtime.tasks import TaskContext, TaskResult

# A level has the first of these that any of its searches has. "memory" leads so that a journal
# tries it again with more, and a replayed solution outweighs a plug-in's word that there is none.
_STATUSES = ("memory", "cancelled", "timeout", "node_limit", "inconclusive", "solved", "unsolvable")


def measure_level(
    measure: Callable[..., Pruning], memory_limit: float | None, level: Level, context: TaskContext
) -> TaskResult:
    """The measurement, as the JSON values that are printed and journalled."""
    try:
        found = measure(level, memory_limit=memory_limit or context.memory)
    except InvalidPlugin as error:
        return {"status": "plugin_error", "error": str(error)}
    return {"status": _status(found), **asdict(found)}


def as_pruning(result: TaskResult) -> Pruning:
    """The measurement that `measure_level` has turned into these values."""
    if truth := result["ground_truth"]:
        caught = {name: DetectorCatch(**each) for name, each in truth["caught"].items()}
        truth = GroundTruth(**truth | {"caught": caught})
    runs = result["configurations"]
    return Pruning(
        detectors={name: DetectorCost(**each) for name, each in result["detectors"].items()},
        detectors_finished=result["detectors_finished"],
        configurations={name: PruningRun(**each) for name, each in runs.items()},
        ground_truth=truth,
        ground_truth_status=result["ground_truth_status"],
    )


def is_sound(
    configurations: Sequence[str], level: Level, stored: TaskResult, has_checksum: bool
) -> bool:
    """Whether a journal's entry can be used. Counts cannot be replayed, so it needs a checksum."""
    found = as_pruning(stored)
    return (
        has_checksum
        and list(found.configurations) == list(configurations)
        and stored == {"status": _status(found), **asdict(found)}
    )


def _status(found: Pruning) -> str:
    return min((run.status for run in found.configurations.values()), key=_STATUSES.index)
