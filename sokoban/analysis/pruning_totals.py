"""Pruning measurements added up over levels, leaving out what a limit stopped."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import geometric_mean
from typing import NamedTuple

from sokoban.analysis.pruning import (
    CONFIGURATIONS,
    DetectorCatch,
    DetectorCost,
    GroundTruth,
    Pruning,
)
from sokoban.deadlocks.registry import DETECTORS


class RunTotal(NamedTuple):
    stopped: int
    """The levels on which a limit stopped this configuration."""
    nodes: int
    seconds: float
    branching: float | None
    """The geometric mean."""


class Totals:
    def __init__(self, measurements: Sequence[Pruning]) -> None:
        self.levels = len(measurements)
        timed = [each.detectors for each in measurements if each.detectors_finished]
        self.timed_levels = len(timed)
        self.detectors = {
            name: DetectorCost(
                calls=sum(costs[name].calls for costs in timed),
                cuts=sum(costs[name].cuts for costs in timed),
                seconds=sum((costs[name].seconds for costs in timed), 0.0),
            )
            for name in DETECTORS
        }
        tables = [each.configurations for each in measurements]
        # Sums can be compared only if they cover the same levels.
        common = [runs for runs in tables if all(run.finished for run in runs.values())]
        self.common_levels = len(common)
        self.configurations = {}
        for name in CONFIGURATIONS:
            factors = [factor for runs in common if (factor := runs[name].branching)]
            self.configurations[name] = RunTotal(
                stopped=sum(not runs[name].finished for runs in tables),
                nodes=sum(runs[name].nodes for runs in common),
                seconds=sum((runs[name].seconds for runs in common), 0.0),
                branching=geometric_mean(factors) if factors else None,
            )
        truths = [each.ground_truth for each in measurements if each.ground_truth]
        self.enumerated_levels = len(truths)
        self.ground_truth = _pooled(truths) if truths else None


def _pooled(truths: Sequence[GroundTruth]) -> GroundTruth:
    return GroundTruth(
        positions=sum(truth.positions for truth in truths),
        dead=sum(truth.dead for truth in truths),
        losing=sum(truth.losing for truth in truths),
        caught={
            name: DetectorCatch(
                dead=sum(truth.caught[name].dead for truth in truths),
                losing=sum(truth.caught[name].losing for truth in truths),
                false_positives=sum(truth.caught[name].false_positives for truth in truths),
            )
            for name in truths[0].caught
        },
    )
