"""Unfinished work: one file for each puzzle, and the window's own settings."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from sokoban.puzzles.common.kind import Kind
from sokoban.puzzles.sudoku.grid import SIZES
from sokoban.puzzles.tectonic.grid import check_size, sides

from ..common.json_store import Json, JsonStore
from ..common.settings_store import SettingsStore
from .colors import PALETTE
from .grid_state import Candidates, GridState
from .shape import GridShape
from .trials import Trials

WORK_VERSION = 2
_CANDIDATE_FIELDS = ("entered", "computed", "struck", "given_marks")
# What version 2 added to each state, with the values that a file of version 1 stands for.
_ADDED: Json = {"pencilled": [], "coloring": [], "order": []}


@dataclass
class Preferences:
    candidates: bool = True
    errors: bool = True
    paper: str = "a4"


@dataclass
class SavedWork:
    sheet: GridState
    """The current state. The fields are named as the keys in the file are."""
    stored: list[GridState] = field(default_factory=list)
    origin: GridState | None = None
    """What the puzzle's file held when it was last opened or saved."""
    source: str = ""
    """The file or bundled collection in which it is puzzle `number`."""
    number: int = 0
    failed: list[Candidates] = field(default_factory=list)
    """For each stored position, the guesses that have failed."""
    name: str = ""
    """That of the file in which the player last saved it."""

    @property
    def trials(self) -> Trials:
        return Trials(tuple(self.stored), tuple(self.failed))

    @property
    def caption(self) -> str:
        file = self.name or Path(self.source).name
        if file and not self.name and not self.sheet.title and self.number > 1:
            file += f", puzzle {self.number:,}"
        return " · ".join(filter(None, (file, self.sheet.title))) or "Untitled"


def key_of(state: GridState) -> str:
    """It names the puzzle's file, so it must be the same in every version."""
    left_out = ("title", "notes", *_ADDED)
    puzzle = {name: value for name, value in _encode(state.bare).items() if name not in left_out}
    return hashlib.sha256(json.dumps(puzzle).encode()).hexdigest()[:32]


class PuzzleSaves(SettingsStore[Preferences]):
    def __init__(self, kind: Kind, folder: Path, report: Callable[[str], None]) -> None:
        super().__init__(Preferences, folder / kind.name, report)
        self._kind = kind
        self._works = JsonStore(self.files.folder, WORK_VERSION, report)

    def work(self, key: str) -> SavedWork | None:
        return self._works.load(key, partial(_work, self._kind))

    def date(self, work: SavedWork) -> datetime | None:
        """When it was last open, in local time."""
        try:
            seconds = (self._works.folder / f"{key_of(work.sheet)}.json").stat().st_mtime
            return datetime.fromtimestamp(seconds).astimezone()
        except (OSError, OverflowError, ValueError):
            return None

    def save(self, work: SavedWork, preferences: Preferences, outdated: str | None = None) -> None:
        """`outdated` is the key of an earlier stage of a puzzle that is being entered."""
        key = key_of(work.sheet)
        states = {
            "sheet": _encode(work.sheet),
            "stored": [_encode(state) for state in work.stored],
            "origin": work.origin and _encode(work.origin),
            "failed": [sorted(guesses) for guesses in work.failed],
        }
        with self.files.reporting("saved"), self.files.locked():
            self._works.write(key, vars(work) | states)
            self.write_settings(preferences, key, outdated)


def _encode(state: GridState) -> Json:
    shape = state.shape
    blocks = {
        "size": [shape.rows, shape.columns],
        "borders": sorted(shape.borders),
        "holes": sorted(shape.holes),
    }
    return {
        **({"box": shape.box} if shape.box else blocks),
        "givens": list(state.givens),
        **{name: sorted(getattr(state, name)) for name in _CANDIDATE_FIELDS},
        "title": state.title,
        "notes": state.notes,
        "pencilled": sorted(state.pencilled),
        "coloring": sorted(state.coloring),
        "order": state.order,
    }


def _shape(kind: Kind, data: Json) -> GridShape:
    if kind.name == "sudoku":
        rows, columns = map(_whole, data["box"])
        if rows * columns not in SIZES:
            raise ValueError("not a size")
        return GridShape.boxed(rows, columns)
    rows, columns = map(_whole, data["size"])
    check_size(rows, columns)
    shape = GridShape(rows, columns, _pairs(data["borders"]), frozenset(map(_whole, data["holes"])))
    if not shape.borders <= set(sides(rows, columns)) or not shape.holes <= set(shape.cells):
        raise ValueError("outside the grid")
    return shape


def _decode(kind: Kind, data: Json) -> GridState:
    shape = _shape(kind, data)
    entered, computed, struck, given_marks = (_pairs(data[name]) for name in _CANDIDATE_FIELDS)
    givens = bytes(map(_whole, data["givens"]))
    notes = tuple((str(name), str(text)) for name, text in data["notes"])
    if len(givens) != len(shape.cells) or max(givens) > (shape.highest if shape.box else 9):
        raise ValueError("not the grid's givens")
    if any(digit > shape.highest for _, digit in struck | given_marks):
        raise ValueError("not a candidate")
    title = str(data["title"])
    state = GridState(kind, shape, givens, entered, computed, struck, given_marks, title, notes)
    state = _with_notes(state, data)
    if state.worked and state.problem:
        raise ValueError(state.problem)
    return state


def _with_notes(state: GridState, data: Json) -> GridState:
    pencilled, order = _candidates(state, data["pencilled"]), tuple(map(_whole, data["order"]))
    coloring = frozenset(
        (_whole(at), _whole(digit), _whole(n)) for at, digit, n in data["coloring"]
    )
    cells, highest = state.shape.cells, state.shape.highest
    if any(at not in cells or digit > highest or n >= len(PALETTE) for at, digit, n in coloring):
        raise ValueError("not a colour in the grid")
    return replace(state, pencilled=pencilled, coloring=coloring, order=order)


def _candidates(state: GridState, values: Any) -> Candidates:
    pairs, shape = _pairs(values), state.shape
    if any(cell not in shape.cells or not 0 < digit <= shape.highest for cell, digit in pairs):
        raise ValueError("not a candidate")
    return pairs


def _whole(value: Any) -> int:
    if type(value) is not int or value < 0:
        raise ValueError("not a whole number")
    return value


def _pairs(values: Any) -> frozenset[tuple[int, int]]:
    return frozenset((_whole(one), _whole(other)) for one, other in values)


def _from_version_1(data: Json) -> Json:
    return data | {
        "sheet": _ADDED | data["sheet"],
        "stored": [_ADDED | each for each in data["stored"]],
        "origin": data["origin"] and _ADDED | data["origin"],
        "failed": [[] for _ in data["stored"]],
        "name": "",
    }


def _work(kind: Kind, data: Json) -> SavedWork:
    if data["version"] == 1:
        data = _from_version_1(data)
    origin = None if data["origin"] is None else _decode(kind, data["origin"])
    stored = [_decode(kind, each) for each in data["stored"]]
    failed = [_candidates(*pair) for pair in zip(stored, data["failed"], strict=True)]
    state, source = _decode(kind, data["sheet"]), str(data["source"])
    number, name = _whole(data["number"]), str(data["name"])
    return SavedWork(state, stored, origin, source, number, failed, name)
