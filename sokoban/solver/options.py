"""The choices that `solve` offers, checked."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from numbers import Integral

from sokoban.deadlocks.registry import DETECTORS
from sokoban.heuristics.registry import HEURISTICS
from sokoban.result import Metric
from sokoban.runtime.machine import MAX_JOBS
from sokoban.solver.plugins import Plugin

EXHAUSTIVE = ("astar", "idastar")
ALGORITHMS = ("auto", *EXHAUSTIVE, "greedy", "fess", "target")


@dataclass(frozen=True, kw_only=True)
class Options:
    """See `solve`. Raises ValueError for an unknown name or a combination that cannot work."""

    time_limit: float | None = None
    memory_limit: float | None = None
    node_limit: int | None = None
    optimal: Metric | None = None
    algorithm: str = "auto"
    bare: bool = False
    heuristic: str | Plugin | None = None
    detectors: tuple[Plugin, ...] = ()
    disable: Collection[str] = ()
    nontrivial: bool = False
    jobs: int = 1
    timed: bool = False
    """Whether to clock the detectors, for `measure_pruning`."""

    def __post_init__(self) -> None:
        if self.optimal not in (None, "pushes", "moves"):
            raise ValueError(f"optimal must be 'pushes' or 'moves', not {self.optimal!r}")
        _check_name("algorithm", self.algorithm, ALGORITHMS)
        for name in self.disable:
            _check_name("detector", name, DETECTORS)
        if isinstance(self.heuristic, str):
            _check_name("heuristic", self.heuristic, HEURISTICS)
        if self.algorithm not in ("auto", *EXHAUSTIVE) and self.is_exhaustive:
            lack = (
                f"cannot prove the fewest {self.optimal}" if self.optimal else "uses no heuristic"
            )
            raise ValueError(f"{self.algorithm} {lack}; choose from auto, {', '.join(EXHAUSTIVE)}")
        for name in ("time_limit", "memory_limit"):
            if (limit := getattr(self, name)) is not None and (math.isnan(limit) or limit <= 0):
                raise ValueError(f"{name} must be above 0, not {limit}")
        nodes = self.node_limit
        if nodes is not None and not (isinstance(nodes, Integral) and nodes > 0):
            raise ValueError(f"node_limit must be a whole number above 0, not {nodes!r}")
        if not 1 <= self.jobs <= MAX_JOBS:
            raise ValueError(f"jobs must be at least 1 and at most {MAX_JOBS}, not {self.jobs}")

    @property
    def is_exhaustive(self) -> bool:
        """Whether the search is A* or IDA*."""
        return bool(self.optimal or self.heuristic) or self.algorithm in EXHAUSTIVE

    @property
    def threads(self) -> int:
        """An optimal search has one for its bounds and one for its solutions."""
        if not self.is_exhaustive:
            return self.jobs
        return min(self.jobs, 2) if self.optimal and not (self.bare or self.heuristic) else 1


def _check_name(kind: str, name: str, known: Sequence[str]) -> None:
    if name not in known:
        raise ValueError(f"unknown {kind} {name!r}; choose from {', '.join(known)}")
