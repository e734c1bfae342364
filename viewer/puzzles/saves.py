"""Unfinished work: one file for each puzzle, and the window's own settings."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from sokoban.puzzles.common.kind import Kind
from sokoban.puzzles.sudoku.grid import SIZES
from sokoban.puzzles.tectonic.grid import check_size, sides

from ..common.json_store import Json
from ..common.settings_store import SettingsStore
from .grid_state import GridState
from .shape import GridShape

_CANDIDATE_FIELDS = ("entered", "computed", "struck", "given_marks")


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


def key_of(state: GridState) -> str:
    puzzle = {
        name: value for name, value in _encode(state.bare).items() if name not in ("title", "notes")
    }
    return hashlib.sha256(json.dumps(puzzle).encode()).hexdigest()[:32]


class PuzzleSaves(SettingsStore[Preferences]):
    def __init__(self, kind: Kind, folder: Path, report: Callable[[str], None]) -> None:
        super().__init__(Preferences, folder / kind.name, report)
        self._kind = kind

    def work(self, key: str) -> SavedWork | None:
        return self.files.load(key, partial(_work, self._kind))

    def save(self, work: SavedWork, preferences: Preferences, outdated: str | None = None) -> None:
        """`outdated` is the key of an earlier stage of a puzzle that is being entered."""
        key = key_of(work.sheet)
        states = {
            "sheet": _encode(work.sheet),
            "stored": [_encode(state) for state in work.stored],
            "origin": work.origin and _encode(work.origin),
        }
        with self.files.reporting("saved"), self.files.locked():
            self.files.write(key, vars(work) | states)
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
    if state.worked and state.problem:
        raise ValueError(state.problem)
    return state


def _whole(value: Any) -> int:
    if type(value) is not int or value < 0:
        raise ValueError("not a whole number")
    return value


def _pairs(values: Any) -> frozenset[tuple[int, int]]:
    return frozenset((_whole(one), _whole(other)) for one, other in values)


def _work(kind: Kind, data: Json) -> SavedWork:
    origin = None if data["origin"] is None else _decode(kind, data["origin"])
    stored = [_decode(kind, each) for each in data["stored"]]
    state = _decode(kind, data["sheet"])
    return SavedWork(state, stored, origin, str(data["source"]), _whole(data["number"]))
