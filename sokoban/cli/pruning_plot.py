"""Pruning measurements as a figure: a row of panels for configurations, and one for detectors."""

from __future__ import annotations

import io
import warnings
from collections.abc import Callable, Mapping, Sequence

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, PercentFormatter

from sokoban.analysis.pruning_totals import Totals
from sokoban.cli.output import counted, printable
from sokoban.cli.pruning_tables import levels_covered

_BLUE, _ORANGE, _GREY = "#2b6cb0", "#dd8452", "#4a5568"
_LONGEST_NAME = 50
_Panel = Callable[[Axes, Totals], None]


def draw(totals: Totals, subject: str, method: str, file_format: str) -> bytes:
    """`subject` names the levels, and `method` the search."""
    above: list[_Panel] = [_nodes]
    if totals.levels > 1:
        above = [_solved, _node_ratios if totals.comparisons else _nodes]
    if len({total.lower_bound for total in totals.configurations.values()} - {None}) > 1:
        above.append(_bounds)
    below: list[_Panel] = [_cuts, _times, *([_ground_truth] if totals.ground_truth else [])]
    detectors = totals.ground_truth.caught if totals.ground_truth else totals.detectors
    names = list(totals.configurations), list(detectors)
    heights = [1.1 + 0.2 * len(names[0]), 1.1 + 0.25 * len(names[1])]
    data = io.BytesIO()
    # Titles and names are the user's: dollar signs are no formulas, and any script may appear.
    with rc_context({"text.parse_math": False, "text.usetex": False}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure = Figure(figsize=(12, sum(heights) + 0.4), layout="constrained")
        figure.suptitle(f"{_short(subject)}: {method}", fontweight="bold")
        rows = figure.subfigures(2, 1, squeeze=False, height_ratios=heights)[:, 0]
        for row, panels, labels in zip(rows, (above, below), names, strict=True):
            all_axes = row.subplots(1, len(panels), sharey=True, squeeze=False)[0]
            for axes, panel in zip(all_axes, panels, strict=True):
                panel(axes, totals)
                axes.spines[["top", "right"]].set_visible(False)
            all_axes[0].set_yticks(range(len(labels)), map(_short, labels))
            all_axes[0].set_ylim(len(labels) - 0.4, -0.6)
        figure.savefig(data, format=file_format, dpi=80)
    return data.getvalue()


def _short(text: str) -> str:
    text = printable(text)
    return text if len(text) <= _LONGEST_NAME else f"{text[: _LONGEST_NAME - 1]}…"


def _bars(
    axes: Axes, values: Mapping[str, float], labels: Sequence[str], *, log: bool = False
) -> None:
    """On a logarithmic axis, a value of 0 has only its label."""
    most = max(values.values()) or 1
    least = min((value for value in values.values() if value > 0), default=1) / 2 if log else 0
    lengths = [max(value - least, 0) for value in values.values()]
    colours = [_GREY if name in ("none", "all") else _BLUE for name in values]
    bars = axes.barh(range(len(values)), lengths, left=least, color=colours)
    axes.bar_label(bars, labels, padding=3, fontsize="small")
    if log:
        axes.set(xscale="log", xlim=(least, max(most * (most / least) ** 0.5, 10 * least)))
        axes.minorticks_off()
        if most < 20 * least:
            axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    else:
        axes.set_xlim(0, 1.25 * most)
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=most >= 1))
    axes.xaxis.set_major_formatter(_tick)


def _tick(value: float, position: float) -> str:
    for unit, letter in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if value >= unit:
            return f"{value / unit:g}{letter}"
    return f"{value:g}"


def _solved(axes: Axes, totals: Totals) -> None:
    solved = {name: total.solved for name, total in totals.configurations.items()}
    _bars(axes, solved, [f"{count:,}" for count in solved.values()])
    axes.set(title="Solved within the limit", xlabel=f"Levels, of {totals.levels:,}")


def _nodes(axes: Axes, totals: Totals) -> None:
    sums = totals.configurations
    labels = [f"{each.nodes:,}{', stopped' if each.stopped else ''}" for each in sums.values()]
    _bars(axes, {name: total.nodes for name, total in sums.items()}, labels, log=True)
    axes.set(title="Search effort", xlabel=f"Nodes on {levels_covered(totals.levels, totals)}")


def _node_ratios(axes: Axes, totals: Totals) -> None:
    ratios, labels = {}, []
    for name in totals.configurations:
        both = totals.comparisons.get(name)
        ratios[name] = both.nodes if both else 0
        levels = counted(both.levels if both else 0, "level", "levels")
        labels.append(f"{both.nodes:,.2f} on {levels}" if both else levels)
    _bars(axes, ratios, labels, log=True)
    axes.set(
        title=f"Nodes against {_short(totals.baseline)!r}",
        xlabel="Geometric mean ratio where both solve",
    )


def _bounds(axes: Axes, totals: Totals) -> None:
    bounds = {name: total.lower_bound for name, total in totals.configurations.items()}
    least = min(bound for bound in bounds.values() if bound is not None)
    gains = {name: 0 if bound is None else bound - least for name, bound in bounds.items()}
    labels = ["no bound" if bounds[name] is None else f"+{gain:,}" for name, gain in gains.items()]
    _bars(axes, gains, labels)
    scope = levels_covered(totals.bounded_levels, totals)
    axes.set(title="Lower bound proved", xlabel=f"Pushes above {least:,}, on {scope}")


def _cuts(axes: Axes, totals: Totals) -> None:
    cuts = {name: cost.cuts for name, cost in totals.detectors.items()}
    _bars(axes, cuts, [f"{count:,}" for count in cuts.values()])
    scope = levels_covered(totals.levels, totals)
    axes.set(title="Cuts, with all detectors on", xlabel=f"Cuts on {scope}")


def _times(axes: Axes, totals: Totals) -> None:
    times = {name: 1000 * cost.seconds for name, cost in totals.detectors.items()}
    _bars(axes, times, [f"{time:,.{0 if time >= 100 else 2}f}" for time in times.values()])
    scope = levels_covered(totals.levels, totals)
    axes.set(title="Cost, with all detectors on", xlabel=f"Milliseconds on {scope}")


def _ground_truth(axes: Axes, totals: Totals) -> None:
    truth = totals.ground_truth
    assert truth is not None
    catches = truth.caught.values()
    for offset, colour, label, shares in (
        (-0.2, _BLUE, "all dead", [catch.dead / max(truth.dead, 1) for catch in catches]),
        (0.2, _ORANGE, "just lost", [catch.losing / max(truth.losing, 1) for catch in catches]),
    ):
        places = [place + offset for place in range(len(shares))]
        axes.barh(places, shares, 0.4, color=colour, label=label)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    wrong = counted(truth.caught["all"].false_positives, "false alarm", "false alarms")
    scope = levels_covered(totals.enumerated_levels, totals)
    axes.set(title="Dead positions caught, each alone", xlabel=f"On {scope}; {wrong}", xlim=(0, 1))
    axes.legend(loc="center right", fontsize="small")
