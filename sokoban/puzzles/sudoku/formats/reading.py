"""From the text of one puzzle to a `Puzzle`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

from sokoban.errors import InvalidPuzzle
from sokoban.puzzles.common.kind import Kind
from sokoban.puzzles.common.masks import digit_mask, digits_of
from sokoban.puzzles.common.names import quoted
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.common.step import Candidate
from sokoban.puzzles.sudoku.formats.lines import (
    BLANK_MARKS,
    CELL_COUNTS,
    SIZE_LINE,
    ClassifiedLine,
    LineType,
    classify,
    row_indexes,
)
from sokoban.puzzles.sudoku.formats.splitting import row_length
from sokoban.puzzles.sudoku.grid import SIZES, SYMBOLS, SudokuGrid, sudoku_grid, usual_box
from sokoban.puzzles.sudoku.library import LibraryLine
from sokoban.runtime.text import clean_line

HEADERS = {
    "A": "author",
    "D": "description",
    "C": "comment",
    "B": "date",
    "S": "source",
    "L": "level",
    "U": "url",
}
_OTHER = 255
_PLAIN_VALUES = bytes(
    b"0123456789".find(byte) & _OTHER if byte != ord(".") else 0 for byte in range(256)
)
_BOX = re.compile(r"\bboxes ([1-9][0-9]?)x([1-9][0-9]?)\b")

CellText = tuple[int, str]
"""A cell's text, after the number of its line."""


def plain_givens(text: str) -> tuple[SudokuGrid, bytes] | None:
    if len(text) != 81 or not text.isascii():
        return None
    givens = text.encode().translate(_PLAIN_VALUES)
    return None if _OTHER in givens else (sudoku_grid(3, 3), givens)


def read(kind: Kind, text: str, first: int) -> Puzzle:
    if plain := plain_givens(text):
        try:
            return Puzzle(kind, *plain)
        except InvalidPuzzle as error:
            raise InvalidPuzzle(f"line {first}: {error}") from None
    return _SudokuReader(kind, text, first).read()


