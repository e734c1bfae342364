"""The open puzzle: its collection and file, and opening, generating and saving it."""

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
from sokoban.puzzles.common.files import PuzzleText
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.common.training import TIME_LIMIT, Training

from ..common.notice import Notice
from ..common.task_runner import Callback, TaskRunner, cause
from .assistant import Assistant
from .collection import Collection, samples
from .exercise import Exercise
from .grid_state import GridState
from .saves import PuzzleSaves, SavedWork, key_of
from .session import PuzzleSession
from .shape import GridShape

_SAVING_SECONDS = 1.0  # before an autosave: shorter loses less in a crash but writes more often


class PuzzleDocument:
    def __init__(
        self,
        config: Config,
        config_path: Path | None,
        folder: Path,
        warn: Callable[[str], None],
        collection: Collection | None = None,
    ) -> None:
        """Without a collection it resumes the last puzzle, or else opens the samples."""
        self.kind = kind = config.kind
        self.config = config
        self._config_path = config_path
        self._warn = warn
        self._problems: list[str] = []
        self._problems_shown = 0
        self.tasks = TaskRunner(self.say)
        self.saves = PuzzleSaves(kind, folder, self._report)
        self.preferences, recent = self.saves.settings()
        self.collection: Collection | None = None
        self.index = 0
        self.path: Path | None = None
        self.folder = Path()
        """Where the file screens start."""
        self.exercise: Exercise | None = None
        self._record = SavedWork(GridState.blank(kind))  # what an autosave adds to the session
        self._outdated: str | None = None  # the key of a half-entered puzzle's last autosave
        self._aging_notice: Notice | None = None
        self._notice_age = self._unsaved_for = 0.0
        self.session = PuzzleSession([self._record.sheet])
        self.assistant = Assistant(self.session, lambda: self.config)
        self._autosaved = self._snapshot()
        if collection:
            self._browse(collection)
        elif recent and (work := self.saves.work(recent[0])):
            self.resume(work)
        elif names := samples(kind):
            self._browse(Collection.of(kind, names[0], files.read_drafts(kind, names[0])))

    @property
    def busy(self) -> bool:
        return self.tasks.busy or self.assistant.busy

    @property
    def title(self) -> str:
        if self.session.state.title:
            return self.session.state.title
        if self.collection and len(self.collection.drafts) > 1:
            return f"Puzzle {self.collection.drafts[self.index].number:,}"
        return self.path.stem if self.path else self.kind.name.title()

    def say(self, notice: Notice) -> None:
        self.session.notice = notice

    def update(self, seconds: float) -> None:
        self.tasks.poll()
        self.assistant.update()
        notice = self.session.notice
        self._notice_age = self._notice_age + seconds if notice is self._aging_notice else 0
        self._aging_notice = notice
        if self._notice_age > (notice.seconds if notice else math.inf):
            self.session.notice = None
        unsaved = self._snapshot() != self._autosaved
        self._unsaved_for = self._unsaved_for + seconds if unsaved else 0
        if self._unsaved_for > _SAVING_SECONDS:
            self.autosave()
        if self._problems_shown < len(self._problems):
            self._problems_shown = len(self._problems)
            self.say(Notice(self._problems[-1], "bad"))

    def close(self) -> None:
        self.tasks.cancel()
        self.assistant.close()
        self.autosave(always=True)

    def autosave(self, always: bool = False) -> None:
        """Store the work in the saves folder. `save` writes to a file that the player chose."""
        session = self.session
        if self._snapshot() == self._autosaved and not always:
            return
        key, outdated = key_of(session.state), self._outdated
        stored, failed = list(session.trials.stored), list(session.trials.failed)
        work = replace(self._record, sheet=session.state, stored=stored, failed=failed)
        if self.collection:
            work.source = self.collection.source
            work.number = self.collection.drafts[self.index].number
        edited = key != key_of(self._autosaved[0])
        if edited and not session.state.worked and (other := self.saves.work(key)):
            # An edit has led to a puzzle that was played before, whose work must not be lost.
            work = other if other.sheet.worked or other.stored else work
        if always and self._snapshot() == self._autosaved:
            # Nothing changed here, so keep any newer work that another window saved.
            work = self.saves.work(key) or work
        self.saves.save(work, self.preferences, outdated)
        draft = session.mode != "play" and not (work.sheet.worked or work.stored)
        self._outdated = key if draft else None
        self._autosaved = self._snapshot()

    def open(self, source: str) -> None:
        def read(cancel: Event) -> Callback:
            drafts = files.read_drafts(self.kind, source)
            return partial(self._browse, Collection.of(self.kind, source, drafts))

        name = Path(source).name
        self.tasks.start(f"Opening {name}", read, f"{name} cannot be opened")

    def paste(self, text: str) -> None:
        def read(cancel: Event) -> Callback:
            pieces = enumerate(self.kind.split(text.lstrip("\ufeff").splitlines()), 1)
            drafts = (PuzzleText(number, *piece) for number, piece in pieces)
            return partial(self._browse, Collection.of(self.kind, "", drafts))

        self.tasks.start("Reading", read, f"The text is not a {self.kind.name}")

    def generate(self, level: str, shape: GridShape) -> None:
        config = self.config
        size = shape.rows if shape.box else (shape.rows, shape.columns)

        def make(cancel: Event) -> Callback:
            generate = import_module(f"sokoban.{self.kind.name}").generate
            puzzle = generate(level, config, size=size, cancel=cancel)
            return partial(self.start, GridState.of(puzzle))

        self.tasks.start(f"Making a puzzle of level {level}", make, "No puzzle was made")

    def train(self, technique: str) -> None:
        """Make a puzzle for a technique, which is switched on once one is found."""
        config, tried = self.config.enable(technique), 0

        def count(puzzles: int) -> None:
            nonlocal tried
            tried = puzzles

        def make(cancel: Event) -> Callback:
            exercise = Exercise.make(Training(config, technique, None, TIME_LIMIT, cancel, count))
            return partial(begin, exercise)

        def begin(exercise: Exercise) -> None:
            self.start(exercise.start)
            self.exercise, self.preferences.candidates = exercise, True
            self.autosave(always=True)
            if not self.config.technique(technique).enabled:
                self.session.notice = self.configure(self.config.enable(technique))

        def doing() -> str:
            return f"{tried:,} puzzles tried for {technique}; it gives up after {TIME_LIMIT:g} s"

        self.tasks.start(doing, make, "Nothing to train on")

    def start(self, state: GridState) -> None:
        """Begin on a puzzle that has no file."""
        self.autosave()
        self.collection = self.path = None
        self._begin(PuzzleSession([state]), SavedWork(state))

    def resume(self, work: SavedWork) -> None:
        self.autosave()
        self.collection = self.path = None
        states = [work.sheet.bare, work.sheet] if work.sheet.worked else [work.sheet]
        self._begin(PuzzleSession(states, work.trials), work)
        if self.session.mode != "play":
            self._outdated = key_of(work.sheet)
        if os.path.isfile(work.source) or work.source in samples(self.kind):  # noqa: PTH113
            self.tasks.start("Opening", partial(self._find_source, work))

    def _find_source(self, work: SavedWork, cancel: Event) -> Callback:
        """Reopen the collection of a resumed puzzle, if it still holds that puzzle."""
        index = work.number - 1
        try:
            found = Collection.of(self.kind, work.source, files.read_drafts(self.kind, work.source))
            same = GridState.of(found.drafts[index].parse(self.kind)).bare == work.sheet.bare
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
        state = self.session.state
        try:
            if state.puzzle is None:
                raise InvalidPuzzle(state.problem)
            files.save(path, state.puzzle)
            text = state.puzzle.to_text(files.format_for(self.kind, path))
            written = GridState.of(files.parse(self.kind, text))
        except (OSError, SokobanError) as error:
            self.say(Notice(f"Nothing was saved: {cause(error)}", "bad"))
            return False
        self._record = replace(self._record, name=path.name)
        if (written.digits, written.candidates) == (state.digits, state.candidates):
            self.path, self._record = path, replace(self._record, origin=written)
            old = self.collection
            if not old or old.source == str(path) or len(old.drafts) == 1:
                self.collection = Collection.of(self.kind, str(path), [PuzzleText(1, 1, text)])
                self.index = 0
            aside = state.pencilled or state.coloring
            text = ". Pencil marks and colours are kept under Earlier work." if aside else ""
            self.say(Notice(f"Saved {path}{text}", "good", seconds=5))
        else:
            self.say(Notice(f"Saved {path}. That format does not hold all the work.", "warning"))
        return True

    def configure(self, config: Config) -> Notice | None:
        """Use and save a configuration. Returns an error message if it cannot be saved."""
        self.config = config
        self.assistant.cancel()
        try:
            config.save(self._config_path)
        except OSError as error:
            return Notice(f"The settings hold for now, but are not saved: {cause(error)}", "bad")
        return None

    def reread_config(self) -> None:
        """Load changes made by a command or another window. Raises `SokobanError`."""
        self.config = load_config(self.kind, self._config_path)

    def _browse(self, collection: Collection) -> None:
        self.autosave()
        self.collection = collection
        self.folder = collection.folder or self.folder
        self._go_to(collection.first, collection.drafts[collection.first].parse(self.kind))
        if collection.first:
            self.neighbour(collection.first, -1)

    def _go_to(self, index: int, puzzle: Puzzle) -> None:
        self.autosave()
        opened, before = GridState.of(puzzle), self.session.state
        work = self.saves.work(key_of(opened)) or SavedWork(opened)
        self.index, self.path = index, self.collection.path if self.collection else None
        played = replace(work.sheet, title=opened.title, notes=opened.notes)
        text = ""
        if played == opened or (not played.worked and not opened.worked):
            states = [opened]
        elif (played.digits, played.candidates) == (opened.digits, opened.candidates):
            # Unlike the file, it tells the player's digits from the computer's, and has notes.
            states = [played.bare, played]
        elif before.bare != opened.bare and (work.origin == opened or not opened.worked):
            states = [opened, played]
            text = "Here is your work so far. Undo shows the puzzle as it is in its file."
        else:
            states = [played, opened]
            text = "Undo brings back your other work on this puzzle." if played.worked else ""
        self._begin(PuzzleSession(states, work.trials), replace(work, origin=opened))
        self.session.notice = Notice(text) if text else None

    def _begin(self, session: PuzzleSession, record: SavedWork) -> None:
        self.tasks.cancel()
        self.assistant.close()
        self.session, self._record, self._outdated, self.exercise = session, record, None, None
        self.assistant = Assistant(session, lambda: self.config)
        self._autosaved = self._snapshot()

    def _snapshot(self) -> tuple[GridState, object]:
        """Everything whose change calls for an autosave."""
        session, preferences = self.session, astuple(self.preferences)
        file = self._record.origin, self._record.name
        return session.state, (session.trials, file, session.mode, preferences)

    def _report(self, text: str) -> None:
        if text not in self._problems:
            self._problems.append(text)
            self._warn(text)
