"""Telling the formats apart, and cutting a file into its puzzles."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

from sokoban.errors import InvalidPuzzle, UnreadableInput
from sokoban.puzzles.common.markup import without_markup
from sokoban.puzzles.common.names import quoted
from sokoban.puzzles.common.notes import named_notes
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.tectonic.formats import published, pzpr, tect
from sokoban.puzzles.tectonic.formats.tables import NumberedLine
from sokoban.puzzles.tectonic.parts import PuzzleParts
from sokoban.runtime.decoding import decode

_STARTS = {
    "tect": tect.HEADER,
    "url": pzpr.URL,
    "pzprv3": re.compile(r"pzprv3(\.[0-9]+)?\s*(/.*)?", re.I),
    "janko": re.compile(r"begin|\[begin\]|\[setup\]|puzzle\s+\w+", re.I),
    "puzzlekit": re.compile(r"([0-9]{1,9})\s+([0-9]{1,9})"),
}
_NOTE = re.compile(r"#|[\w-]+:(?!//)|(?:title|author|source|date|rights|info)\s", re.I)
"""A line whose markup is the writer's own."""
_WORD = re.compile(r"[^\W\d_]{3}")
_OF_A_PUZZLE = re.compile(r"/[0-9]+/[0-9]+/|suguru/|^pzprv3", re.I)
_READERS: dict[str, Callable[[Sequence[NumberedLine]], PuzzleParts]] = {
    "tect": tect.read_tect,
    "url": pzpr.read_url,
    "pzprv3": pzpr.read_pzprv3,
    "janko": published.read_janko,
    "puzzlekit": published.read_puzzlekit,
}
WRITERS: dict[str, Callable[[Puzzle], list[str]]] = {
    "tect": tect.write_tect,
    "puzzlekit": published.write_puzzlekit,
    "janko": published.write_janko,
    "url": pzpr.write_url,
    "pzprv3": pzpr.write_pzprv3,
}


def format_started_by(text: str) -> str | None:
    return next((name for name, start in _STARTS.items() if start.fullmatch(text)), None)


def foreign(file_name: str, head: bytes) -> str | None:
    """Recognise a file of Dirkse's Windows program: it has such a name, and no known format."""
    name = file_name.lower()
    if not (name.endswith(".tect") or name.startswith(("tect_", "tecx_"))):
        return None
    if head.startswith(b"tectonic "):  # One of ours, even if it is damaged.
        return None
    with suppress(UnreadableInput):
        texts = [text for _, text in split(decode(head, name).splitlines())]
        if not texts or any(format_started_by(text.partition("\n")[0]) for text in texts):
            return None
    return (
        "this looks like a file of David Dirkse's Tectonic helper for Windows, whose format is"
        " undocumented and cannot be read. The .tect files of sokoban are text, and start with"
        f" 'tectonic {tect.VERSION}'"
    )


def resembles(text: str) -> bool:
    """Whether it starts as a puzzle does, and is not a puzzlekit solution, which starts alike."""
    first, _, rest = text.partition("\n")
    format = format_started_by(first)
    if format == "puzzlekit":
        rows, columns = map(int, first.split())
        return len(words := rest.split()) != rows * columns or "-" in words
    return format is not None and (format != "url" or "suguru" in first)


class _TectonicPiece:
    """The lines of one puzzle so far."""

    def __init__(self, number: int, text: str) -> None:
        self.number = number
        self.lines = [text]
        self._format = format_started_by(text)
        self._filled = 1
        self._section: str | None = None

    def add(self, text: str) -> None:
        self.lines.append(text)
        self._filled += bool(text) and not text.startswith("#")
        self._section = published.janko_section(text) or self._section

    def ends_before(self, text: str) -> bool:
        start = format_started_by(text)
        if self._format == "url":
            return start is not None or not _is_prose(text)
        if start == "janko" and self._format == "janko":
            return self._section not in (None, "begin", "setup")
        if start != "puzzlekit":
            return start is not None
        # Two numbers may also be a row of the puzzle in hand.
        if self._format == "puzzlekit":
            rows, columns = map(int, self.lines[0].split())
            return self._filled > 2 * rows or (columns != 2 and not self.lines[-1])
        return self._format is None or self._section == "end"


def split(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each puzzle's first line number and text. Lines that start with # are comments."""
    piece = None
    for number, line in enumerate(lines, 1):
        text = line.replace("\ufeff", "").strip()
        text = text if _NOTE.match(text) else without_markup(text).strip()
        if text and not text.startswith("#") and (piece is None or piece.ends_before(text)):
            if piece:
                yield piece.number, "\n".join(piece.lines)
            piece = _TectonicPiece(number, text)
        elif piece:
            piece.add(text)
    if piece:
        yield piece.number, "\n".join(piece.lines)


def parse(text: str, first: int) -> PuzzleParts:
    lines = [
        NumberedLine(number, line) for number, line in enumerate(text.split("\n"), first) if line
    ]
    if not lines:
        raise InvalidPuzzle("there is no puzzle")
    format = format_started_by(lines[0].text)
    if format is None:
        raise lines[0].error(
            f"{quoted(lines[0].text)} does not start a tectonic: expected 'tectonic 1', the rows"
            " and columns, 'begin', 'pzprv3' or a puzz.link URL"
        )
    if format != "pzprv3":  # There, # is a hole.
        lines = [line for line in lines if not line.text.startswith("#")]
    end = len(lines)
    while end > 1 and _is_prose(lines[end - 1].text):
        end -= 1
    footing = [note for line in lines[end:] for note in named_notes(line.text)]
    # Words under a puzzle are its notes, unless they are needed as the labels of its blocks.
    if footing and (format == "url" or not _is_row_like(lines[end], lines[end - 1])):
        with suppress(InvalidPuzzle):
            parts = _READERS[format](lines[:end])
            return parts._replace(notes=[*parts.notes, *footing])
    return _READERS[format](lines)


def _is_prose(text: str) -> bool:
    """Whether it is in words, and is no part of a puzzle, even of a faulty one."""
    words = len(text.split()) > 1 or text.startswith(("http://", "https://"))
    return words and bool(_WORD.search(text)) and not _OF_A_PUZZLE.search(text)


def _is_row_like(line: NumberedLine, above: NumberedLine) -> bool:
    """Whether it goes on from a row in which it shares a label."""
    shared = {*line.text.split()} & {*above.text.split()}
    return line.number == above.number + 1 and any(word.isalpha() for word in shared)
