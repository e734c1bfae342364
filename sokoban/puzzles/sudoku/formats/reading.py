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
from sokoban.puzzles.common.notes import named_notes
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.common.step import Candidate
from sokoban.puzzles.sudoku.formats.lines import (
    SIZE_LINE,
    ClassifiedLine,
    LineType,
    classify,
    row_indexes,
)
from sokoban.puzzles.sudoku.formats.pieces import row_length
from sokoban.puzzles.sudoku.formats.rows import BLANK_MARKS, CELL_COUNTS, LISTED_BLANK, STEP_MARKS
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
NO_CANDIDATES = "-0"
"""A dash alone would do for us, but HoDoKu would not count it as a cell."""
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
        end = len(lines)
        while end and lines[end - 1].type in (LineType.BLANK, LineType.COMMENT):
            end -= 1
        for number, (text, line) in enumerate(zip(texts[:end], lines, strict=False), self._first):
            if line.type is LineType.SECTION and self._body:
                section = self._sections.setdefault(line.remark, [])
            elif section is not None:
                if text.strip() and (
                    line.unmarked or line.type not in (LineType.RULE, LineType.COMMENT)
                ):
                    section.append((number, text))
                    self._take_notes(text.partition("#")[2])
            elif line.type is LineType.RECORD:
                self._records.append((number, text.strip()))
            elif number in rows or line.type in (LineType.WHOLE, LineType.LIBRARY):
                self._body.append((number, text, line))
                if line.in_table:
                    self._title = ""  # The words above it name the table's columns.
                self._take_remark(line.remark, header=False)
            elif line.type is LineType.PROSE and self._body:
                raise InvalidPuzzle(f"line {number}: {quoted(text)} is not a row of the grid")
            elif line.type is LineType.PROSE and SIZE_LINE.fullmatch(line.remark):
                continue
            elif line.type in (LineType.PROSE, LineType.COMMENT) and not self._body:
                self._take_remark(line.remark, header=has_headers and line.type is LineType.COMMENT)
        for line in lines[end:]:
            if line.remark[:1] in HEADERS or _BOX.fullmatch(line.remark.strip()):
                self._take_remark(line.remark, header=True)
            else:
                self._take_notes(line.remark)

    def _take_notes(self, text: str) -> None:
        for name, value in named_notes(text):
            if name == "title":
                self._title = value
            else:
                self._notes.append((name, value))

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
        return replace(puzzle, title=self._title, notes=tuple(self._notes))

    def _library(self, text: str) -> Puzzle:
        line = LibraryLine.parse(text.partition("#")[0].strip())
        return Puzzle(self._kind, sudoku_grid(3, 3), line.givens, line.entries, line.struck)

    def _grid(self) -> Puzzle:
        number, _, line = self._body[0]
        one_line = len(self._body) == 1 and (line.type is LineType.WHOLE or len(line.cells) == 16)
        if one_line and (groups := _candidate_groups(line.cells)):
            grid = self._shape(CELL_COUNTS[len(groups)], 0)
            return _pencil_marks(self._kind, grid, [(number, group) for group in groups])
        if one_line and len(line.cells) not in CELL_COUNTS:
            nearest = min([*CELL_COUNTS, 9**3], key=lambda count: abs(count - len(line.cells)))
            raise InvalidPuzzle(f"{len(line.cells)} cells, not {nearest}")
        if one_line:
            size, cells = CELL_COUNTS[len(line.cells)], [(number, cell) for cell in line.cells]
        else:
            size, cells = _square([(number, line) for number, _, line in self._body])
        grid = self._shape(size, 0 if one_line else line.box_columns)
        if size <= 9 and _are_pencil_marks([cell for _, cell in cells]):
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
                _mask(grid, cell, number, text.strip()) if text.strip(" .") else -1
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
    if all(
        line.unmarked and line.cells[len(rows) :] == (".",) and len(rows) in SIZES
        for _, line in rows
    ):
        # Each row ends with a separator, and not with an empty cell.
        rows = [(number, line._replace(cells=line.cells[:-1])) for number, line in rows]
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


def _candidate_groups(symbols: Sequence[str]) -> list[str] | None:
    """Each cell's candidates, if the line has a place for every digit of every cell."""
    size = next((size for size in SIZES if size <= 9 and size**3 == len(symbols)), 0)
    if not size:
        return None
    groups = [""] * size**2
    for index, symbol in enumerate(symbols):
        cell, place = divmod(index, size)
        if symbol == SYMBOLS[place]:
            groups[cell] += symbol
        elif symbol not in "0._-" and len(symbols) not in CELL_COUNTS:
            raise InvalidPuzzle(
                f"{quoted(symbol)} stands where r{cell // size + 1}c{cell % size + 1} has the place"
                f" for candidate {place + 1}"
            )
        elif symbol not in "0._-":
            return None
    # Sixty-four symbols may also be an 8x8 puzzle.
    if len(symbols) in CELL_COUNTS and not all(groups):
        return None
    return [group or NO_CANDIDATES for group in groups]


def _are_pencil_marks(cells: Sequence[str]) -> bool:
    """One long cell among blanks is more likely a typing error."""
    if cells.count(LISTED_BLANK) > 1:
        return False
    groups = sum(len(cell) > 1 and cell[-1] != "." for cell in cells)
    return groups > (not {"0", *BLANK_MARKS}.isdisjoint(cells))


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
    blank = max(["0", *marks, LISTED_BLANK], key=used.__getitem__)
    if blank == LISTED_BLANK and 0 < used["0"] <= size and not used[str(size)]:
        return {str(digit - 1): digit for digit in range(size + 1)}
    if used[blank] in (1, len(texts)) and blank != LISTED_BLANK:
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
    if text == LISTED_BLANK:
        name = grid.cell_name(cell)
        return InvalidPuzzle(f"line {number}: {name} is marked as empty unlike the other blanks")
    return InvalidPuzzle(
        f"line {number}: {quoted(text)} in {grid.cell_name(cell)} is neither a digit from 1 to"
        f" {grid.size} nor a blank"
    )


def _mask(grid: SudokuGrid, cell: int, number: int, text: str) -> int:
    if text in ("-", NO_CANDIDATES):
        return 0
    if not set(text.upper()) <= set(SYMBOLS[: grid.size]):
        raise _bad_symbol(grid, cell, number, text)
    return digit_mask(SYMBOLS.index(symbol) + 1 for symbol in text.upper())


def _unmarked(group: str) -> str:
    """A candidate that the step removes, as in `1-23`, is still there before the step."""
    digits = STEP_MARKS.sub("", group)
    return digits if digits.strip("0") else group


def _struck(puzzle: Puzzle, masks: Sequence[int]) -> tuple[Candidate, ...]:
    """The candidates that the filled cells allow and the masks do not."""
    derived = puzzle.position().candidates
    return tuple((i, d) for i, mask in enumerate(masks) for d in digits_of(derived[i] & ~mask))


def _pencil_marks(kind: Kind, grid: SudokuGrid, cells: Sequence[CellText]) -> Puzzle:
    """A lone digit is a given, unless `u` marks it as entered or a peer still has it pencilled."""
    masks = [
        grid.allowed[cell] if text in "._0" else _mask(grid, cell, number, _unmarked(text))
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
