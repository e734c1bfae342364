"""The puzzles of one file, each parsed only when it is opened."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from sokoban.errors import InvalidPuzzle
from sokoban.puzzles.common.files import PuzzleText
from sokoban.puzzles.common.kind import Kind
from sokoban.runtime.sources import bundled_files

MOST_PUZZLES = 100_000  # more would take longer to open, and more memory


@dataclass(frozen=True)
class Collection:
    name: str
    drafts: list[PuzzleText]
    first: int
    """The index of the first puzzle that is valid."""
    source: str = ""
    """Its path or bundled name. Pasted text has none."""
    folder: Path | None = None
    path: Path | None = None
    """The file to save to, if it holds just this puzzle in the format that keeps everything."""

    @staticmethod
    def of(kind: Kind, source: str, drafts: Iterable[PuzzleText], whole: bool = True) -> Collection:
        """Raises `SokobanError` if it has no valid puzzle."""
        listed, errors = list(islice(drafts, MOST_PUZZLES)), []
        path = Path(source)
        for index, draft in enumerate(listed):
            try:
                draft.parse(kind)
            except InvalidPuzzle as error:
                errors.append(error)
                continue
            if not os.path.isfile(source):  # noqa: PTH113 (never raises)
                named = source in samples(kind)
                return Collection(source if named else "", listed, index, source if named else "")
            path = path.absolute()
            lossless = path.suffix.lower() == kind.formats[kind.saved_format]
            save_to = path if whole and lossless and len(listed) == 1 else None
            return Collection(path.name, listed, index, str(path), path.parent, save_to)
        raise errors[0] if errors else InvalidPuzzle("there is no puzzle in it")


def samples(kind: Kind) -> list[str]:
    """The names of the bundled collections."""
    return list(bundled_files(kind.suffixes))
