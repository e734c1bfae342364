"""Cutting a stream of lines into puzzles, so that a bad one does not spoil its neighbours."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from sokoban.puzzles.sudoku.formats.lines import (
    BLANK_MARKS,
    Line,
    Sort,
    classify,
    is_tabbed_row,
    row_indexes,
)
from sokoban.puzzles.sudoku.grid import SIZES

_PLAIN_LINE = re.compile(r"[.0-9]{81}")
# Headers beyond these are dropped, and rows beyond them start a new piece.
_MOST_LINES = 2000
_MOST_ROWS = 3 * max(SIZES)


def row_length(rows: Iterable[Line]) -> int:
    """The length that most rows have; among equals, a size of sudoku."""
    counts = Counter(len(row.cells) for row in rows)
    return max(counts, key=lambda length: (counts[length], length in SIZES, length == 9))


class _Piece:
    """The lines of one puzzle so far: headers, then rows, then any saved progress."""

    def __init__(self, first: int) -> None:
        self.first = first
        self.texts: list[str] = []
        self.rows: list[Line] = []
        self.prose = 0
        """The number of its first line of prose, if it has any."""
        self.in_section = False
        self._lines: list[Line] = []
        """Its rows and borders."""
        self._gaps = 0
        self._after_gap = False

    def add(self, text: str, line: Line) -> None:
        if line.sort is Sort.PROSE and not self.prose:
            self.prose = self.first + len(self.texts)
        self.texts.append(text)
        if line.sort is Sort.SECTION and self.rows:
            self.in_section = True
        elif line.sort in (Sort.ROW, Sort.RULE) and line.cells and not self.in_section:
            self._gaps += self._after_gap and not self._is_rule(line)
            self._lines = [*self._lines[-_MOST_ROWS:], line]
            self.rows = [self._lines[index] for index in row_indexes(self._lines)]
        spare = line.unmarked and not self.in_section and self._is_rule(line)
        self._after_gap = (spare or line.sort is Sort.BLANK) and bool(self.rows)

    def _is_rule(self, line: Line) -> bool:
        lines = [*self._lines, line]
        return line.sort in (Sort.ROW, Sort.RULE) and len(lines) - 1 not in row_indexes(lines)

    def is_ended_by(self, line: Line) -> bool:
        if not self.rows or line.sort in (Sort.BLANK, Sort.RECORD) or self._is_rule(line):
            return False
        if line.sort is Sort.SECTION:
            return line.remark == "puzzle"
        if self.in_section:
            return self._after_gap and (line.sort is not Sort.ROW or self.texts[-2][:1] != "[")
        if line.sort in (Sort.WHOLE, Sort.LIBRARY):
            return True
        size, count = row_length(self.rows), len(self.rows)
        if count >= size >= SIZES[0] and count > 2:
            return True
        if line.sort not in (Sort.ROW, Sort.RULE):
            return self._after_gap
        # Blank lines may part the bands of boxes, or all the rows.
        between_bands = count > 1 and any(count % rows == 0 == size % rows for rows in (2, 3, 5))
        spaced = self._gaps == count - 1
        return self._after_gap and not ((between_bands or spaced) and len(line.cells) == size)


def split(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    piece: _Piece | None = None
    # Words between one-line puzzles are a bad line, unless the file began with words.
    titled = found = False
    for number, raw in enumerate(lines, 1):
        text = raw if "\t" in raw and is_tabbed_row(raw) else raw.rstrip()
        if piece is None and _PLAIN_LINE.fullmatch(text):
            found = True
            yield number, text
            continue
        line = classify(text)
        if piece is not None and (piece.is_ended_by(line) or len(piece.texts) > _MOST_LINES):
            yield from _finish(piece)
            found, piece = found or bool(piece.rows), None
        if piece is None and line.sort is Sort.BLANK:
            continue
        piece = piece or _Piece(number)
        titled = titled or (line.sort is Sort.PROSE and not found)
        if line.sort in (Sort.WHOLE, Sort.LIBRARY) and not piece.in_section:
            if piece.prose and not titled:
                yield from _strays(piece)
                piece = _Piece(number)
            yield piece.first, "\n".join([*piece.texts, text])
            piece, found = None, True
        else:
            piece.add(text, line)
    if piece is not None and piece.rows:
        yield from _finish(piece)
    elif piece is not None and piece.prose and not found:
        yield next(_strays(piece))
    elif piece is not None and not titled:
        yield from _strays(piece)


def _strays(piece: _Piece) -> Iterator[tuple[int, str]]:
    for number, text in enumerate(piece.texts, piece.first):
        if classify(text).sort is Sort.PROSE:
            yield number, text


def _finish(piece: _Piece) -> Iterator[tuple[int, str]]:
    if not piece.rows:
        return
    # Sixteen cells are a row of a 16x16 grid, or with digits up to 4 the whole of a 4x4 one.
    if row_length(piece.rows) == 16 and not piece.in_section and "|" not in "".join(piece.texts):
        filled = [used for row in piece.rows if (used := set(row.cells) - {"0", *BLANK_MARKS})]
        if sum(symbols <= set("1234") for symbols in filled) * 4 > len(filled) * 3:
            first, texts = piece.first, []
            for text in piece.texts:
                texts.append(text)
                if classify(text).sort is Sort.ROW:
                    yield first, "\n".join(texts)
                    first, texts = first + len(texts), []
            return
    yield piece.first, "\n".join(piece.texts)
