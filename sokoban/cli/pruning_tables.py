"""Pruning measurements as JSON fields, as CSV and as tables."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, fields
from pathlib import Path

import click

from sokoban.analysis.pruning import GroundTruth, Pruning
from sokoban.analysis.pruning_totals import Totals
from sokoban.cli.output import cell, counted, printable
from sokoban.formats import Entry

KEYS = tuple(field.name for field in fields(Pruning))
_CSV_COLUMNS = (
    "level", "title", "table", "name", "status", "calls", "cuts", "nodes", "seconds", "pushes",
    "branching", "dead", "dead_total", "losing", "losing_total", "false_positives",
)  # fmt: skip


def status(found: Pruning) -> str:
    """The limit that stopped any run, or else how they all ended."""
    stopped = (run.status for run in found.configurations.values() if not run.finished)
    return next(stopped, found.configurations["all"].status)


def row_fields(found: Pruning) -> dict[str, object]:
    """The nodes with no detector and with all, where those runs finished."""
    runs = found.configurations
    nodes = {name: run.nodes for name, run in runs.items() if run.finished}
    stopped = len(runs) - len(nodes)
    return {"unpruned": nodes.get("none"), "pruned": nodes.get("all"), "stopped": stopped}


def as_csv(measured: Iterable[tuple[Entry, Pruning]]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, _CSV_COLUMNS)
    writer.writeheader()
    for entry, found in measured:
        title = printable(entry.title)
        if title.lstrip().startswith(("=", "+", "-", "@")):
            title = f"'{title}"  # or a spreadsheet would run it as a formula
        writer.writerows({"level": entry.number, "title": title, **row} for row in _rows(found))
    return text.getvalue()


def is_csv(path: Path) -> bool:
    """Whether the file has the form that `as_csv` gives, with no line or column added."""
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        rows = csv.reader(file)
        try:
            headed = tuple(next(rows)) == _CSV_COLUMNS
            return headed and all(len(row) == len(_CSV_COLUMNS) for row in rows)
        except csv.Error:
            return False


def _rows(found: Pruning) -> Iterator[dict[str, object]]:
    ending = "finished" if found.detectors_finished else "stopped"
    for name, cost in found.detectors.items():
        yield {"table": "detector", "name": name, "status": ending, **asdict(cost)}
    for name, run in found.configurations.items():
        yield {"table": "configuration", "name": name, **asdict(run)}
    if truth := found.ground_truth:
        shared = {"table": "ground-truth", "dead_total": truth.dead, "losing_total": truth.losing}
        for name, catch in truth.caught.items():
            yield {"name": name, **shared, **asdict(catch)}


def as_text(totals: Totals, first: Pruning) -> Iterator[str]:
    """One level shows its stopped runs, marked. Several show sums that leave those out."""
    alone = totals.levels == 1
    if alone:
        scope = "" if first.detectors_finished else ", in a search that a limit stopped"
    else:
        scope = f", on the {totals.timed_levels:,} of {totals.levels:,} levels that it finished"
    yield from _table(
        f"Detectors in a search with all of them on{scope}",
        ("Detector", "Calls", "Cuts", "Cut share", "Time, ms"),
        [
            (name, cell(c.calls), cell(c.cuts), _share(c.cuts, c.calls), cell(1000 * c.seconds))
            for name, c in (first.detectors if alone else totals.detectors).items()
        ],
    )
    yield from _runs(first) if alone else _run_totals(totals)
    if totals.ground_truth is None:
        yield from ("", "No ground truth: no level has few enough positions.")
    else:
        yield from _ground_truth(totals.ground_truth, totals.enumerated_levels)


def _runs(found: Pruning) -> Iterator[str]:
    rows = []
    for name, run in found.configurations.items():
        mark = "" if run.finished else ">"
        nodes, time = mark + cell(run.nodes), mark + cell(1000 * run.seconds)
        rows.append((name, nodes, time, _factor(run.branching), run.status))
    return _table("Searches", ("Detectors", "Nodes", "Time, ms", "Branching", "Status"), rows)


def _run_totals(totals: Totals) -> Iterator[str]:
    rows = []
    for name, total in totals.configurations.items():
        sums = (total.nodes, 1000 * total.seconds) if totals.common_levels else (None, None)
        rows.append((name, *map(cell, sums), _factor(total.branching), cell(total.stopped)))
    return _table(
        f"Searches, on the {totals.common_levels:,} of {totals.levels:,} levels that all finished",
        ("Detectors", "Nodes", "Time, ms", "Branching", "Stopped on"),
        rows,
    )


def _ground_truth(truth: GroundTruth, levels: int) -> Iterator[str]:
    return _table(
        f"Ground truth of {counted(levels, 'level', 'levels')}: {truth.positions:,} positions,"
        f" {truth.dead:,} dead, {truth.losing:,} of those one push from a live one",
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


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.1%}" if whole else "-"


def _factor(branching: float | None) -> str:
    return "-" if branching is None else f"{branching:.3f}"


def _table(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    def line(cells: Sequence[str]) -> str:
        return f"{cells[0]:<22}" + "".join(f" {text:>13}" for text in cells[1:])

    yield from ("", title, click.style(line(headings), bold=True))
    yield from map(line, rows)
