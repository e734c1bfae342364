"""Pruning measurements as text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from textwrap import indent

from sokoban.analysis.pruning import GroundTruth, Pruning
from sokoban.analysis.pruning_totals import Totals
from sokoban.cli.output import cell, counted, printable
from sokoban.cli.pruning_csv import Settings
from sokoban.cli.terminal import styled
from sokoban.solver.plugins import Plugin

ROW_COLUMNS = ("unpruned", "pruned", "cuts", "stopped")
_NO_GROUND_TRUTH = {
    "skipped": "skipped, as --max-positions is 0",
    "too_large": "more positions than --max-positions",
    "timeout": "out of time",
    "memory": "out of memory",
}


def row_fields(found: Pruning) -> dict[str, object]:
    """A level's row. It has the nodes with no detector and with all, where those runs finished."""
    runs = found.configurations
    nodes = {name: run.nodes for name, run in runs.items() if run.finished}
    return {
        "unpruned": nodes.get("none"),
        "pruned": nodes.get("all"),
        "cuts": sum(cost.cuts for cost in found.detectors.values()),
        "stopped": len(runs) - len(nodes),
    }


def describe(settings: Settings) -> str:
    """The search and its limits."""
    limits = [
        settings.node_limit and counted(settings.node_limit, "node", "nodes"),
        settings.time_limit and f"{settings.time_limit:g} s",
        settings.memory_limit and f"{settings.memory_limit:g} MB",
    ]
    heuristic = f" with {printable(settings.heuristic)}" if settings.heuristic else ""
    limit = " or ".join(each for each in limits if each)
    return f"{settings.algorithm}{heuristic}, up to {limit} a search"


def levels_covered(count: int, totals: Totals) -> str:
    if totals.levels == 1:
        return "1 level"
    return (
        f"all {count:,} levels"
        if count == totals.levels
        else f"{count:,} of {totals.levels:,} levels"
    )


def as_text(totals: Totals, settings: Settings, undeclared: Iterable[Plugin]) -> Iterator[str]:
    """One level shows each search. Several show sums, and then ratios."""
    yield from ("", f"Measured: {describe(settings)}.")
    for plugin in undeclared:
        promise = "sound" if plugin.kind == "detector" else "admissible"
        yield f"Searches with {plugin} prove no bound, because it is not declared {promise}."
    yield from _costs(totals)
    if totals.levels == 1:
        yield from _runs(totals.first)
    else:
        yield from _sums(totals)
        yield from _comparisons(totals)
    if totals.ground_truth is not None:
        yield from _ground_truth(totals.ground_truth, totals)
    for status, count in totals.ground_truth_statuses.items():
        if reason := _NO_GROUND_TRUTH.get(str(status)):
            yield from ("", f"No ground truth for {counted(count, 'level', 'levels')}: {reason}.")


def _costs(totals: Totals) -> Iterator[str]:
    stopped = f", {totals.timed_stopped:,} of them unfinished" if totals.timed_stopped else ""
    if totals.levels == 1:
        scope = " that did not finish" if stopped else ""
    else:
        scope = f", summed over all {totals.levels:,} levels{stopped}"
    return _table(
        f"Detectors in a search with all of them on{scope}",
        ("Detector", "Calls", "Cuts", "Cut share", "Time, ms"),
        [
            (name, cell(c.calls), cell(c.cuts), _share(c.cuts, c.calls), cell(1000 * c.seconds))
            for name, c in totals.detectors.items()
        ],
    )


def _runs(found: Pruning) -> Iterator[str]:
    rows = []
    for name, run in found.configurations.items():
        mark = "" if run.finished or run.status == "inconclusive" else ">"
        counts = run.nodes, run.generated, run.cuts, 1000 * run.seconds
        effort = (mark + cell(each) for each in counts)
        lengths = cell(run.lower_bound), cell(run.pushes)
        rows.append((name, *effort, *lengths, _factor(run.branching), run.status))
    headings = "Nodes", "Generated", "Cuts", "Time, ms", "Bound", "Pushes", "Branching", "Status"
    return _table("Searches", ("Detectors", *headings), rows)


def _sums(totals: Totals) -> Iterator[str]:
    title = f"Searches, summed over all {totals.levels:,} levels"
    if any(total.stopped for total in totals.configurations.values()):
        title += ", the stopped ones as far as they got"
    if 0 < totals.bounded_levels < totals.levels:
        title += f"; bounds over the {totals.bounded_levels:,} that have them"
    rows = []
    for name, total in totals.configurations.items():
        effort = total.nodes, total.generated, total.cuts, 1000 * total.seconds
        rows.append((name, *map(cell, (total.solved, total.stopped, *effort, total.lower_bound))))
    headings = "Solved", "Stopped", "Nodes", "Generated", "Cuts", "Time, ms", "Bound"
    return _table(title, ("Detectors", *headings), rows)


def _comparisons(totals: Totals) -> Iterator[str]:
    baseline = repr(totals.baseline)
    if not totals.comparisons:
        yield from ("", f"No ratios: {baseline} solved no level that takes a push.")
        return
    rows = []
    for name in totals.configurations:
        levels, *means = totals.comparisons.get(name, (0, *[None] * 5))
        rows.append((name, cell(levels), *map(_factor, means)))
    yield from _table(
        f"Against the baseline, {baseline}: geometric means over the levels that both solve",
        (
            "Detectors",
            "Levels",
            "Nodes ratio",
            "Time ratio",
            "Pushes ratio",
            "Branching",
            "Baseline's",
        ),
        rows,
    )


def _ground_truth(truth: GroundTruth, totals: Totals) -> Iterator[str]:
    yield from _table(
        f"Ground truth of {levels_covered(totals.enumerated_levels, totals)}:"
        f" {truth.positions:,} positions, {truth.dead:,} dead,"
        f" {truth.losing:,} of those one push from a live one",
        ("Detector alone", "Dead", "Just lost", "False alarms"),
        [
            (
                name,
                _share(c.dead, truth.dead),
                _share(c.losing, truth.losing),
                cell(c.false_positives),
            )
            for name, c in truth.caught.items()
        ],
    )
    for name, catch in truth.caught.items():
        if catch.counterexample and name != "all":
            yield from ("", f"{name} is not sound. It calls this solvable position dead:")
            yield indent(catch.counterexample, "  ")


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.1%}" if whole else "-"


def _factor(value: float | None) -> str:
    return "-" if value is None else f"{value:,.3f}"


def _table(title: str, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    first, *widths = (max(map(len, column)) for column in zip(headings, *rows, strict=True))

    def line(cells: Sequence[str]) -> str:
        return "  ".join([cells[0].ljust(first), *map(str.rjust, cells[1:], widths)])

    yield from ("", title, styled(line(headings), bold=True))
    yield from map(line, rows)
