"""Pruning measurements as a figure."""

from __future__ import annotations

import io
from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter, PercentFormatter

from sokoban.analysis.pruning import GroundTruth, Pruning
from sokoban.analysis.pruning_totals import Totals
from sokoban.cli.output import counted

_BLUE, _ORANGE, _GREY = "#2b6cb0", "#dd8452", "#4a5568"


def draw(measurements: Sequence[Pruning], file_format: str) -> bytes:
    totals = Totals(measurements)
    figure = Figure(figsize=(12.5 if totals.ground_truth else 9, 5), layout="constrained")
    panels = figure.subplots(1, 3 if totals.ground_truth else 2)
    _searches(panels[0], totals, measurements[0])
    _times(panels[1], totals, measurements[0])
    if totals.ground_truth:
        _ground_truth(panels[2], totals.ground_truth, totals.enumerated_levels)
    for axes in panels:
        axes.invert_yaxis()
        axes.spines[["top", "right"]].set_visible(False)
    data = io.BytesIO()
    figure.savefig(data, format=file_format, dpi=90)
    return data.getvalue()


def _bars(axes: Axes, values: Mapping[str, float], labels: Sequence[str]) -> None:
    colours = [_GREY if name in ("none", "all") else _BLUE for name in values]
    bars = axes.barh(list(values), list(values.values()), color=colours)
    axes.bar_label(bars, labels, padding=3, fontsize="x-small")
    for bar, label in zip(bars, labels, strict=True):
        if "stopped" in label:
            bar.set(facecolor="white", edgecolor=_ORANGE, hatch="///")
    axes.set_xlim(0, 1.45 * max(values.values()) or 1)


def _node_bars(axes: Axes, nodes: Mapping[str, int], labels: Sequence[str], scope: str) -> None:
    _bars(axes, {name: max(count, 1) for name, count in nodes.items()}, labels)
    least, most = max(min(nodes.values()), 1) / 3, max(*nodes.values(), 4)
    axes.set(xscale="log", xlim=(least, most * (most / least) ** 0.45))
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.set(title="Search effort", xlabel=f"Nodes{scope}")


def _searches(axes: Axes, totals: Totals, first: Pruning) -> None:
    if totals.levels == 1:
        runs = first.configurations
        labels = [f"{run.nodes:,}{'' if run.finished else ', stopped'}" for run in runs.values()]
        _node_bars(axes, {name: run.nodes for name, run in runs.items()}, labels, "")
    elif totals.common_levels:
        nodes = {name: total.nodes for name, total in totals.configurations.items()}
        scope = f" on the {totals.common_levels:,} of {totals.levels:,} levels that all finished"
        _node_bars(axes, nodes, [f"{count:,}" for count in nodes.values()], scope)
    else:
        stopped = {name: total.stopped for name, total in totals.configurations.items()}
        _bars(axes, stopped, [f"{count:,} stopped" for count in stopped.values()])
        axes.set(title="No level was finished by all", xlabel="Levels stopped by a limit")


def _times(axes: Axes, totals: Totals, first: Pruning) -> None:
    if totals.levels == 1:
        costs, scope = first.detectors, "" if first.detectors_finished else " until the limit"
    else:
        costs = totals.detectors
        scope = f" on {counted(totals.timed_levels, 'finished level', 'finished levels')}"
    times = {name: 1000 * cost.seconds for name, cost in costs.items()}
    _bars(axes, times, [counted(cost.cuts, "cut", "cuts") for cost in costs.values()])
    axes.set(title="Cost, with all detectors on", xlabel=f"Milliseconds{scope}")


def _ground_truth(axes: Axes, truth: GroundTruth, levels: int) -> None:
    catches, places = truth.caught.values(), range(len(truth.caught))
    for offset, colour, label, shares in (
        (-0.2, _BLUE, "all dead", [catch.dead / max(truth.dead, 1) for catch in catches]),
        (0.2, _ORANGE, "just lost", [catch.losing / max(truth.losing, 1) for catch in catches]),
    ):
        axes.barh([place + offset for place in places], shares, 0.4, color=colour, label=label)
    axes.set_yticks(places, list(truth.caught))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    wrong = counted(sum(c.false_positives for c in catches), "false positive", "false positives")
    scope = counted(levels, "level", "levels")
    axes.set(title="Dead positions caught, each alone", xlabel=f"{scope}, {wrong}", xlim=(0, 1))
    axes.legend(loc="center right", fontsize="small")
