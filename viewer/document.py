"""The open collection: which level is being played, and getting levels and games in and out."""

from __future__ import annotations

import re
import threading
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, takewhile
from pathlib import Path

from sokoban import InvalidLevel, SokobanError, write_sok
from sokoban.formats import Entry, bundled_collections, parse, read_entries

from .common.notice import Notice, counted
from .common.task_runner import Callback, TaskRunner
from .saves import LevelRecord, Saves, key_of
from .session import Session

# A save waits for a pause this long: shorter saves sooner, but the disk may delay a move.
_QUIET_SECONDS = 0.7
_LONGEST_UNSAVED = 10.0  # seconds: the most play that a crash can lose
_DEADLOCK_EXAMPLES = "deadlocks"  # its levels are unsolvable, so it is offered last
_MOVES = re.compile(r"[lurdLURD0-9()*\s]*")


def playable(entries: Sequence[Entry]) -> Sequence[Entry]:
    """Raises `InvalidLevel` unless at least one level is valid."""
    if not any(entry.level for entry in entries):
        raise InvalidLevel((entries[0].error if entries else None) or "there are no levels")
    return entries


class Document:
    entries: Sequence[Entry]
    index: int
    session: Session

    def __init__(
        self,
        entries: Sequence[Entry],
        folder: Path,
        warn: Callable[[str], None] | None = None,
        resume: bool = True,
    ) -> None:
        self._warn = warn
        self._problems: list[str] = []
        self._warned: set[str] = set()
        self._saves = Saves(folder, self._problems.append)
        self.settings, self._recent = self._saves.settings()
        if not resume:
            self._recent.clear()
        self._loading = TaskRunner(self.say)
        self._quiet_for = self._unsaved_for = 0.0
        # What C cycles through: collections opened earlier, and the names of unread bundled ones.
        self._collections: deque[Sequence[Entry] | str] = deque(
            sorted(bundled_collections(), key=lambda name: name == _DEADLOCK_EXAMPLES)
        )
        self._open_entries(playable(entries))
        if entries[0].file in self._collections and entries[-1].number == len(entries) > 1:
            self._collections.remove(entries[0].file)

    @property
    def entry(self) -> Entry:
        return self.entries[self.index]

    @property
    def busy(self) -> bool:
        return self.session.busy or self._loading.busy

    def record(self, index: int) -> LevelRecord | None:
        return self._records.get(self._keys[index])

    def is_solved(self, index: int) -> bool:
        record = self.record(index)
        return record is not None and record.solved

    def say(self, notice: Notice) -> None:
        self.session.notice = notice

    def update(self, seconds: float) -> None:
        self._loading.poll()
        session = self.session
        session.update(seconds)
        self._quiet_for = 0 if session.playhead.moving else self._quiet_for + seconds
        self._unsaved_for = self._unsaved_for + seconds if session.unsaved else 0
        due = self._quiet_for > _QUIET_SECONDS or self._unsaved_for > _LONGEST_UNSAVED
        if due or session.game.won:
            session.save()
        self._show_problems()

    def close(self) -> None:
        self._leave()
        self._show_problems()

    def refresh(self) -> None:
        """Read the solved marks again, since another window may have earned some."""
        self.session.save()
        self._records = self._saves.records(entry.level for entry in self.entries if entry.level)
        self._records[self._keys[self.index]] = self.session.record

    def go_to(self, index: int) -> None:
        if index != self.index and self.entries[index].level:
            self._leave()
            self._enter(index)

    def step(self, direction: int) -> None:
        """Go to the nearest valid level before or after this one."""
        stop = len(self.entries) if direction > 0 else -1
        others = range(self.index + direction, stop, direction)
        found = next((index for index in others if self.entries[index].level), None)
        if found is None:
            end = "last" if direction > 0 else "first"
            self.say(Notice(f"This is the {end} level.", command="levels"))
        else:
            self.go_to(found)

    def next_unsolved(self) -> None:
        for index in [*range(self.index + 1, len(self.entries)), *range(self.index)]:
            if self.entries[index].level and not self.is_solved(index):
                self.go_to(index)
                return
        self.say(Notice("Every other level here is solved.", "good", "levels"))

    def next_collection(self) -> None:
        """Cycle through the bundled collections and those that have been opened."""
        following = self._collections.popleft() if self._collections else self.entries
        try:
            entries = list(read_entries(following)) if isinstance(following, str) else following
            playable(entries)
        except SokobanError as error:
            self._problems.append(f"Nothing was opened: {error}")
            return
        self._collections.append(self.entries)
        self._leave()
        self._open_entries(entries)

    def open(self, source: str) -> None:
        self._load(partial(read_entries, Path(source)), f"Opening {source}...")

    def paste(self, text: str) -> None:
        """Open the text as levels, or play it if it is moves."""
        if not text.strip():
            self.say(Notice("The clipboard holds no text.", "warning"))
        elif _MOVES.fullmatch(text):
            self.session.paste_moves(text)
        else:
            self._load(partial(_pasted, text), "Reading the levels...")

    def export(self, folder: Path) -> None:
        """Write the collection with the player's games to a new .sok file."""
        self.refresh()
        entries = [self._with_games(index) for index in range(len(self.entries))]
        stem = re.sub(r"[\W_]+", "-", self.entry.collection)[:50].strip("-") or "levels"
        names = (f"{stem}-solutions{f'-{n}' if n > 1 else ''}.sok" for n in count(1))
        try:
            path = next(folder / name for name in names if not (folder / name).exists()).absolute()
            write_sok(path, entries)
        except OSError as error:
            self.say(Notice(f"Nothing was exported: {error}", "bad"))
        else:
            solved = counted(sum(map(self.is_solved, range(len(entries)))), "solved level")
            self.say(Notice(f"Exported {solved} to {path}", "good"))

    def _with_games(self, index: int) -> Entry:
        entry, record = self.entries[index], self.record(index)
        level = entry.level
        if level is None or record is None:
            return entry
        unfinished = record.lines[0][1][: record.cursor] if record.lines else None
        games = {
            "Solution (best moves)": record.best_moves,
            "Solution (best pushes)": record.best_pushes,
            "Snapshot": None if record.solved else unfinished,
        }
        for title, moves in games.items():
            if moves and all(moves != game.moves for game in level.solutions):
                level = level.with_solution(moves, title=title)
        return replace(entry, level=level)

    def _open_entries(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self._keys = [key_of(entry.level) if entry.level else "" for entry in entries]
        self._records = self._saves.records(entry.level for entry in entries if entry.level)
        places = {key: index for index, key in reversed(list(enumerate(self._keys))) if key}
        last_played = next((places[key] for key in self._recent if key in places), None)
        self._enter(min(places.values()) if last_played is None else last_played)

    def _enter(self, index: int) -> None:
        self.index = index
        level = self.entry.level
        assert level is not None
        game, record = self._saves.resume(level)
        self._records[self._keys[index]] = record
        self.session = Session(game, record, self.settings, self._saves.save)

    def _leave(self) -> None:
        self.session.close()
        self._saves.save_settings(self.settings, self._keys[self.index])
        self._recent.insert(0, self._keys[self.index])

    def _load(self, read: Callable[[], Iterable[Entry]], doing: str) -> None:
        def work(cancel: threading.Event) -> Callback:
            entries = playable(list(takewhile(lambda _: not cancel.is_set(), read())))
            return partial(self._finish_loading, entries)

        self._loading.start(doing, work, "Nothing was opened")
        self.say(Notice(doing))

    def _finish_loading(self, entries: Sequence[Entry]) -> None:
        self._collections.appendleft(self.entries)
        self._leave()
        self._open_entries(entries)
        invalid = self._keys.count("")
        text = f"Opened {counted(len(self.entries), 'level')}"
        text += f", {invalid:,} of them invalid." if invalid else "."
        self.say(Notice(text, command="levels" if len(self.entries) > 1 else None))

    def _show_problems(self) -> None:
        for problem in self._problems:
            self.say(Notice(problem, "bad"))
            if self._warn and problem not in self._warned:
                self._warned.add(problem)
                self._warn(problem)
        self._problems.clear()


def _pasted(text: str) -> Iterable[Entry]:
    return (replace(each, collection=each.collection or "Pasted") for each in parse(text))
