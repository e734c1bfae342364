"""Saved progress: one file for each board, whatever its title or collection, and the settings."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path

from sokoban import Level, verify

from .common.json_store import Json, JsonStore, filled
from .game import GameTree, Outline
from .playhead import SPEEDS

FORMAT_VERSION = 1
_MOST_RECENT = 100
_LURD = re.compile("[lurdLURD]*")


@dataclass
class Settings:
    dead_squares: bool = False
    assignment: bool = False
    packing_order: bool = False
    lower_bound: bool = False
    warnings: bool = True
    speed: int = 8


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


class Saves:
    """Never raises: trouble goes to `report`, and the game goes on."""

    def __init__(self, folder: Path, report: Callable[[str], None]) -> None:
        self._files = JsonStore(folder, FORMAT_VERSION, report)
        # The lines that each open game is known to hold, to tell what another window has added.
        self._seen: dict[str, Outline] = {}

    def records(self, levels: Iterable[Level]) -> dict[str, LevelRecord]:
        """The records of those levels that have one, by key."""
        found = {}
        with self._files.reporting("read"), self._files.locked():
            names = self._files.names()
            for level in levels:
                key = key_of(level)
                if key in names and (record := self._files.read(key, partial(_record, level))):
                    found[key] = record
        return found

    def resume(self, level: Level) -> tuple[GameTree, LevelRecord]:
        """The game as it was left."""
        key = key_of(level)
        resumed = None
        with self._files.reporting("read"), self._files.locked():
            resumed = self._files.read(key, partial(_resumed, level))
        game, record = resumed or (GameTree(level), LevelRecord())
        self._seen[key] = record.lines
        return game, record

    def save(self, game: GameTree, record: LevelRecord) -> None:
        """Write a game, first taking in the solutions and lines that another window saved."""
        level, key = game.level, key_of(game.level)

        def merge(data: Json) -> None:
            stored = _record(level, data)
            if stored.lines != self._seen.get(key):
                game.adopt(stored.lines)
            for solution in filter(None, (stored.best_moves, stored.best_pushes)):
                record.offer(solution)

        with self._files.reporting("saved"), self._files.locked():
            self._files.read(key, merge)
            record.lines, record.cursor = game.outline(), game.cursor
            self._files.write(key, {"board": level.rows, **vars(record)})
            self._seen[key] = record.lines

    def settings(self) -> tuple[Settings, list[str]]:
        """The settings, and the keys of the levels played last, latest first."""
        stored = None
        with self._files.reporting("read"), self._files.locked():
            stored = self._files.read("settings", _settings)
        return stored or (Settings(), [])

    def save_settings(self, settings: Settings, playing: Level) -> None:
        with self._files.reporting("saved"), self._files.locked():
            _, recent = self._files.read("settings", _settings) or (None, [])
            recent = list(dict.fromkeys([key_of(playing), *recent]))[:_MOST_RECENT]
            self._files.write("settings", {**asdict(settings), "recent": recent})


def _record(level: Level, data: Json) -> LevelRecord:
    if tuple(data["board"]) != level.rows:
        raise ValueError("another board")
    record = LevelRecord(
        lines=[(place, moves) for place, moves in data["lines"]], cursor=data["cursor"]
    )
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
    game.adopt(record.lines[:1])
    game.adopt(record.lines)
    game.seek(record.cursor)
    return game, record


def _settings(data: Json) -> tuple[Settings, list[str]]:
    settings = filled(Settings(), data)
    if settings.speed not in SPEEDS:
        settings.speed = Settings.speed
    return settings, [str(key) for key in data["recent"]]
