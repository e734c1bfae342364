"""Levels solved against time."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from benchmarks.records import Record
from benchmarks.report import group

_SHORTEST_SECONDS = 0.001
_PANELS_ACROSS = 3


def plot(records: Iterable[Record], output: Path) -> None:
    """Draw a panel for each suite, with a line for each solver."""
    suites = group(records)
    columns = min(len(suites), _PANELS_ACROSS)
    rows = -(-len(suites) // columns)
    figure = Figure(figsize=(4.6 * columns, 3.6 * rows), layout="constrained")
    colours: dict[str, str] = {}
    for index, (suite, runs) in enumerate(suites.items(), 1):
        axes = figure.add_subplot(rows, columns, index)
        for solver, run in runs.items():
            _draw_run(axes, run, colours.setdefault(solver, f"C{len(colours)}"))
        levels = max(map(len, runs.values()))
        limit = max(record.limit for run in runs.values() for record in run)
        axes.axhline(levels, color="grey", linewidth=0.8, linestyle=":")
        axes.set(title=suite, xlabel="Seconds for one level", ylabel="Levels solved", xscale="log")
        axes.set(xlim=(_SHORTEST_SECONDS, limit), ylim=(0, levels * 1.04))
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
        axes.yaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
        axes.legend(loc="lower right", fontsize="small")
    # The same results give the same file, so that a committed plot changes only with them.
    with rc_context({"svg.hashsalt": "sokoban", "svg.fonttype": "none"}):
        figure.savefig(output, dpi=150, metadata={"Date": None, "Creator": None})


def _draw_run(axes: Axes, run: Sequence[Record], colour: str) -> None:
    times = sorted(max(record.seconds, _SHORTEST_SECONDS) for record in run if record.solved)
    axes.step(
        [_SHORTEST_SECONDS, *times, max(record.limit for record in run)],
        [*range(len(times) + 1), len(times)],
        where="post",
        color=colour,
        label=f"{run[0].solver}: {len(times)} of {len(run)}",
    )
