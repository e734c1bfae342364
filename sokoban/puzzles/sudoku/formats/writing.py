"""From a `Puzzle` to text that reads back the same, as far as each format can hold it.

HoDoKu takes every digit and dot of a text for a cell, and counts only the lines that have one. It
passes over a tenth line. It reads lines in nines as the givens, the state and the candidates.
The 9x9 formats are laid out to suit it.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence

from sokoban.errors import InvalidConfig
from sokoban.puzzles.common.names import look_up
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.sudoku.formats.reading import HEADERS, NO_CANDIDATES
from sokoban.puzzles.sudoku.grid import SYMBOLS, SudokuGrid, usual_box
from sokoban.runtime.text import clean_line

FORMATS = {
    "line": ".sdm",
    "sdk": ".sdk",
    "ss": ".ss",
    "grid": "",
    "pencil": "",
    "sdx": ".sdx",
    "library": "",
}
_FEWEST_MARKS = 83
"""HoDoKu reads fewer digits than this as one for each cell. Repeating a candidate does no harm."""


def write(puzzle: Puzzle, format: str, zeros: bool) -> str:
    grid, format = puzzle.grid, look_up(format, {name: name for name in FORMATS}, "format")
    assert isinstance(grid, SudokuGrid)
    if (format in ("ss", "library") and grid.size != 9) or (
        format in ("pencil", "sdx") and grid.size > 9
    ):
        raise InvalidConfig(f"the {format} format cannot hold a {grid.size}x{grid.size} puzzle")
    # In 16x16 grids, 0 can be a digit.
    blank = "0" if zeros and grid.size != 16 else "."
    return "\n".join(_WRITERS[format](puzzle, grid, blank)) + "\n"


def draw(grid: SudokuGrid, cells: Sequence[str]) -> list[str]:
    """Cells in a frame, with each column as wide as its longest."""
    size, wide = grid.size, grid.box_columns
    widths = [max(map(len, cells[column::size])) for column in range(size)]
    stacks = [range(start, start + wide) for start in range(0, size, wide)]
    rule = "".join("+" + "-" * (sum(widths[c] + 1 for c in stack) + 1) for stack in stacks) + "+"
    lines = []
    for row in range(size):
        if row % grid.box_rows == 0:
            lines.append(rule)
        boxes = (
            " ".join(cells[row * size + c].ljust(widths[c]) for c in stack) for stack in stacks
        )
        lines.append(f"| {' | '.join(boxes)} |")
    return [*lines, rule]


def numbers(digits: bytes, blank: str = ".") -> list[str]:
    width = 2 if len(digits) > 81 else 1
    return [(str(digit) if digit else blank).rjust(width) for digit in digits]


def _symbols(digits: Iterable[int], blank: str) -> str:
    return "".join(SYMBOLS[digit - 1] if digit else blank for digit in digits)


def _rows(grid: SudokuGrid, digits: bytes, blank: str) -> list[str]:
    """A character for each cell, or a frame of numbers where that would be ambiguous."""
    if grid.size > 9 and not _symbols_are_clear(digits):
        return draw(grid, numbers(digits))
    return [_symbols(row, blank) for row in grid.as_rows(digits)]


def _symbols_are_clear(digits: bytes) -> bool:
    """Whether one character for each cell of a large grid would read back the same.

    With letters alone, A would be read as 1. With only 1 to 4, a row would be read as a 4x4 puzzle.
    """
    return any(4 < digit < 10 for digit in digits) or not any(digits)


def _shape(grid: SudokuGrid) -> str:
    box = grid.box_rows, grid.box_columns
    return "" if box == usual_box(grid.size) else f"boxes {box[0]}x{box[1]}"


def _remarks(puzzle: Puzzle, grid: SudokuGrid) -> str:
    return ", ".join(filter(None, [clean_line(puzzle.title), _shape(grid)]))


def _heading(puzzle: Puzzle, grid: SudokuGrid) -> list[str]:
    return [f"# {remarks}"] if (remarks := _remarks(puzzle, grid)) else []


def _looks_like_cells(grid: SudokuGrid, text: str) -> bool:
    return grid.size == 9 and bool(re.search(r"[\d.]", text))


def _footing(notes: Iterable[tuple[str, str]]) -> str:
    """All the notes on one line, to go under the givens."""
    names = {"description": "title"}
    return "# " + "  ".join(f"{names.get(key, key)}: {text}" for key, text in notes if text)


def _line(puzzle: Puzzle, grid: SudokuGrid, blank: str) -> list[str]:
    cells = _symbols(puzzle.givens, blank)
    if grid.size > 9 and not _symbols_are_clear(puzzle.givens):
        cells = ",".join(map(str, puzzle.givens))
    return [" ".join([cells, *_heading(puzzle, grid)])]


def _sdk(puzzle: Puzzle, grid: SudokuGrid, blank: str) -> list[str]:
    letters = {key: letter for letter, key in HEADERS.items()}
    notes = [("description", puzzle.title), *puzzle.notes]
    notes = [(key, clean_line(text)) for key, text in notes if text and key in letters]
    footing = ""
    if _looks_like_cells(grid, "".join(text for _, text in notes)):
        footing, notes = _footing(notes), []
    lines = [f"#{letters[key]}{text}" for key, text in notes]
    lines += [f"# {shape}"] if (shape := _shape(grid)) else []
    rows = _rows(grid, puzzle.givens, blank)
    if puzzle.entries or puzzle.struck:
        return [*lines, "[Puzzle]", *rows, *_progress(puzzle, grid, blank, footing)]
    return [*lines, *rows, footing] if footing else [*lines, *rows]


def _progress(puzzle: Puzzle, grid: SudokuGrid, blank: str, footing: str = "") -> list[str]:
    """The sections that hold a player's work."""
    lines = ["[State]", *_rows(grid, puzzle.digits, blank)]
    if footing:
        # A game has no line to spare. If candidates follow, HoDoKu stops at the state's last cell.
        lines[-1] += f" {footing}"
    if puzzle.struck or footing:
        marks = _marks(puzzle, "")
        if grid.size == 9 and len("".join(marks).replace("-", "")) < _FEWEST_MARKS:
            marks = [mark if mark == NO_CANDIDATES else mark * 2 for mark in marks]
        rows = (marks[start : start + grid.size] for start in grid.cells[:: grid.size])
        lines += ["[PencilMarks]", *map(", ".join, rows)]
    return [*lines, "[GivenMarks]"] if puzzle.marks_given else lines


