"""Unfinished work: one file for each puzzle, and the window's own settings."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from sokoban.puzzles.common.kind import Kind
from sokoban.puzzles.sudoku.grid import SIZES
from sokoban.puzzles.tectonic.grid import check_size, sides

from ..common.json_store import Json, Vault, filled
from .grid_state import Sheet
from .shape import Layout

FORMAT_VERSION = 1
_MOST_RECENT = 100
_CANDIDATE_FIELDS = ("entered", "computed", "struck", "given_marks")


@dataclass
class Preferences:
    candidates: bool = True
    errors: bool = True
    paper: str = "a4"


@dataclass
class Work:
    sheet: Sheet
    stored: list[Sheet] = field(default_factory=list)
    origin: Sheet | None = None
    """What the puzzle's file held when it was last opened or saved."""
    source: str = ""
    """The file or bundled collection that it is from."""
    number: int = 0


def key_of(sheet: Sheet) -> str:
    puzzle = {
        name: value for name, value in _encode(sheet.bare).items() if name not in ("title", "notes")
    }
    return hashlib.sha256(json.dumps(puzzle).encode()).hexdigest()[:32]


class Keeper:
    """Never raises: trouble goes to `report`, and the game goes on."""

    def __init__(self, kind: Kind, folder: Path, report: Callable[[str], None]) -> None:
        self._kind = kind
        self._vault = Vault(folder / kind.name, FORMAT_VERSION, report)

    def work(self, key: str) -> Work | None:
        with self._vault.reporting("read"), self._vault.locked():
            return self._vault.read(key, partial(_work, self._kind))
        return None

    def settings(self) -> tuple[Preferences, list[str]]:
        """The preferences, and the keys of the puzzles played last, latest first."""
        stored = None
        with self._vault.reporting("read"), self._vault.locked():
            stored = self._vault.read("settings", _settings)
        return stored or (Preferences(), [])

    def keep(self, work: Work, preferences: Preferences, outdated: str | None = None) -> None:
        """`outdated` is the key of an earlier stage of a puzzle that is being entered."""
        key = key_of(work.sheet)
        with self._vault.reporting("saved"), self._vault.locked():
            origin = work.origin and _encode(work.origin)
            stored = [_encode(sheet) for sheet in work.stored]
            self._vault.write(
                key,
                {
                    "sheet": _encode(work.sheet),
                    "stored": stored,
                    "origin": origin,
                    "source": work.source,
                    "number": work.number,
                },
            )
            _, recent = self._vault.read("settings", _settings) or (None, [])
            recent = [key, *(other for other in recent if other not in (key, outdated))]
            self._vault.write("settings", {**asdict(preferences), "recent": recent[:_MOST_RECENT]})
            if outdated and outdated != key:
                self._vault.remove(outdated)


def _encode(sheet: Sheet) -> Json:
    layout = sheet.layout
    shape = {
        "size": [layout.rows, layout.columns],
        "borders": sorted(layout.borders),
        "holes": sorted(layout.holes),
    }
    return {
        **({"box": layout.box} if layout.box else shape),
        "givens": list(sheet.givens),
        **{name: sorted(getattr(sheet, name)) for name in _CANDIDATE_FIELDS},
        "title": sheet.title,
        "notes": sheet.notes,
    }


def _layout(kind: Kind, data: Json) -> Layout:
    if kind.name == "sudoku":
        rows, columns = map(_whole, data["box"])
        if rows * columns not in SIZES:
            raise ValueError("not a size")
        return Layout.boxed(rows, columns)
    rows, columns = map(_whole, data["size"])
    check_size(rows, columns)
    layout = Layout(rows, columns, _pairs(data["borders"]), frozenset(map(_whole, data["holes"])))
    if not layout.borders <= set(sides(rows, columns)) or not layout.holes <= set(layout.cells):
        raise ValueError("outside the grid")
    return layout


def _decode(kind: Kind, data: Json) -> Sheet:
    layout = _layout(kind, data)
    entered, computed, struck, given_marks = (_pairs(data[name]) for name in _CANDIDATE_FIELDS)
    givens = bytes(map(_whole, data["givens"]))
    notes = tuple((str(name), str(text)) for name, text in data["notes"])
    if len(givens) != len(layout.cells) or max(givens) > (layout.highest if layout.box else 9):
        raise ValueError("not the grid's givens")
    if any(digit > layout.highest for _, digit in struck | given_marks):
        raise ValueError("not a candidate")
    sheet = Sheet(
        kind, layout, givens, entered, computed, struck, given_marks, str(data["title"]), notes
    )
    if sheet.worked and sheet.problem:
        raise ValueError(sheet.problem)
    return sheet


def _whole(value: Any) -> int:
    if type(value) is not int or value < 0:
        raise ValueError("not a whole number")
    return value


def _pairs(values: Any) -> frozenset[tuple[int, int]]:
    return frozenset((_whole(one), _whole(other)) for one, other in values)


def _work(kind: Kind, data: Json) -> Work:
    origin = None if data["origin"] is None else _decode(kind, data["origin"])
    stored = [_decode(kind, each) for each in data["stored"]]
    return Work(
        _decode(kind, data["sheet"]), stored, origin, str(data["source"]), _whole(data["number"])
    )


def _settings(data: Json) -> tuple[Preferences, list[str]]:
    recent = [str(key) for key in data["recent"]]
    return filled(Preferences(), data), [key for key in recent if key.isalnum()]
