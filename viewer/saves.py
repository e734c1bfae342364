"""Saved progress: one file for each board, whatever its title or collection, and the settings."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from sokoban import Level, verify

from .common.json_store import Json
from .common.settings_store import SettingsStore
from .game import GameTree, Outline
from .playhead import SPEEDS

_LURD = re.compile("[lurdLURD]*")


@dataclass
class Settings:
    dead_squares: bool = False
    assignment: bool = False
    packing_order: bool = False
    lower_bound: bool = False
    warnings: bool = True
    speed: int = 8

    def __post_init__(self) -> None:
        if self.speed not in SPEEDS:
            self.speed = Settings.speed


@dataclass
class LevelRecord:
    """What is saved of one level."""

    best_moves: str | None = None
    best_pushes: str | None = None
    lines: Outline = field(default_factory=list)
    cursor: int = 0

    @property
    def solved(self) -> bool:
        return self.best_moves is not None

    @property
    def best(self) -> str:
        """The fewest moves and the fewest pushes as text, which is empty until it is solved."""
        moves, pushes = self.best_moves, self.best_pushes
        return f"{len(moves):,} / {score(pushes)[1]:,}" if moves and pushes else ""

    def offer(self, solution: str) -> bool:
        """Keep a solution if it is the best by either count; the other count breaks ties."""
        before = self.best_moves, self.best_pushes
        self.best_moves = min(self.best_moves or solution, solution, key=score)
        self.best_pushes = min(self.best_pushes or solution, solution, key=lambda s: score(s)[::-1])
        return before != (self.best_moves, self.best_pushes)


def score(moves: str) -> tuple[int, int]:
    """Moves and pushes."""
    return len(moves), sum(map(moves.count, "LURD"))


def key_of(level: Level) -> str:
    return hashlib.sha256(str(level).encode()).hexdigest()[:32]


class Saves(SettingsStore[Settings]):
    """File errors go to `report` and are never raised, so the game goes on without saving."""

    def __init__(self, folder: Path, report: Callable[[str], None]) -> None:
        super().__init__(Settings, folder, report)
        # Each game's lines as last read or written. A file that differs was changed elsewhere.
        self._seen: dict[str, Outline] = {}

    def records(self, levels: Iterable[Level]) -> dict[str, LevelRecord]:
        """The records of those levels that have one, by key."""
        found = {}
        with self.files.reporting("read"), self.files.locked():
            names = self.files.names()
            for level in levels:
                key = key_of(level)
                if key in names and (record := self.files.read(key, partial(_record, level))):
                    found[key] = record
        return found

    def resume(self, level: Level) -> tuple[GameTree, LevelRecord]:
        """The game as it was left."""
        key = key_of(level)
        resumed = self.files.load(key, partial(_resumed, level))
        game, record = resumed or (GameTree(level), LevelRecord())
        self._seen[key] = record.lines
        return game, record

    def save(self, game: GameTree, record: LevelRecord) -> None:
        """Write a game, first merging any solutions and lines that another window saved."""
        level, key = game.level, key_of(game.level)

        def merge(data: Json) -> None:
            stored = _record(level, data)
            if stored.lines != self._seen.get(key):
                game.adopt(stored.lines)
            for solution in filter(None, (stored.best_moves, stored.best_pushes)):
                record.offer(solution)

        with self.files.reporting("saved"), self.files.locked():
            self.files.read(key, merge)
            record.lines, record.cursor = game.outline(), game.cursor
            self.files.write(key, {"board": level.rows, **vars(record)})
            self._seen[key] = record.lines

    def save_settings(self, settings: Settings, key: str) -> None:
        with self.files.reporting("saved"), self.files.locked():
            self.write_settings(settings, key)


def _record(level: Level, data: Json) -> LevelRecord:
    if tuple(data["board"]) != level.rows:
        raise ValueError("another board")
    lines = [(place, moves) for place, moves in data["lines"]]
    record = LevelRecord(lines=lines, cursor=data["cursor"])
    for place, moves in [*record.lines, (record.cursor, "")]:
        if type(place) is not int or place < 0 or not _LURD.fullmatch(moves):
            raise ValueError("not a line")
    for solution in (data["best_moves"], data["best_pushes"]):
        if solution is not None:
            played = verify(level, solution)
            if played.status != "solved" or not played.pushes:
                raise ValueError("not a solution")
            record.offer(played.solution)
    return record


def _resumed(level: Level, data: Json) -> tuple[GameTree, LevelRecord]:
    game, record = GameTree(level), _record(level, data)
    game.adopt(record.lines[:1])  # alone first, so that it stays the current line
    game.adopt(record.lines)
    game.seek(record.cursor)
    return game, record
