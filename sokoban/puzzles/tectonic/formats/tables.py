"""What the formats share: numbered lines, and tables with a word for each cell."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from sokoban.errors import InvalidPuzzle
from sokoban.puzzles.common.names import quoted
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.tectonic.grid import TectonicGrid, cell_name, check_row, check_size

BLANKS = ("-", ".", "0", "_")
_NUMBER = re.compile("[0-9]{1,9}")


class NumberedLine(NamedTuple):
    """A line of a file, stripped and never empty, with its number for error messages."""

    number: int
    text: str

    def error(self, problem: str) -> InvalidPuzzle:
        return InvalidPuzzle(f"line {self.number}: {problem}")

    @contextmanager
    def in_errors(self) -> Iterator[None]:
        """Add this line's number to an error."""
        try:
            yield
        except InvalidPuzzle as error:
            raise self.error(str(error)) from None


def number(word: str, line: NumberedLine) -> int:
    if not _NUMBER.fullmatch(word):
        raise line.error(f"expected a number, not {quoted(word)}")
    return int(word)


def size(rows: str, columns: str, line: NumberedLine) -> tuple[int, int]:
    shape = number(rows, line), number(columns, line)
    with line.in_errors():
        check_size(*shape)
    return shape


class WordTable:
    """The words of some lines, in reading order. `heading` is the line that announced them."""

    def __init__(
        self,
        what: str,
        heading: NumberedLine,
        lines: Sequence[NumberedLine],
        rows: int,
        columns: int,
    ) -> None:
        self.words: list[str] = []
        self._lines = lines
        self._columns = columns
        for row, line in enumerate(lines[:rows]):
            words = line.text.split()
            if len(words) != columns:
                with line.in_errors():
                    check_row(row, len(words), columns)
            self.words += words
        if len(lines) > rows:
            raise lines[rows].error(
                f"{quoted(lines[rows].text)} follows the last row of the {what}"
            )
        if len(lines) < rows:
            last = lines[-1] if lines else heading
            raise last.error(f"the {what} end before A{len(lines) + 1}; expected {rows} rows")

    def error(self, cell: int, problem: str) -> InvalidPuzzle:
        name, word = cell_name(cell, self._columns), quoted(self.words[cell])
        return self._lines[cell // self._columns].error(f"{word} at {name} {problem}")

    def digits(self, blanks: Sequence[str] = BLANKS) -> list[int]:
        for cell, word in enumerate(self.words):
            if word not in blanks and not _NUMBER.fullmatch(word):
                raise self.error(cell, "is not a digit")
        return [0 if word in blanks else int(word) for word in self.words]


def grid_of(puzzle: Puzzle) -> TectonicGrid:
    assert isinstance(puzzle.grid, TectonicGrid)
    return puzzle.grid


def table_lines(words: Iterable[object], columns: int, *, aligned: bool = False) -> list[str]:
    cells = [str(word) for word in words]
    width = max(map(len, cells), default=0) if aligned else 0
    return [
        " ".join(word.ljust(width) for word in cells[start : start + columns]).rstrip()
        for start in range(0, len(cells), columns or 1)
    ]
