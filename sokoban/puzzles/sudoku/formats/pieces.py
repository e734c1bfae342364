"""The lines of one puzzle, and the line at which they end."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from sokoban.puzzles.sudoku.formats.lines import ClassifiedLine, LineType, row_indexes
from sokoban.puzzles.sudoku.grid import SIZES

_MOST_ROWS = 3 * max(SIZES)
"""Only so many rows and borders are looked at, to bound the work on a file that is no sudoku."""
_SECTIONS = ("state", "pencilmarks", "givenmarks", "colours", "colors", "solution")
"""These belong to the grid above. After a blank line, any other name is a heading."""
_CELLS = (LineType.ROW, LineType.WHOLE, LineType.LIBRARY)
_NO_CELLS = (LineType.BLANK, LineType.COMMENT, LineType.RULE)


def row_length(rows: Iterable[ClassifiedLine]) -> int:
    """The length that most rows have; among equals, a size of sudoku."""
    counts = Counter(len(row.cells) for row in rows)
    return max(counts, key=lambda length: (counts[length], length in SIZES, length == 9))


class Piece:
    """The lines of one puzzle so far: headers, then rows, then any saved progress."""

    def __init__(self, first: int) -> None:
        self.first = first
        self.texts: list[str] = []
        self.rows: list[ClassifiedLine] = []
        self.types: list[LineType] = []
        """One for each text."""
        self.in_section = False
        self._section, self._section_rows = "", 0
        self._lines: list[ClassifiedLine] = []
        """Its rows and borders."""
        self._gaps = 0
        self._after_gap = False

    def add(self, text: str, line: ClassifiedLine) -> None:
        self.texts.append(text)
        self.types.append(line.type)
        self._section_rows += line.unmarked or line.type not in _NO_CELLS
        if line.type is LineType.SECTION and self.rows:
            self.in_section, self._section, self._section_rows = True, line.remark, 0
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

    def is_full(self) -> bool:
        """Whether it has as many rows as they have cells."""
        return bool(self.rows) and len(self.rows) >= row_length(self.rows) >= SIZES[0]

    def heading(self) -> int:
        """How many lines come before the first with cells."""
        return next((i for i, type in enumerate(self.types) if type in _CELLS), len(self.types))

    def drop(self, count: int) -> None:
        """Give up the first lines of the heading."""
        self.first += count
        del self.texts[:count], self.types[:count]

    def take_rows_as_prose(self) -> None:
        self.types = [LineType.PROSE if type is LineType.ROW else type for type in self.types]
        self.rows = []

    def is_ended_by(self, line: ClassifiedLine) -> bool:
        if not self.rows or line.type in (LineType.BLANK, LineType.RECORD) or self._is_rule(line):
            return False
        if line.type is LineType.SECTION:
            return line.remark == "puzzle" or (self._after_gap and line.remark not in _SECTIONS)
        if self.in_section:
            if self._section == "givenmarks":  # It has no lines.
                return True
            if line.type is LineType.PROSE and self._section_rows >= len(self.rows):
                return True
            return self._after_gap and (line.type is not LineType.ROW or self.texts[-2][:1] != "[")
        if line.type in (LineType.WHOLE, LineType.LIBRARY):
            return True
        if self.is_full():
            return True
        size, count = row_length(self.rows), len(self.rows)
        if line.type not in (LineType.ROW, LineType.RULE):
            return self._after_gap
        # A blank line does not end a grid if it falls between bands, or after every row.
        between_bands = count > 1 and any(count % rows == 0 == size % rows for rows in (2, 3, 5))
        spaced = self._gaps == count - 1
        return self._after_gap and not ((between_bands or spaced) and len(line.cells) == size)
