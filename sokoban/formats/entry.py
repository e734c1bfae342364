"""One place in a collection, which holds a level or the reason why it holds none."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from sokoban.model import Level, SavedGame
from sokoban.model.board_text import BoardError
from sokoban.runtime.text import clean_line


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A level as found in the input. Exactly one of `level` and `error` is set."""

    number: int
    """The position in the whole input, from 1. Invalid levels count."""
    title: str
    level: Level | None
    error: str | None = None
    """The file, line and cause, with the column and square where there is one."""
    warnings: tuple[str, ...] = ()
    """What the reader forgave or left out near this level."""
    file: str = ""
    collection: str = ""
    """The name that the file gives itself, else the file's name without its suffix."""
    file_notes: str = ""
    _draft: Draft | None = field(default=None, repr=False, compare=False)
    """What was read of an invalid level, so that the writer can keep it."""


@dataclass(frozen=True)
class Header:
    """What a file says about all of its levels."""

    file: str
    collection: str = ""
    notes: str = ""


@dataclass
class Draft:
    """A level that has been read but not yet checked."""

    rows: Sequence[str]
    lines: Sequence[int]
    """The line of each row in the file. Never empty."""
    exact_columns: bool = True
    """Whether a column of `rows` is a column of the file."""
    title: str = ""
    label: str = ""
    author: str = ""
    notes: str = ""
    solutions: list[SavedGame] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def to_entry(self, number: int, header: Header) -> Entry:
        """Check the level."""
        title = clean_line(self.title) or clean_line(self.label)
        level, error = None, None
        try:
            level = Level(
                tuple(self.rows),
                title=title,
                label=self.label,
                author=self.author,
                notes=self.notes,
                solutions=tuple(self.solutions),
            )
        except BoardError as problem:
            error = f"{header.file}, line {self.lines[problem.line]}"
            if problem.column is not None and self.exact_columns:
                error += f", column {problem.column + 1}"
            error += f": {problem}"
        return Entry(
            number=number,
            title=title,
            level=level,
            error=error,
            warnings=tuple(f"{header.file}, {warning}" for warning in self.warnings),
            file=header.file,
            collection=header.collection,
            file_notes=header.notes,
            _draft=None if level else self,
        )