class _SudokuReader:
    def __init__(self, kind: Kind, text: str, first: int) -> None:
        self._kind = kind
        self._first = first
        self._title = ""
        self._notes: list[tuple[str, str]] = []
        self._box: tuple[int, int] | None = None
        self._body: list[tuple[int, str, ClassifiedLine]] = []
        self._records: list[tuple[int, str]] = []
        self._sections: dict[str, list[tuple[int, str]]] = {}
        self._take_lines(text.split("\n"))

    def _take_lines(self, texts: list[str]) -> None:
        section, lines = None, [classify(text) for text in texts]
        has_headers = not any(line.type in (LineType.WHOLE, LineType.LIBRARY) for line in lines)
        rows = {self._first + index for index in row_indexes(lines)}
        for number, (text, line) in enumerate(zip(texts, lines, strict=True), self._first):
            if line.type is LineType.SECTION and self._body:
                section = self._sections.setdefault(line.remark, [])
            elif section is not None:
                if text.strip() and (
                    line.unmarked or line.type not in (LineType.RULE, LineType.COMMENT)
                ):
                    section.append((number, text))
            elif line.type is LineType.RECORD:
                self._records.append((number, text.strip()))
            elif number in rows or line.type in (LineType.WHOLE, LineType.LIBRARY):
                self._body.append((number, text, line))
                if line.in_table:
                    self._title = ""  # The words above it name the table's columns.
                self._take_remark(line.remark, header=False)
            elif line.type is LineType.PROSE and self._body:
                raise InvalidPuzzle(f"line {number}: {quoted(text)} is not a row of the grid")
            elif line.type in (LineType.PROSE, LineType.COMMENT) and not self._body:
                self._take_remark(line.remark, header=has_headers and line.type is LineType.COMMENT)

    def _take_remark(self, remark: str, header: bool) -> None:
        if box := _BOX.search(remark):
            self._box = int(box[1]), int(box[2])
            remark = _BOX.sub("", remark).rstrip(" ,")
        words = clean_line(remark)
        if header and remark[:1] == "D":
            self._title = words[1:].strip()
        elif header and remark[:1] in HEADERS:
            self._notes.append((HEADERS[remark[0]], words[1:].strip()))
        elif words:
            self._title = words

    def read(self) -> Puzzle:
        if not self._body:
            words = quoted(self._title)
            raise InvalidPuzzle(f"line {self._first}: {words} is not a sudoku, nor a row of one")
        number, text, line = self._body[0]
        try:
            puzzle = self._library(text) if line.type is LineType.LIBRARY else self._grid()
            puzzle = self._with_records(self._with_sections(puzzle))
        except InvalidPuzzle as error:
            placed = str(error).startswith("line ")
            raise InvalidPuzzle(str(error) if placed else f"line {number}: {error}") from None
        title = "" if SIZE_LINE.fullmatch(self._title) else self._title
        return replace(puzzle, title=title, notes=tuple(self._notes))

    def _library(self, text: str) -> Puzzle:
        line = LibraryLine.parse(text.partition("#")[0].strip())
        return Puzzle(self._kind, sudoku_grid(3, 3), line.givens, line.entries, line.struck)

    def _grid(self) -> Puzzle:
        number, _, line = self._body[0]
        one_line = len(self._body) == 1 and (line.type is LineType.WHOLE or len(line.cells) == 16)
        if one_line and len(line.cells) not in CELL_COUNTS:
            nearest = min(CELL_COUNTS, key=lambda count: abs(count - len(line.cells)))
            raise InvalidPuzzle(f"{len(line.cells)} cells, not {nearest}")
        if one_line:
            size, cells = CELL_COUNTS[len(line.cells)], [(number, cell) for cell in line.cells]
        else:
            size, cells = _square([(number, line) for number, _, line in self._body])
        grid = self._shape(size, 0 if one_line else line.box_columns)
        if size <= 9 and sum(len(cell) > 1 and cell[-1] != "." for _, cell in cells) > 1:
            return _pencil_marks(self._kind, grid, cells)
        return Puzzle(self._kind, grid, _values(grid, cells))

    def _shape(self, size: int, drawn_columns: int) -> SudokuGrid:
        if self._box is not None:
            if self._box[0] * self._box[1] != size or 1 in self._box:
                rows, columns = self._box
                raise InvalidPuzzle(f"boxes of {rows}x{columns} do not fit a {size}x{size} grid")
            return sudoku_grid(*self._box)
        if 1 < drawn_columns < size and size % drawn_columns == 0:
            return sudoku_grid(size // drawn_columns, drawn_columns)
        return sudoku_grid(*usual_box(size))

    def _with_sections(self, puzzle: Puzzle) -> Puzzle:
        """SadMan's `[State]` and `[PencilMarks]`. Colours and the like are passed over."""
        grid = puzzle.grid
        assert isinstance(grid, SudokuGrid)
        if state := self._sections.get("state"):
            rows = [(number, classify(text)) for number, text in state]
            digits = _values(grid, _square(rows, grid.size)[1])
            entries = [(i, d) for i, d in enumerate(digits) if d and d != puzzle.givens[i]]
            puzzle = replace(puzzle, entries=tuple(entries))
        if marks := self._sections.get("pencilmarks"):
            rows = [
                (number, ClassifiedLine(LineType.ROW, tuple(text.split(","))))
                for number, text in marks
            ]
            masks = [
                # A player who has noted nothing in a cell has ruled nothing out.
                _mask(grid, cell, number, text.strip(" -")) if text.strip(" .") else -1
                for cell, (number, text) in enumerate(_square(rows, grid.size)[1])
            ]
            puzzle = replace(puzzle, struck=_struck(puzzle, masks))
        return replace(puzzle, marks_given=True) if "givenmarks" in self._sections else puzzle

    def _with_records(self, puzzle: Puzzle) -> Puzzle:
        entries, struck = dict(puzzle.entries), set(puzzle.struck)
        for number, record in self._records:
            cell, digit = int(record[1:3]), int(record[3:])
            if cell not in puzzle.grid.cells or digit not in puzzle.grid.digits:
                raise InvalidPuzzle(f"line {number}: {record} names no cell and digit of the grid")
            if record[0] == "E":
                struck.add((cell, digit))
            elif not puzzle.givens[cell]:
                entries[cell] = digit
            elif puzzle.givens[cell] != digit:
                raise InvalidPuzzle(f"line {number}: {puzzle.grid.cell_name(cell)} is a given")
        return replace(puzzle, entries=tuple(sorted(entries.items())), struck=tuple(sorted(struck)))


def _square(
    rows: Sequence[tuple[int, ClassifiedLine]], size: int = 0
) -> tuple[int, list[CellText]]:
    """The side of a grid and its cells, if its rows are as many as they are long."""
    size = size or row_length(line for _, line in rows)
    if size not in SIZES or (len(rows) == 1 and size != 9):
        wanted = "a puzzle has 81, and a row 9" if len(rows) == 1 else "no sudoku is that wide"
        raise InvalidPuzzle(f"line {rows[0][0]}: {size} cells, but {wanted}")
    for number, line in rows:
        if len(line.cells) != size:
            raise InvalidPuzzle(f"line {number}: {len(line.cells)} cells in a row, not {size}")
    if len(rows) != size:
        raise InvalidPuzzle(f"line {rows[-1][0]}: the grid ends at row {len(rows)} of {size}")
    return size, [(number, cell) for number, line in rows for cell in line.cells]


def _values(grid: SudokuGrid, cells: Sequence[CellText]) -> bytes:
    known = _alphabet(grid.size, [text.upper() for _, text in cells])
    for cell, (number, text) in enumerate(cells):
        if text.upper() not in known:
            raise _bad_symbol(grid, cell, number, text)
    return bytes(known[text.upper()] for _, text in cells)


def _alphabet(size: int, texts: Sequence[str]) -> dict[str, int]:
    """The digit of each symbol in this grid, with 0 for a blank.

    Digits are numbers, or past 9 the letters from A. A large grid may also use letters alone, or
    start at 0. Besides 0, dots and underscores, only the commonest blank mark is accepted, and not
    if it appears once or in every cell: that is more likely a typing error.
    """
    used = Counter(texts)
    marks = [mark * width for mark in BLANK_MARKS.upper() for width in (1, 2)]
    blank = max(["0", *marks], key=used.__getitem__)
    if used[blank] in (1, len(texts)):
        blank = "."
    symbols = SYMBOLS[:size]
    if size > 9 and not any(text.strip("0").isdigit() for text in used):
        symbols = ascii_uppercase[:size]
    elif size > 9 and used["0"] and set(marks) & set(used) and _can_start_at_zero(size, used):
        symbols = f"0{symbols[:-1]}"
    known = {f"{digit:{width}}": digit for digit in range(size + 1) for width in ("", "02")}
    known |= dict.fromkeys([blank, ".", "..", "_"], 0)
    return known | {symbol: digit for digit, symbol in enumerate(symbols, 1)}


def _can_start_at_zero(size: int, used: Counter[str]) -> bool:
    numbered = any(len(text) > 1 and text.isdigit() for text in used)
    return used["0"] <= size and not used[SYMBOLS[size - 1]] and not numbered


def _bad_symbol(grid: SudokuGrid, cell: int, number: int, text: str) -> InvalidPuzzle:
    return InvalidPuzzle(
        f"line {number}: {quoted(text)} in {grid.cell_name(cell)} is neither a digit from 1 to"
        f" {grid.size} nor a blank"
    )


def _mask(grid: SudokuGrid, cell: int, number: int, text: str) -> int:
    if not set(text.upper()) <= set(SYMBOLS[: grid.size]):
        raise _bad_symbol(grid, cell, number, text)
    return digit_mask(SYMBOLS.index(symbol) + 1 for symbol in text.upper())


def _struck(puzzle: Puzzle, masks: Sequence[int]) -> tuple[Candidate, ...]:
    """The candidates that the filled cells allow and the masks do not."""
    derived = puzzle.position().candidates
    return tuple((i, d) for i, mask in enumerate(masks) for d in digits_of(derived[i] & ~mask))


def _pencil_marks(kind: Kind, grid: SudokuGrid, cells: Sequence[CellText]) -> Puzzle:
    """A lone digit is a given, unless `u` marks it as entered or a peer still has it pencilled."""
    masks = [
        grid.allowed[cell] if text in "._0" else _mask(grid, cell, number, text.lstrip("uU+-"))
        for cell, (number, text) in enumerate(cells)
    ]
    pencilled = [
        mask if mask & mask - 1 and text not in "._0" else 0
        for mask, (_, text) in zip(masks, cells, strict=True)
    ]
    givens, entries = bytearray(len(cells)), []
    for cell, mask in enumerate(masks):
        if mask.bit_count() != 1:
            continue
        if cells[cell][1][0] in "uU+":
            entries.append((cell, mask.bit_length()))
        elif not any(pencilled[peer] & mask for peer in grid.peers[cell]):
            givens[cell] = mask.bit_length()
    puzzle = Puzzle(kind, grid, bytes(givens), tuple(entries))
    return replace(puzzle, struck=_struck(puzzle, masks), marks_given=not entries)
