"""`measure_pruning`: what each deadlock detector costs and what it saves, on one level."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass

from sokoban.analysis.context import check_time_limit
from sokoban.analysis.defaults import MOST_POSITIONS, RUN_SECONDS
from sokoban.analysis.enumeration import Enumeration
from sokoban.deadlocks.pruner import Pruner, distances_for
from sokoban.deadlocks.registry import DETECTORS
from sokoban.deadlocks.statistics import DetectorStatistics
from sokoban.engine.board import Board
from sokoban.engine.box_sides import BoxSideGraph
from sokoban.model import Level
from sokoban.native.memory import Budget
from sokoban.result import Result, Status
from sokoban.runtime.machine import default_memory_bytes
from sokoban.runtime.supervisor import supervise
from sokoban.solver.layout import playable
from sokoban.solver.options import Options
from sokoban.solver.solving import solve_with

CONFIGURATIONS: Mapping[str, Collection[str]] = {
    "none": DETECTORS,
    **{f"only {name}": set(DETECTORS) - {name} for name in DETECTORS},
    **{f"without {name}": {name} for name in DETECTORS},
    "all": (),
}
"""The detectors that each run switches off."""


@dataclass(frozen=True, kw_only=True)
class DetectorCost:
    """One detector's work in a search with all of them on."""

    calls: int
    cuts: int
    seconds: float


@dataclass(frozen=True, kw_only=True)
class PruningRun:
    """One search. If it is not `finished`, its nodes and seconds say only where it was stopped."""

    status: Status
    nodes: int
    seconds: float
    pushes: int | None
    branching: float | None
    """The b for which b + b**2 + ... + b**pushes is `nodes`. None without a solution."""

    @property
    def finished(self) -> bool:
        return self.status in ("solved", "unsolvable")


@dataclass(frozen=True, kw_only=True)
class DetectorCatch:
    """The positions that a detector calls dead."""

    dead: int
    losing: int
    false_positives: int


@dataclass(frozen=True, kw_only=True)
class GroundTruth:
    """All positions that pushes can reach from the start, judged by retrograde search."""

    positions: int
    dead: int
    losing: int
    """The dead positions that are one push from a live one."""
    caught: Mapping[str, DetectorCatch]
    """By each detector alone, and by "all"."""


@dataclass(frozen=True, kw_only=True)
class Pruning:
    """The outcome of `measure_pruning`."""

    detectors: Mapping[str, DetectorCost]
    detectors_finished: bool
    """False if a limit stopped the search that `detectors` describes."""
    configurations: Mapping[str, PruningRun]
    """By name: "none", "only NAME", "without NAME" and "all"."""
    ground_truth: GroundTruth | None
    """None if the level is too large."""


def measure_pruning(
    level: Level,
    *,
    algorithm: str = "astar",
    time_limit: float | None = RUN_SECONDS,
    max_positions: int = MOST_POSITIONS,
    cancel: threading.Event | None = None,
) -> Pruning:
    """Solve a level with no detector, each alone, all but each, and all.

    Args:
        level: The level.
        algorithm: One of `ALGORITHMS`.
        time_limit: Seconds for each search. The ground truth gets as much for each detector.
        max_positions: The most positions to enumerate for the ground truth. 0 skips it.
        cancel: Set it from another thread to stop; runs then have status "cancelled".

    Raises:
        ValueError: An option is unknown or out of range.
    """
    Options(algorithm=algorithm)
    check_time_limit(time_limit)
    if max_positions < 0:
        raise ValueError(f"max_positions must be at least 0, not {max_positions}")
    runs = {}
    for name, off in CONFIGURATIONS.items():
        result = Result(status="cancelled")
        if cancel is None or not cancel.is_set():
            result = _search(level, algorithm, off, time_limit, cancel)
        runs[name] = PruningRun(
            status=result.status,
            nodes=result.nodes,
            seconds=result.seconds,
            pushes=result.pushes,
            branching=branching_factor(result.nodes, result.pushes or 0),
        )
    costs, finished = time_detectors(level, algorithm, time_limit, cancel)
    truths: list[GroundTruth | None] = [None]
    _within(
        time_limit and time_limit * (len(DETECTORS) + 1),
        cancel,
        lambda budget: truths.append(_ground_truth(level, max_positions, budget)),
    )
    return Pruning(
        detectors=costs, detectors_finished=finished, configurations=runs, ground_truth=truths[-1]
    )


def _search(
    level: Level,
    algorithm: str,
    disabled: Collection[str],
    time_limit: float | None,
    cancel: threading.Event | None,
) -> Result:
    options = Options(algorithm=algorithm, bare=True, disable=disabled, time_limit=time_limit)
    return solve_with(level, options, cancel=cancel)


def branching_factor(nodes: int, depth: int) -> float | None:
    """That of the even tree of this depth that has as many nodes below its root."""
    if not nodes or not depth:
        return None
    low, high = 0.0, max(nodes ** (1 / depth), 1.0)
    for _ in range(50):
        middle = (low + high) / 2
        if math.fsum(middle**level for level in range(1, depth + 1)) < nodes:
            low = middle
        else:
            high = middle
    return high


def _within(
    seconds: float | None, cancel: threading.Event | None, work: Callable[[Budget], None]
) -> None:
    budget = Budget(default_memory_bytes())

    def guarded() -> None:
        with suppress(MemoryError):
            work(budget)

    if cancel is None or not cancel.is_set():
        deadline = seconds and time.monotonic() + seconds
        supervise([guarded], budget.stop, deadline=deadline, cancel=cancel)


def time_detectors(
    level: Level, algorithm: str, seconds: float | None, cancel: threading.Event | None = None
) -> tuple[dict[str, DetectorCost], bool]:
    """Their costs, and whether the search finished. It is a run of its own: clocks slow it."""
    options = Options(algorithm=algorithm, bare=True, time_limit=seconds, timed=True)
    result = solve_with(level, options, cancel=cancel)
    costs = dict.fromkeys(DETECTORS, DetectorCost(calls=0, cuts=0, seconds=0.0))
    for name, count in result.detectors.items():
        spent = result._detector_seconds[0][name]
        costs[name] = DetectorCost(calls=count.calls, cuts=count.cuts, seconds=spent)
    return costs, result.status in ("solved", "unsolvable")


def _ground_truth(level: Level, most: int, budget: Budget) -> GroundTruth | None:
    layout = playable(level)
    if not most or not layout.boxes:
        return None
    board = Board(budget, *layout)
    enumeration = Enumeration(board, most)
    if not enumeration.take():
        return None
    positions = list(enumeration.positions())
    side_graph = BoxSideGraph(board)
    caught = {}
    for name in (*DETECTORS, "all"):
        statistics = DetectorStatistics(DETECTORS if name == "all" else [name])
        pruner = Pruner(distances_for(side_graph, False, statistics), statistics)
        dead = losing = false_positives = 0
        for boxes, player, is_live, is_losing in positions:
            if budget.is_stopped:
                return None
            if pruner.is_dead(boxes, player):
                dead += not is_live
                losing += is_losing
                false_positives += is_live
        caught[name] = DetectorCatch(dead=dead, losing=losing, false_positives=false_positives)
    return GroundTruth(
        positions=len(positions),
        dead=sum(not is_live for _, _, is_live, _ in positions),
        losing=sum(is_losing for _, _, _, is_losing in positions),
        caught=caught,
    )
