"""`measure_pruning`: what each deadlock detector costs and what it saves, on one level."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from sokoban.analysis.defaults import MOST_POSITIONS, RUN_SECONDS
from sokoban.analysis.pruning_ground_truth import (
    DetectorCatch,
    GroundTruth,
    GroundTruthStatus,
    find_ground_truth,
)
from sokoban.deadlocks.registry import DETECTORS
from sokoban.model import Level
from sokoban.result import Result, Status
from sokoban.solver.options import Options
from sokoban.solver.plugins import Plugin, as_detectors, as_heuristic
from sokoban.solver.solving import solve_with
from sokoban.state import State

# Users' pickles look for all the classes here.
__all__ = [
    "DetectorCatch", "DetectorCost", "GroundTruth", "Pruning", "PruningRun", "measure_pruning",
]  # fmt: skip

_FINISHED = ("solved", "unsolvable")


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
    """The b for which b + b**2 + ... + b**pushes is `nodes`, or 1 if that is less."""
    generated: int = 0
    cuts: int = 0
    """Those of all its detectors together."""
    lower_bound: int | None = None
    """The pushes proved necessary. None if unsolvable, or with a plug-in that proves nothing."""

    @property
    def finished(self) -> bool:
        return self.status in _FINISHED


@dataclass(frozen=True, kw_only=True)
class Pruning:
    """The outcome of `measure_pruning`."""

    detectors: Mapping[str, DetectorCost]
    detectors_finished: bool
    """False if a limit stopped the search that `detectors` describes."""
    configurations: Mapping[str, PruningRun]
    """Those chosen of "none", "only NAME", "without NAME" and "all"."""
    ground_truth: GroundTruth | None
    ground_truth_status: GroundTruthStatus | None = None
    """Either "complete", or why there is none. The first release's pickles have None."""


def measure_pruning(
    level: Level | State,
    *,
    algorithm: str = "astar",
    time_limit: float | None = RUN_SECONDS,
    max_positions: int = MOST_POSITIONS,
    cancel: threading.Event | None = None,
    node_limit: int | None = None,
    memory_limit: float | None = None,
    heuristic: str | Callable[[State], float] | None = None,
    detectors: Iterable[Callable[[State], object]] = (),
    configurations: Iterable[str] | None = None,
) -> Pruning:
    """Solve a level with no detector, each alone, all but each, and all.

    Args:
        level: The level, or a state to start from.
        algorithm: One of `ALGORITHMS`. It runs bare.
        time_limit: Seconds for each search. The ground truth gets as much for each detector.
        max_positions: The most positions to enumerate for the ground truth. 0 skips it.
        cancel: Set it from another thread to stop; runs then have status "cancelled".
        node_limit: Nodes for each search. With `time_limit=None` the counts repeat exactly.
        memory_limit: Megabytes for each search, as in `solve`.
        heuristic: As in `solve`.
        detectors: Functions as in `solve`, which are measured as well as the built-in detectors.
        configurations: Those to run, by name. "only" and "without" stand for all that begin so,
            and a detector's name for its two. None is every one.

    Raises:
        ValueError: An option is unknown or out of range, or two do not go together.
        InvalidPlugin: As in `solve`.
    """
    level = level.to_level() if isinstance(level, State) else level
    options = Options(
        algorithm=algorithm,
        bare=True,
        time_limit=time_limit,
        node_limit=node_limit,
        memory_limit=memory_limit,
        heuristic=as_heuristic(heuristic),
        detectors=as_detectors(detectors),
    )
    chosen = choose_configurations(options, configurations)
    if max_positions < 0:
        raise ValueError(f"max_positions must be at least 0, not {max_positions}")
    # Clocks slow a search, so this is one of its own. It is first because a plug-in may cache.
    timed = _search(level, replace(options, timed=True), cancel)
    costs = dict.fromkeys(_detector_names(options), DetectorCost(calls=0, cuts=0, seconds=0.0))
    for name, count in timed.detectors.items():
        seconds = timed._detector_seconds[0][name]
        costs[name] = DetectorCost(calls=count.calls, cuts=count.cuts, seconds=seconds)
    runs = {name: _run(level, configuration, cancel) for name, configuration in chosen.items()}
    status, truth = find_ground_truth(level, max_positions, options, cancel)
    return Pruning(
        detectors=costs,
        detectors_finished=timed.status in _FINISHED,
        configurations=runs,
        ground_truth=truth,
        ground_truth_status=status,
    )


def choose_configurations(options: Options, wanted: Iterable[str] | None) -> dict[str, Options]:
    """The options of each wanted configuration, in the same order however they were named."""
    names = _detector_names(options)
    switched_on: dict[str, Collection[str]] = {
        "none": (),
        **{f"only {name}": {name} for name in names},
        **{f"without {name}": set(names) - {name} for name in names},
        "all": names,
    }
    meanings = {
        **{name: [f"only {name}", f"without {name}"] for name in names},
        **{word: [f"{word} {name}" for name in names] for word in ("only", "without")},
        **{name: [name] for name in switched_on},
    }
    chosen = set(switched_on) if wanted is None else set()
    for word in [wanted] if isinstance(wanted, str) else wanted or ():
        if word not in meanings:
            raise ValueError(
                f"unknown configuration {word!r}; choose from none, all, only, without, NAME,"
                f" 'only NAME' and 'without NAME', where NAME is one of {', '.join(names)}"
            )
        chosen.update(meanings[word])
    if not chosen:
        raise ValueError("configurations must name at least one, or be None for all of them")
    return {
        name: replace(
            options,
            disable=set(DETECTORS).difference(on),
            detectors=tuple(plugin for plugin in options.detectors if plugin.name in on),
        )
        for name, on in switched_on.items()
        if name in chosen
    }


def undeclared(options: Options) -> list[Plugin]:
    """The plug-ins with which a search proves nothing."""
    given = (options.heuristic, *options.detectors)
    return [each for each in given if isinstance(each, Plugin) and not each.declared]


def _detector_names(options: Options) -> tuple[str, ...]:
    return (*DETECTORS, *(plugin.name for plugin in options.detectors))


def _search(level: Level, options: Options, cancel: threading.Event | None) -> Result:
    if cancel is not None and cancel.is_set():
        return Result(status="cancelled")
    return solve_with(level, options, cancel=cancel)


def _run(level: Level, options: Options, cancel: threading.Event | None) -> PruningRun:
    result = _search(level, options, cancel)
    return PruningRun(
        status=result.status,
        nodes=result.nodes,
        seconds=result.seconds,
        pushes=result.pushes,
        branching=branching_factor(result.nodes, result.pushes or 0),
        generated=result.generated,
        cuts=sum(count.cuts for count in result.detectors.values()),
        lower_bound=None if undeclared(options) else result.lower_bound,
    )


def branching_factor(nodes: int, depth: int) -> float | None:
    """That of the even tree of this depth that has as many nodes below its root."""
    if not depth:
        return None
    if nodes <= depth:  # a macro move makes several pushes from one node
        return 1.0
    low, high = 1.0, nodes ** (1 / depth)
    for _ in range(50):
        middle = (low + high) / 2
        if math.fsum(middle**level for level in range(1, depth + 1)) < nodes:
            low = middle
        else:
            high = middle
    return high
