"""Cutting a stream of lines into puzzles, so that a bad one does not spoil its neighbours."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from sokoban.errors import UnreadableInput
from sokoban.puzzles.common.markup import without_markup
from sokoban.puzzles.sudoku.formats.between import TEXT, count_notes, unreadable_puzzles
from sokoban.puzzles.sudoku.formats.games import as_one, is_game
from sokoban.puzzles.sudoku.formats.json_text import numbered_lines
from sokoban.puzzles.sudoku.formats.lines import ClassifiedLine, LineType, classify
from sokoban.puzzles.sudoku.formats.pieces import Piece, row_length
from sokoban.puzzles.sudoku.formats.rows import BLANK_MARKS, CELL_LIKE, LISTED_BLANK, is_tabbed_row
from sokoban.puzzles.sudoku.grid import SIZES

_PLAIN_LINE = re.compile(r"[.0-9]{81}")
_NUMBER = re.compile(r"[1-9][0-9]{0,6}(\.[0-9]{1,3})?")
_FLOATS = re.compile(r"[\s,;]*(?:[0-9]{1,2}(?:\.0)?(?:[\s,;]+|$))+")
"""A row as pandas or NumPy writes it."""
_MOST_LINES = 2000
"""A piece ends after so many, to bound the work on a file that is no sudoku."""
_ONE_LINE = (LineType.WHOLE, LineType.LIBRARY)
_BLANKS = {"0", LISTED_BLANK, *BLANK_MARKS}

Found = Iterator[tuple[int, str]]
"""Each puzzle's text, after the number of its first line."""


def split(lines: Iterable[str]) -> Found:
    splitter = _Splitter()
    try:
        for number, line in numbered_lines(lines):
            if splitter.piece is None and _PLAIN_LINE.fullmatch(text := line.rstrip()):
                splitter.heading, splitter.end = (), number
                yield number, text
            else:
                yield from splitter.take(number, line)
    except UnreadableInput:
        yield from splitter.release()
        raise
    yield from splitter.close_piece(last=True)
    yield from splitter.release()


