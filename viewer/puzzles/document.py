"""Which puzzle is on the table, where it came from, and where it goes."""

from __future__ import annotations

import math
import os
from collections.abc import Callable
from dataclasses import astuple, replace
from functools import partial
from importlib import import_module
from pathlib import Path
from threading import Event

from sokoban.errors import InvalidPuzzle, SokobanError
from sokoban.puzzles.common import files
from sokoban.puzzles.common.config import Config, load_config
from sokoban.puzzles.common.files import Draft
from sokoban.puzzles.common.puzzle import Puzzle

from ..common.notice import Notice
from ..common.task_runner import Errands, Then, cause
from .assistant import Adviser
from .collection import Collection, samples
from .grid_state import Sheet
from .saves import Keeper, Work, key_of
from .session import Table
from .shape import Layout

_SAVING_SECONDS = 1.0


class Desk:
    def __init__(
        self,
        config: Config,
        config_path: Path | None,
        folder: Path,
        warn: Callable[[str], None],
        collection: Collection | None = None,
    ) -> None:
        """Without a collection it goes on with the last work, or else opens the samples."""
        self.kind = kind = config.kind
        self.config = config
        self._config_path = config_path
        self._warn = warn
        self._troubles: list[str] = []
        self._told = 0
        self.errands = Errands(self.say)
        self.keeper = Keeper(kind, folder, self._report)
        self.preferences, recent = self.keeper.settings()
        self.collection: Collection | None = None
        self.index = 0
        self.path: Path | None = None
        self.folder = Path()
        """Where the file screens start."""
        self._origin: Sheet | None = None
        self._outdated: str | None = None
        self._timed: Notice | None = None
        self._notice_age = self._unsaved_for = 0.0
        self.table = Table([Sheet.blank(kind)])
        self.adviser = Adviser(self.table, lambda: self.config)
        self._kept = self._state()
        if collection:
            self._browse(collection)
        elif recent and (work := self.keeper.work(recent[0])):
            self.resume(work)
        elif names := samples(kind):
            self._browse(Collection.of(kind, names[0], files.read_drafts(kind, names[0])))

    @property
    def busy(self) -> bool:
        return self.errands.busy or self.adviser.busy

    @property
    def title(self) -> str:
        if self.table.sheet.title:
            return self.table.sheet.title
        if self.collection and len(self.collection.drafts) > 1:
            return f"Puzzle {self.collection.drafts[self.index].number:,}"
        return self.path.stem if self.path else self.kind.name.title()

    def say(self, notice: Notice) -> None:
        self.table.notice = notice

    def update(self, seconds: float) -> None:
        self.errands.poll()
        self.adviser.update()
        notice = self.table.notice
        self._notice_age = self._notice_age + seconds if notice is self._timed else 0
        self._timed = notice
        if self._notice_age > (notice.seconds if notice else math.inf):
            self.table.notice = None
        self._unsaved_for = self._unsaved_for + seconds if self._state() != self._kept else 0
        if self._unsaved_for > _SAVING_SECONDS:
            self.keep()
        if self._told < len(self._troubles):
            self._told = len(self._troubles)
            self.say(Notice(self._troubles[-1], "bad"))

    def close(self) -> None:
        self.errands.cancel()
        self.adviser.close()
        self.keep(always=True)

    def keep(self, always: bool = False) -> None:
        """Put the work where the next session finds it. `save` is for the player's own files."""
        table = self.table
        if self._state() == self._kept and not always:
            return
        key, outdated = key_of(table.sheet), self._outdated
        work = Work(table.sheet, table.stored, self._origin)
        if self.collection:
            work.source = self.collection.source
            work.number = self.collection.drafts[self.index].number
        if (
            key != key_of(self._kept[0])
            and not table.sheet.worked
            and (other := self.keeper.work(key))
        ):
            # An edit has led to a puzzle that was played before, whose work must not be lost.
            work = other if other.sheet.worked or other.stored else work
        if always and self._state() == self._kept:
            # Another window may have gone further meanwhile.
            work = self.keeper.work(key) or work
        self.keeper.keep(work, self.preferences, outdated)
        draft = table.mode != "play" and not (work.sheet.worked or work.stored)
        self._outdated = key if draft else None
        self._kept = self._state()

    def open(self, source: str) -> None:
        def read(cancel: Event) -> Then:
            drafts = files.read_drafts(self.kind, source)
            return partial(self._browse, Collection.of(self.kind, source, drafts))

        name = Path(source).name
        self.errands.start(f"Opening {name}", read, f"{name} cannot be opened")

    def paste(self, text: str) -> None:
        def read(cancel: Event) -> Then:
            pieces = enumerate(self.kind.split(text.lstrip("\ufeff").splitlines()), 1)
            drafts = (Draft(number, *piece) for number, piece in pieces)
            return partial(self._browse, Collection.of(self.kind, "", drafts))

        self.errands.start("Reading", read, f"The text is not a {self.kind.name}")

    def generate(self, level: str, layout: Layout) -> None:
        config = self.config
        size = layout.rows if layout.box else (layout.rows, layout.columns)

        def make(cancel: Event) -> Then:
            generate = import_module(f"sokoban.{self.kind.name}").generate
            return partial(self.start, Sheet.of(generate(level, config, size=size, cancel=cancel)))

        self.errands.start(f"Making a puzzle of level {level}", make, "No puzzle was made")

    def start(self, sheet: Sheet) -> None:
        """Begin on a puzzle that has no file."""
        self.keep()
        self.collection = self.path = None
        self._lay(Table([sheet]), None)

    def resume(self, work: Work) -> None:
        self.keep()
        self.collection = self.path = None
        self._lay(Table([work.sheet], work.stored), work.origin)
        if self.table.mode != "play":
            self._outdated = key_of(work.sheet)
        if os.path.isfile(work.source) or work.source in samples(self.kind):  # noqa: PTH113
            self.errands.start("Opening", partial(self._find_source, work))

    def _find_source(self, work: Work, cancel: Event) -> Then:
        """Lead back to the puzzle's collection, provided that it is still in there."""
        index = work.number - 1
        try:
            found = Collection.of(self.kind, work.source, files.read_drafts(self.kind, work.source))
            same = Sheet.of(found.drafts[index].parse(self.kind)).bare == work.sheet.bare
        except (SokobanError, IndexError):
            same = False

        def attach() -> None:
            if same:
                self.collection, self.index, self.path = found, index, found.path

        return attach

    def neighbour(self, index: int, way: int) -> tuple[int, Puzzle] | None:
        """The nearest valid puzzle of the collection before or after an index."""
        drafts = self.collection.drafts if self.collection else []
        while 0 <= (index := index + way) < len(drafts):
            try:
                return index, drafts[index].parse(self.kind)
            except InvalidPuzzle as error:
                self._report(f"Puzzle {drafts[index].number:,} is skipped: {error}")
        return None

    def step(self, way: int) -> None:
        if found := self.neighbour(self.index, way):
            self._go_to(*found)

    def save(self, path: Path) -> bool:
        sheet = self.table.sheet
        try:
            if sheet.puzzle is None:
                raise InvalidPuzzle(sheet.problem)
            files.save(path, sheet.puzzle)
            text = sheet.puzzle.to_text(files.format_for(self.kind, path))
            written = Sheet.of(files.parse(self.kind, text))
        except (OSError, SokobanError) as error:
            self.say(Notice(f"Nothing was saved: {cause(error)}", "bad"))
            return False
        if (written.digits, written.candidates) == (sheet.digits, sheet.candidates):
            self.path, self._origin = path, written
            if (
                not self.collection
                or self.collection.source == str(path)
                or len(self.collection.drafts) == 1
            ):
                self.collection, self.index = (
                    Collection.of(self.kind, str(path), [Draft(1, 1, text)]),
                    0,
                )
            self.say(Notice(f"Saved {path}", "good", seconds=5))
        else:
            self.say(Notice(f"Saved {path}. That format does not hold all the work.", "warning"))
        return True

    def configure(self, config: Config) -> Notice | None:
        """Use and save a configuration. Returns the trouble, if any."""
        self.config = config
        self.adviser.cancel()
        try:
            config.save(self._config_path)
        except OSError as error:
            return Notice(f"The settings hold for now, but are not saved: {cause(error)}", "bad")
        return None

    def reread_config(self) -> None:
        """Take in what a command or another window has changed. Raises `SokobanError`."""
        self.config = load_config(self.kind, self._config_path)

    def _browse(self, collection: Collection) -> None:
        self.keep()
        self.collection = collection
        self.folder = collection.folder or self.folder
        self._go_to(collection.first, collection.drafts[collection.first].parse(self.kind))
        if collection.first:
            self.neighbour(collection.first, -1)

    def _go_to(self, index: int, puzzle: Puzzle) -> None:
        self.keep()
        opened, before = Sheet.of(puzzle), self.table.sheet
        work = self.keeper.work(key_of(opened)) or Work(opened)
        self.index, self.path = index, self.collection.path if self.collection else None
        played = replace(work.sheet, title=opened.title, notes=opened.notes)
        if played == opened or (not played.worked and not opened.worked):
            self._lay(Table([opened], work.stored), opened)
        elif (played.digits, played.candidates) == (opened.digits, opened.candidates):
            self._lay(Table([played], work.stored), opened)  # It knows whose digits are whose.
        elif before.bare != opened.bare and (work.origin == opened or not opened.worked):
            self._lay(Table([opened, played], work.stored), opened)
            self.say(
                Notice("Here is your work so far. Undo shows the puzzle as it is in its file.")
            )
        else:
            self._lay(Table([played, opened], work.stored), opened)
            if played.worked:
                self.say(Notice("Undo brings back your other work on this puzzle."))

    def _lay(self, table: Table, origin: Sheet | None) -> None:
        self.errands.cancel()
        self.adviser.close()
        self.table, self._origin, self._outdated = table, origin, None
        self.adviser = Adviser(table, lambda: self.config)
        self._kept = self._state()

    def _state(self) -> tuple[Sheet, object]:
        table = self.table
        return table.sheet, (
            tuple(table.stored),
            self._origin,
            table.mode,
            astuple(self.preferences),
        )

    def _report(self, text: str) -> None:
        if text not in self._troubles:
            self._troubles.append(text)
            self._warn(text)
