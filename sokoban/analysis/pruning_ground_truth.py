"""Each detector's verdicts on every position of a small level, against the truth."""

from __future__ import annotations

import threading
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Literal

from sokoban.analysis.enumeration import Enumeration
from sokoban.deadlocks.pruner import Pruner, distances_for
from sokoban.deadlocks.registry import DETECTORS
from sokoban.deadlocks.statistics import DetectorStatistics
from sokoban.engine.board import Board
from sokoban.engine.box_sides import BoxSideGraph
from sokoban.model import Level
from sokoban.native.memory import Budget
from sokoban.runtime.machine import default_memory_bytes
from sokoban.runtime.supervisor import supervise
from sokoban.solver.layout import playable
from sokoban.solver.options import Options
from sokoban.solver.plugins import Plugin
from sokoban.state import State

GroundTruthStatus = Literal["complete", "skipped", "too_large", "timeout", "memory", "cancelled"]


@dataclass(frozen=True, kw_only=True)
class DetectorCatch:
    """The positions that a detector calls dead."""

    dead: int
    losing: int
    false_positives: int
    counterexample: str | None = None
    """The board of the false positive that is nearest to the start."""


@dataclass(frozen=True, kw_only=True)
class GroundTruth:
    """All positions that pushes can reach from the start, judged by retrograde search."""

    positions: int
    dead: int
    losing: int
    """The dead positions that are one push from a live one."""
    caught: Mapping[str, DetectorCatch]
    """By each detector alone, and by "all"."""


def find_ground_truth(
    level: Level, max_positions: int, options: Options, cancel: threading.Event | None
) -> tuple[GroundTruthStatus, GroundTruth | None]:
    """It gets the time of one search for each detector, and for all of them together."""
    if not max_positions:
        return "skipped", None
    if cancel is not None and cancel.is_set():
        return "cancelled", None
    budget = Budget(default_memory_bytes())
    passes = len(DETECTORS) + len(options.detectors) + 1
    deadline = options.time_limit and time.monotonic() + passes * options.time_limit
    found: list[GroundTruth | None] = []
    try:
        reason = supervise(
            [lambda: found.append(_judge(level, max_positions, options.detectors, budget))],
            budget.stop,
            deadline=deadline,
            cancel=cancel,
        )
    except MemoryError:
        return "memory", None
    if found[0] is not None:
        return "complete", found[0]
    return "too_large" if reason == "finished" else reason, None


def _judge(
    level: Level, max_positions: int, plugins: Sequence[Plugin], budget: Budget
) -> GroundTruth | None:
    """None if there are too many positions, or at a stop."""
    layout = playable(level)
    if not layout.boxes:
        nothing = DetectorCatch(dead=0, losing=0, false_positives=0)
        names = (*DETECTORS, *(plugin.name for plugin in plugins), "all")
        return GroundTruth(positions=1, dead=0, losing=0, caught=dict.fromkeys(names, nothing))
    board = Board(budget, *layout)
    enumeration = Enumeration(board, max_positions)
    if not enumeration.take():
        return None
    positions = list(enumeration.positions())
    side_graph = BoxSideGraph(board)

    def until_stopped() -> Iterator[tuple[list[int], int]]:
        for boxes, player, _, _ in positions:
            if budget.is_stopped:
                return
            yield boxes, player

    def state(boxes: list[int], player: int) -> State:
        return level.state(map(board.square, boxes), board.square(player))

    def built_in(names: Iterable[str]) -> list[bool]:
        statistics = DetectorStatistics(names)
        pruner = Pruner(distances_for(side_graph, False, statistics), statistics)
        return [pruner.is_dead(*position) for position in until_stopped()]

    def catch(says_dead: Iterable[bool]) -> DetectorCatch:
        called = list(compress(positions, says_dead))
        wrong = [(boxes, player) for boxes, player, is_live, _ in called if is_live]
        return DetectorCatch(
            dead=len(called) - len(wrong),
            losing=sum(is_losing for _, _, _, is_losing in called),
            false_positives=len(wrong),
            counterexample=str(state(*wrong[0])) if wrong else None,
        )

    caught = {name: catch(built_in([name])) for name in DETECTORS}
    by_any = built_in(DETECTORS)
    for plugin in plugins:
        verdicts = [plugin.says_dead(state(*position)) for position in until_stopped()]
        caught[plugin.name] = catch(verdicts)
        by_any = list(map(any, zip(by_any, verdicts, strict=False)))
    caught["all"] = catch(by_any)
    if budget.is_stopped:
        return None
    return GroundTruth(
        positions=len(positions),
        dead=sum(not is_live for _, _, is_live, _ in positions),
        losing=sum(is_losing for _, _, _, is_losing in positions),
        caught=caught,
    )
