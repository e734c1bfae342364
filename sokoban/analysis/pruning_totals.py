"""Pruning measurements added up over levels. Each total knows which levels it covers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from statistics import geometric_mean
from typing import NamedTuple

from sokoban.analysis.pruning import DetectorCatch, DetectorCost, GroundTruth, Pruning, PruningRun


class RunTotal(NamedTuple):
    """One configuration's sums over all levels, with stopped searches as far as they got."""

    solved: int
    stopped: int
    nodes: int
    generated: int
    cuts: int
    seconds: float
    lower_bound: int | None
    """Over the `Totals.bounded_levels` only. None if the configuration proves no bounds."""


class Comparison(NamedTuple):
    """Geometric means over the levels that both a configuration and the baseline solve."""

    levels: int
    nodes: float
    """This and the next two are ratios to the baseline."""
    seconds: float
    pushes: float
    branching: float
    baseline_branching: float


class Totals:
    """Of one or more measurements, which have the same detectors and configurations."""

    def __init__(self, measurements: Sequence[Pruning]) -> None:
        self.first = measurements[0]
        self.levels = len(measurements)
        self.timed_stopped = sum(not each.detectors_finished for each in measurements)
        """The levels on which the search that `detectors` describes did not finish."""
        self.detectors = {
            name: DetectorCost(
                calls=sum(each.detectors[name].calls for each in measurements),
                cuts=sum(each.detectors[name].cuts for each in measurements),
                seconds=sum(each.detectors[name].seconds for each in measurements),
            )
            for name in self.first.detectors
        }
        runs = {
            name: [each.configurations[name] for each in measurements]
            for name in self.first.configurations
        }
        # Sums of bounds can be compared only if they cover the same levels.
        proving = [row for row in runs.values() if any(run.lower_bound is not None for run in row)]
        bounded = [
            all(run.lower_bound is not None for run in level_runs)
            for level_runs in zip(*proving, strict=True)
        ]
        self.bounded_levels = sum(bounded)
        self.configurations = {name: _total(row, bounded) for name, row in runs.items()}
        self.baseline = next((name for name in ("all", "none") if name in runs), list(runs)[-1])
        """The configuration that the others are compared with."""
        self.comparisons = {
            name: comparison
            for name, row in runs.items()
            if (comparison := _compare(row, runs[self.baseline]))
        }
        self.ground_truth_statuses = Counter(each.ground_truth_status for each in measurements)
        truths = [each.ground_truth for each in measurements if each.ground_truth]
        self.enumerated_levels = len(truths)
        self.ground_truth = _pooled(truths) if truths else None


def _total(runs: Sequence[PruningRun], bounded: Sequence[bool]) -> RunTotal:
    bounds = [
        run.lower_bound
        for run, counts in zip(runs, bounded, strict=False)
        if counts and run.lower_bound is not None
    ]
    return RunTotal(
        solved=sum(run.status == "solved" for run in runs),
        stopped=sum(not run.finished for run in runs),
        nodes=sum(run.nodes for run in runs),
        generated=sum(run.generated for run in runs),
        cuts=sum(run.cuts for run in runs),
        seconds=sum(run.seconds for run in runs),
        lower_bound=sum(bounds) if bounds else None,
    )


def _compare(runs: Sequence[PruningRun], baseline: Sequence[PruningRun]) -> Comparison | None:
    # A level that starts solved has no search to compare.
    pairs = [
        pair
        for pair in zip(runs, baseline, strict=True)
        if all(run.status == "solved" and run.pushes for run in pair)
    ]
    if not pairs:
        return None

    def mean(side: int, field: str, least: float = 1) -> float:
        return geometric_mean(max(getattr(pair[side], field), least) for pair in pairs)

    return Comparison(
        levels=len(pairs),
        nodes=mean(0, "nodes") / mean(1, "nodes"),
        # A coarse clock gives a short search no time at all.
        seconds=mean(0, "seconds", 1e-4) / mean(1, "seconds", 1e-4),
        pushes=mean(0, "pushes") / mean(1, "pushes"),
        branching=mean(0, "branching"),
        baseline_branching=mean(1, "branching"),
    )


def _pooled(truths: Sequence[GroundTruth]) -> GroundTruth:
    def pooled(catches: Sequence[DetectorCatch]) -> DetectorCatch:
        return DetectorCatch(
            dead=sum(catch.dead for catch in catches),
            losing=sum(catch.losing for catch in catches),
            false_positives=sum(catch.false_positives for catch in catches),
            counterexample=next(filter(None, (catch.counterexample for catch in catches)), None),
        )

    return GroundTruth(
        positions=sum(truth.positions for truth in truths),
        dead=sum(truth.dead for truth in truths),
        losing=sum(truth.losing for truth in truths),
        caught={name: pooled([each.caught[name] for each in truths]) for name in truths[0].caught},
    )
