"""Where puzzles come from, and go to: text, files, folders, standard input, bundled collections."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sokoban.errors import InvalidPuzzle, UnreadableInput
from sokoban.puzzles.common.kind import Kind
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.runtime.decoding import decode, untrimmed_lines
from sokoban.runtime.files import replace_file
from sokoban.runtime.sources import bundled_files, files_under, read_text


class PuzzleText(NamedTuple):
    """One puzzle's text, cut from its input but not yet read."""

    number: int
    line: int
    """Where the text starts. If 0, the text is why a file of a folder could not be read."""
    text: str
    file: str = ""
    """Named only in a folder."""

    def parse(self, kind: Kind) -> Puzzle:
        if not self.line:
            raise InvalidPuzzle(self.text)
        try:
            return kind.parse(self.text, self.line)
        except InvalidPuzzle as error:
            raise InvalidPuzzle(f"{self.file}: {error}" if self.file else str(error)) from None


def read_drafts(
    kind: Kind, source: str | os.PathLike[str], skip: Collection[Path] = ()
) -> Iterator[PuzzleText]:
    """Stream a file, a folder, "-" (standard input) or a bundled collection.

    `skip` names files to leave out of a folder.
    Raises `UnreadableInput`, from the call or while iterating, if a whole input is bad.
    """
    name = os.fspath(source)
    if source == "-":
        return _cut(kind, *read_text("-"))
    # Windows takes any row of dots for the current folder, but a long one is an empty grid.
    if name.startswith("...") and not name.strip("."):
        return _cut(kind, "<text>", [name])
    if os.path.isdir(name):  # noqa: PTH112 (Path's version raises on over-long names)
        return _read_folder(kind, Path(name), skip)
    if os.path.lexists(name):
        return _read_file(kind, Path(name))
    bundled = bundled_files(kind.suffixes)
    if isinstance(source, str) and name in bundled:
        return _cut(kind, name, [decode(bundled[name].read_bytes(), name)])
    if kind.resembles(name) or _is_puzzle(kind, name):
        return _cut(kind, "<text>", [name])
    names = f" (bundled: {', '.join(bundled)})" if bundled else ""
    raise UnreadableInput(f"{name or repr(name)}: no such file, folder or collection{names}")


def _is_puzzle(kind: Kind, text: str) -> bool:
    """Whether a puzzle was pasted in place of a file's name."""
    try:
        parse(kind, text)
    except (InvalidPuzzle, UnreadableInput):
        return False
    return True


def _read_file(kind: Kind, path: Path, first: int = 1, file: str = "") -> Iterator[PuzzleText]:
    head = b""
    with suppress(OSError):  # `read_text` reports it below.
        if path.is_file():
            with path.open("rb") as stream:
                head = stream.read(4096)
    if head and (reason := kind.foreign(path.name, head)):
        raise UnreadableInput(f"{path}: {reason}")
    return _cut(kind, *read_text(path), first, file)


def _cut(
    kind: Kind, name: str, pieces: Iterable[str], first: int = 1, file: str = ""
) -> Iterator[PuzzleText]:
    number = first
    for line, text in kind.split(untrimmed_lines(pieces, name)):
        yield PuzzleText(number, line, text, file)
        number += 1
    if number == first:
        raise UnreadableInput(f"{name}: there are no puzzles in it")


def _read_folder(kind: Kind, folder: Path, skip: Collection[Path]) -> Iterator[PuzzleText]:
    number = 0
    for path in files_under(folder, skip):
        expected = path.suffix.lower() in kind.suffixes
        if not expected and not _holds_puzzles(kind, path):
            continue
        try:
            for draft in _read_file(kind, path, number + 1, str(path)):
                number = draft.number
                yield draft
        except UnreadableInput as error:
            number += 1
            yield PuzzleText(number, 0, str(error))
    if not number:
        raise UnreadableInput(f"{folder}: the folder has no {kind.name} files")


def _holds_puzzles(kind: Kind, path: Path) -> bool:
    """Tells a collection from a README."""
    try:
        return any(
            (draft.number == 1 and kind.resembles(draft.text)) or _is_puzzle(kind, draft.text)
            for draft in _cut(kind, *read_text(path))
        )
    except UnreadableInput:
        return False


def load(kind: Kind, source: str | os.PathLike[str]) -> list[Puzzle]:
    puzzles = []
    for draft in read_drafts(kind, source):
        try:
            puzzles.append(draft.parse(kind))
        except InvalidPuzzle as error:
            raise InvalidPuzzle(f"puzzle {draft.number}: {error}") from None
    return puzzles


def parse(kind: Kind, text: str) -> Puzzle:
    """The one puzzle in a string."""
    if plain := kind.plain_givens(text.rstrip()):
        try:
            return Puzzle(kind, *plain)
        except InvalidPuzzle:
            pass  # The full parser below raises it again, with the line number.
    pieces = list(kind.split(untrimmed_lines([text], "<text>")))
    puzzles = [kind.parse(piece, line) for line, piece in pieces]
    if len(puzzles) != 1:
        raise InvalidPuzzle(f"the text holds {len(puzzles)} puzzles, not one")
    return puzzles[0]


def format_for(kind: Kind, path: str | os.PathLike[str]) -> str:
    """The first format with a file's suffix, or else the one that keeps everything."""
    suffix = Path(path).suffix.lower()
    return next((name for name, own in kind.formats.items() if own == suffix), kind.saved_format)


def joined(texts: Iterable[str]) -> Iterator[str]:
    """The texts of a collection, with a blank line around any of several lines."""
    apart = None
    for text in texts:
        long = text.count("\n") > 1
        yield text if apart is None or not (apart or long) else f"\n{text}"
        apart = long


def save(
    path: str | os.PathLike[str],
    puzzles: Puzzle | Iterable[Puzzle],
    format: str | None = None,
    *,
    zeros: bool = False,
) -> None:
    """Write puzzles to a file, all or nothing. The format follows its suffix unless named."""
    texts = (
        puzzle.to_text(format or format_for(puzzle.kind, path), zeros=zeros)
        for puzzle in ([puzzles] if isinstance(puzzles, Puzzle) else puzzles)
    )
    replace_file(Path(path), (text.encode("utf-8", "replace") for text in joined(texts)))
