"""What one thread's searches have done, and what they have proved."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from sokoban.deadlocks.statistics import DetectorStatistics


@dataclass
class Bounds:
    """No solution is shorter than these."""

    matching: int = 0
    pushes: int = 0
    length: int = 0
    """In the measure that is being searched for."""

    def raise_pushes(self, bound: int) -> None:
        """Note a lower bound on pushes, which is one on moves too."""
        self.pushes = max(self.pushes, bound)
        self.length = max(self.length, bound)


@dataclass
class Statistics:
    """The counts are those of `sokoban.Result`."""

    detectors: DetectorStatistics
    node_limit: int | None = None
    strategy: str = ""
    """The one whose turn it is."""
    polishing: bool = False
    nodes: int = 0
    generated: int = 0
    duplicates: int = 0
    reexpansions: int = 0
    iterations: int = 0
    polish_nodes: int = 0
    nodes_by_strategy: Counter[str] = field(default_factory=Counter)

    @property
    def nodes_left(self) -> int | None:
        return None if self.node_limit is None else self.node_limit - self.nodes - self.polish_nodes

    def add(self, nodes: int, generated: int, duplicates: int, again: int, iterations: int) -> None:
        if self.polishing:
            self.polish_nodes += nodes
            return
        self.nodes += nodes
        self.generated += generated
        self.duplicates += duplicates
        self.reexpansions += again
        self.iterations += iterations
        if nodes:
            self.nodes_by_strategy[self.strategy] += nodes