def _ss(puzzle: Puzzle, grid: SudokuGrid, blank: str) -> list[str]:
    rows = [f"{row[:3]}|{row[3:6]}|{row[6:]}" for row in _rows(grid, puzzle.givens, blank)]
    records = [f"I{cell:02}{digit}" for cell, digit in puzzle.entries]
    records += [f"E{cell:02}{digit:03}" for cell, digit in puzzle.struck]
    lines = [*rows[:3], "-" * 11, *rows[3:6], "-" * 11, *rows[6:]]
    # Opening a file, HoDoKu reads the records. Pasting, it reads the sections, so the last record
    # is repeated to fill its group of nine lines.
    records += records[-1:] * (-len(records) % 9)
    return [*lines, "", *records, *_progress(puzzle, grid, blank)] if records else lines


def _grid(puzzle: Puzzle, grid: SudokuGrid, blank: str) -> list[str]:
    lines = draw(grid, numbers(puzzle.givens, blank))
    if _looks_like_cells(grid, puzzle.title):
        return [*lines, _footing([("title", clean_line(puzzle.title))])]
    return [*_heading(puzzle, grid), *lines]


def _marks(puzzle: Puzzle, entered: str) -> list[str]:
    empty = NO_CANDIDATES if len(puzzle.givens) == 81 else "-"
    cells = [
        _symbols(left or [digit], empty)
        for digit, left in zip(puzzle.digits, puzzle.candidates, strict=True)
    ]
    for cell, _ in puzzle.entries:
        cells[cell] = entered + cells[cell]
    return cells


def _pencil(puzzle: Puzzle, grid: SudokuGrid, blank: str) -> list[str]:
    return draw(grid, _marks(puzzle, ""))


def _sdx(puzzle: Puzzle, grid: SudokuGrid, blank: str) -> list[str]:
    cells = _marks(puzzle, "u")
    rows = [" ".join(cells[start : start + grid.size]) for start in grid.cells[:: grid.size]]
    return [f"# {shape}", *rows] if (shape := _shape(grid)) else rows


def _library(puzzle: Puzzle, grid: SudokuGrid, blank: str) -> list[str]:
    cells = list(_symbols(puzzle.givens, "."))
    for cell, digit in puzzle.entries:
        cells[cell] = f"+{digit}"
    struck = " ".join(f"{digit}{cell // 9 + 1}{cell % 9 + 1}" for cell, digit in puzzle.struck)
    return [f":0000:x:{''.join(cells)}:{struck}:::"]


_WRITERS: dict[str, Callable[[Puzzle, SudokuGrid, str], list[str]]] = {
    "line": _line,
    "sdk": _sdk,
    "ss": _ss,
    "grid": _grid,
    "pencil": _pencil,
    "sdx": _sdx,
    "library": _library,
}
