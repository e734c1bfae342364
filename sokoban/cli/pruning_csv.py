"""Pruning measurements as CSV."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from sokoban.analysis.pruning import Pruning
from sokoban.cli.output import printable
from sokoban.formats import Entry


class Settings(NamedTuple):
    """What every row records of the command that made it."""

    algorithm: str
    heuristic: str | None
    node_limit: int | None
    time_limit: float | None
    memory_limit: float | None
    max_positions: int
    version: str


_FIRST_RELEASE_COLUMNS = (
    "level", "title", "table", "name", "status", "calls", "cuts", "nodes", "seconds", "pushes",
    "branching", "dead", "dead_total", "losing", "losing_total", "false_positives",
)  # fmt: skip
_COLUMNS = (
    *_FIRST_RELEASE_COLUMNS, "generated", "lower_bound", "ground_truth_status", *Settings._fields,
)  # fmt: skip


def as_csv(measured: Iterable[tuple[Entry, Pruning]], settings: Settings) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for entry, found in measured:
        shared = {
            "level": entry.number,
            "title": entry.title,
            "ground_truth_status": found.ground_truth_status,
            **settings._asdict(),
        }
        writer.writerows(map(_cell, map((shared | row).get, _COLUMNS)) for row in _rows(found))
    return text.getvalue()


def is_csv(path: Path) -> bool:
    """Whether the file has a form that `as_csv` gives or gave, with no line or column added."""
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        rows = csv.reader(file)
        try:
            header = tuple(next(rows))
            is_ours = header in (_COLUMNS, _FIRST_RELEASE_COLUMNS)
            return is_ours and all(len(row) == len(header) for row in rows)
        except csv.Error:
            return False


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = printable(value)
    # The apostrophe keeps a spreadsheet from running it as a formula.
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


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