class _Splitter:
    def __init__(self) -> None:
        self.piece: Piece | None = None
        self.heading: Sequence[str] = ()
        """The lines over the latest puzzle."""
        self.end = 0
        """The number of its last line, or 0 before the first."""
        self._held: list[Piece] = []
        """The latest grids. Their notes, or the rest of their game, may still follow."""
        self._width_above = 0
        """That of a full grid, until a blank line or another grid follows it."""
        self._titled = False
        """Whether the file began with prose. If not, prose in a list is a bad puzzle."""

    def take(self, number: int, raw: str) -> Found:
        text, line = _cleaned(raw)
        piece = self.piece
        if piece is not None and (piece.is_ended_by(line) or len(piece.texts) > _MOST_LINES):
            touched = piece.is_full() and piece.types[-1] is not LineType.BLANK
            self._width_above = row_length(piece.rows) if touched else 0
            yield from self.close_piece()
        if self._is_figure(line):
            text, line = f"# {text}", ClassifiedLine(LineType.PROSE)
        elif line.type not in TEXT:
            self._width_above = 0
        if self.piece is None and line.type is LineType.BLANK:
            return
        self.piece = piece = self.piece or Piece(number)
        self._titled = self._titled or (line.type is LineType.PROSE and not self.end)
        piece.add(text, line)
        if line.type in _ONE_LINE and not piece.in_section:
            yield from self.close_piece()

    def _is_figure(self, line: ClassifiedLine) -> bool:
        """Whether it is a rating, a time or the like, just under a grid and unlike any row."""
        width, count = self._width_above, len(line.cells)
        if line.type is not LineType.ROW or not width or abs(count - width) <= 1:
            return False
        text = "".join(line.cells)
        if CELL_LIKE.issuperset(text):
            return count not in SIZES and bool(_NUMBER.fullmatch(text))
        return count not in SIZES or count < 9

    def close_piece(self, last: bool = False) -> Found:
        piece, self.piece = self.piece, None
        if piece is None:
            return
        one_line = piece.types[-1] in _ONE_LINE and not piece.in_section
        if self._held and len(piece.rows) == 1 and not piece.in_section:
            # A footer such as a year or a version is too short for a row of the grid above.
            width = min(9, row_length(self._held[-1].rows))
            if len(piece.rows[0].cells) < width - 1:
                piece.take_rows_as_prose()
        if not (one_line or piece.rows or self.end):
            if last and LineType.PROSE in piece.types:
                index = piece.types.index(LineType.PROSE)
                yield piece.first + index, piece.texts[index]
            return
        yield from self._share_text(piece, one_line)
        if not (one_line or piece.rows):
            yield from self.release()
            return
        over = zip(piece.texts[: piece.heading()], piece.types, strict=False)
        self.heading = [text for text, type in over if type in (*TEXT, LineType.BLANK)]
        self.end = piece.first + len(piece.texts) - 1 - (piece.types[-1] is LineType.BLANK)
        if one_line:
            yield from self.release()
            yield piece.first, "\n".join(piece.texts)
            return
        self._held.append(piece)
        if count := next((count for count in (3, 2) if is_game(self._held[-count:])), 0):
            self._held[-count:] = [as_one(self._held[-count:])]
        yield from self.release(keep=2)

    def _share_text(self, piece: Piece, one_line: bool) -> Found:
        """Give the grid above its notes, and report the prose that stands for a puzzle."""
        under_grid = bool(self._held)
        count = 0
        if not (one_line or piece.rows):
            count = len(piece.texts)
        elif self.end:
            count = count_notes(piece, self.heading, piece.first == self.end + 1, under_grid)
        bad = unreadable_puzzles(piece, under_grid or not self.end or bool(piece.rows))
        if one_line and not self._titled:
            bad |= {i for i in range(count, len(piece.types)) if piece.types[i] is LineType.PROSE}
        if under_grid:
            for text, type in zip(piece.texts[: min([count, *bad])], piece.types, strict=False):
                if type in TEXT:
                    is_comment = classify(text).type is LineType.COMMENT
                    self._held[-1].texts.append(text if is_comment else f"# {text}")
                    self._held[-1].types.append(LineType.COMMENT)
        if bad:
            yield from self.release()
            yield from ((piece.first + index, piece.texts[index]) for index in sorted(bad))
        piece.drop(max([count, *(index + 1 for index in bad)]))

    def release(self, keep: int = 0) -> Found:
        while len(self._held) > keep:
            yield from _texts(self._held.pop(0))


def _cleaned(raw: str) -> tuple[str, ClassifiedLine]:
    """A line without markup, though a comment stays as it was written."""
    body, mark, comment = raw.partition("#")
    text = without_markup(body) + mark + comment
    if ".0" in text and len(re.findall(r"[\s,;]", text)) >= 3 and _FLOATS.fullmatch(text):
        text = text.replace(".0", "")
    text = text if "\t" in text and is_tabbed_row(text) else text.rstrip()
    return text, classify(text)


def _texts(piece: Piece) -> Found:
    # Sixteen cells are a row of a 16x16 grid, or with digits up to 4 the whole of a 4x4 one.
    if row_length(piece.rows) == 16 and not piece.in_section and "|" not in "".join(piece.texts):
        filled = [used for row in piece.rows if (used := set(row.cells) - _BLANKS)]
        if sum(symbols <= set("1234") for symbols in filled) * 4 > len(filled) * 3:
            first, texts = piece.first, []
            for text, type in zip(piece.texts, piece.types, strict=True):
                texts.append(text)
                if type is LineType.ROW:
                    yield first, "\n".join(texts)
                    first, texts = first + len(texts), []
            return
    yield piece.first, "\n".join(piece.texts)
