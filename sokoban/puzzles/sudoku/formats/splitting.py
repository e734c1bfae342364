"""Cutting a stream of lines into puzzles, so that a bad one does not spoil its neighbours."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from sokoban.puzzles.sudoku.formats.lines import (
    BLANK_MARKS,
    ClassifiedLine,
    LineType,
    classify,
    is_tabbed_row,
    row_indexes,
)
from sokoban.puzzles.sudoku.grid import SIZES

_PLAIN_LINE = re.compile(r"[.0-9]{81}")
# These bound the work on a file that is no sudoku. A piece ends after `_MOST_LINES` lines, and
# only its last `_MOST_ROWS` rows and borders are looked at.
_MOST_LINES = 2000
_MOST_ROWS = 3 * max(SIZES)


def row_length(rows: Iterable[ClassifiedLine]) -> int:
    """The length that most rows have; among equals, a size of sudoku."""
    counts = Counter(len(row.cells) for row in rows)
    return max(counts, key=lambda length: (counts[length], length in SIZES, length == 9))


class _SudokuPiece:
    """The lines of one puzzle so far: headers, then rows, then any saved progress."""

    def __init__(self, first: int) -> None:
        self.first = first
        self.texts: list[str] = []
        self.rows: list[ClassifiedLine] = []
        self.prose = 0
        """The number of its first line of prose, if it has any."""
        self.in_section = False
        self._lines: list[ClassifiedLine] = []
        """Its rows and borders."""
        self._gaps = 0
        self._after_gap = False

    def add(self, text: str, line: ClassifiedLine) -> None:
        if line.type is LineType.PROSE and not self.prose:
            self.prose = self.first + len(self.texts)
        self.texts.append(text)
        if line.type is LineType.SECTION and self.rows:
            self.in_section = True
        elif line.type in (LineType.ROW, LineType.RULE) and line.cells and not self.in_section:
            self._gaps += self._after_gap and not self._is_rule(line)
            self._lines = [*self._lines[-_MOST_ROWS:], line]
            self.rows = [self._lines[index] for index in row_indexes(self._lines)]
        spare = line.unmarked and not self.in_section and self._is_rule(line)
        self._after_gap = (spare or line.type is LineType.BLANK) and bool(self.rows)

    def _is_rule(self, line: ClassifiedLine) -> bool:
        lines = [*self._lines, line]
        could_be = line.type in (LineType.ROW, LineType.RULE)
        return could_be and len(lines) - 1 not in row_indexes(lines)

    def is_ended_by(self, line: ClassifiedLine) -> bool:
        if not self.rows or line.type in (LineType.BLANK, LineType.RECORD) or self._is_rule(line):
            return False
        if line.type is LineType.SECTION:
            return line.remark == "puzzle"
        if self.in_section:
            return self._after_gap and (line.type is not LineType.ROW or self.texts[-2][:1] != "[")
        if line.type in (LineType.WHOLE, LineType.LIBRARY):
            return True
        size, count = row_length(self.rows), len(self.rows)
        if count >= size >= SIZES[0] and count > 2:
            return True
        if line.type not in (LineType.ROW, LineType.RULE):
            return self._after_gap
        # A blank line does not end a grid if it falls between bands, or after every row.
        between_bands = count > 1 and any(count % rows == 0 == size % rows for rows in (2, 3, 5))
        spaced = self._gaps == count - 1
        return self._after_gap and not ((between_bands or spaced) and len(line.cells) == size)


def split(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    piece: _SudokuPiece | None = None
    # Prose between one-line puzzles is reported as a bad puzzle. But if the file began with
    # prose, such lines are titles.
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
        if piece is None and line.type is LineType.BLANK:
            continue
        piece = piece or _SudokuPiece(number)
        titled = titled or (line.type is LineType.PROSE and not found)
        if line.type in (LineType.WHOLE, LineType.LIBRARY) and not piece.in_section:
            if piece.prose and not titled:
                yield from _prose_lines(piece)
                piece = _SudokuPiece(number)
            yield piece.first, "\n".join([*piece.texts, text])
            piece, found = None, True
        else:
            piece.add(text, line)
    if piece is not None and piece.rows:
        yield from _finish(piece)
    elif piece is not None and piece.prose and not found:
        yield next(_prose_lines(piece))
    elif piece is not None and not titled:
        yield from _prose_lines(piece)


def _prose_lines(piece: _SudokuPiece) -> Iterator[tuple[int, str]]:
    for number, text in enumerate(piece.texts, piece.first):
        if classify(text).type is LineType.PROSE:
            yield number, text


def _finish(piece: _SudokuPiece) -> Iterator[tuple[int, str]]:
    if not piece.rows:
        return
    # Sixteen cells are a row of a 16x16 grid, or with digits up to 4 the whole of a 4x4 one.
    if row_length(piece.rows) == 16 and not piece.in_section and "|" not in "".join(piece.texts):
        filled = [used for row in piece.rows if (used := set(row.cells) - {"0", *BLANK_MARKS})]
        if sum(symbols <= set("1234") for symbols in filled) * 4 > len(filled) * 3:
            first, texts = piece.first, []
            for text in piece.texts:
                texts.append(text)
                if classify(text).type is LineType.ROW:
                    yield first, "\n".join(texts)
                    first, texts = first + len(texts), []
            return
    yield piece.first, "\n".join(piece.texts)
