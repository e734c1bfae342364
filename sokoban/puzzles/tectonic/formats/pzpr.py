"""The puzz.link URL and the pzprv3 file. Both give the borders rather than the blocks."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import compress
from urllib.parse import unquote

from sokoban.puzzles.common.names import quoted
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.tectonic.formats.tables import (
    NumberedLine,
    WordTable,
    grid_of,
    size,
    table_lines,
)
from sokoban.puzzles.tectonic.grid import cell_name, enclosed, sides
from sokoban.puzzles.tectonic.parts import PuzzleParts

URL = re.compile(r"(?:(?:https?://|www\.|puzz\.link|pzv\.jp)[^\s?]*\?|(?=suguru/))(\S*)", re.I)
_ANOTHER_PUZZLE = re.compile(r"^[^\"]*suguru/[0-9]|^\[blocks\]")
_BASE_32 = "0123456789abcdefghijklmnopqrstuv"
_SKIPS = "ghijklmnopqrstuvwxyz"
# Besides the dot, marks that the editor lets a player leave in an empty cell.
_NO_ENTRY = (".", "-", "+", "=", "%", "c")


class _UrlBody:
    """The packed part of a URL, read from the left."""

    def __init__(self, text: str, line: NumberedLine) -> None:
        self.rest = text
        self._line = line

    def bits(self, count: int, what: str) -> list[int]:
        length = -(-count // 5)
        taken, self.rest = self.rest[:length], self.rest[length:]
        if len(taken) < length:
            raise self._line.error(f"the URL ends within its {what}")
        for symbol in taken:
            if symbol not in _BASE_32:
                raise self._line.error(f"unexpected {symbol!r} in the {what} of the URL")
        return [int(symbol, 32) >> shift & 1 for symbol in taken for shift in range(4, -1, -1)][
            :count
        ]

    def givens(self, cells: int, columns: int) -> list[int]:
        digits: list[int] = []
        for used, symbol in enumerate(self.rest, 1):
            if symbol in _SKIPS:
                digits += [0] * (_SKIPS.index(symbol) + 1)
            elif symbol == ".":  # A question mark, which says nothing about its digit.
                digits.append(0)
            elif symbol in _BASE_32[1:16]:
                digits.append(int(symbol, 16))
            else:
                raise self._line.error(
                    f"{symbol!r} at {cell_name(len(digits), columns)} is not a digit"
                )
            if len(digits) >= cells:
                self.rest = self.rest[used:]
                return digits[:cells]
        raise self._line.error(f"the URL ends before {cell_name(len(digits), columns)}")


def read_url(lines: Sequence[NumberedLine]) -> PuzzleParts:
    line = lines[0]
    match = URL.fullmatch(line.text)
    assert match
    # The site's settings, as `key=value`, may come before the puzzle or after it.
    fields = unquote(match[1].partition("#")[0]).split("&")
    puzzle = next((field for field in fields if not re.match(r"[\w-]*(=|$)", field)), fields[0])
    genre, *parts = puzzle.rstrip("/=").split("/")
    if genre.lower().removesuffix("_edit").removesuffix("_play") != "suguru":
        raise line.error(f"this URL is for {quoted(genre)}, not suguru")
    if len(parts) < 3:
        raise line.error("expected suguru/COLUMNS/ROWS/DATA in the URL")
    # Flags of the editor may come before the size.
    rows, columns = size(parts[-2], parts[-3], line)
    body = _UrlBody(parts[-1], line)
    drawn = body.bits(rows * (columns - 1), "borders") + body.bits((rows - 1) * columns, "borders")
    givens = body.givens(rows * columns, columns)
    holes = compress(range(rows * columns), body.bits(rows * columns, "holes") if body.rest else ())
    if body.rest:
        raise line.error(f"unexpected {quoted(body.rest)} at the end of the URL")
    return PuzzleParts(
        enclosed(rows, columns, compress(sides(rows, columns), drawn), holes), givens
    )


def write_url(puzzle: Puzzle) -> list[str]:
    grid = grid_of(puzzle)
    givens = "".join(str(digit) for digit in puzzle.givens)
    givens = re.sub("0{1,20}", lambda run: _SKIPS[len(run[0]) - 1], givens)
    holes = _packed([int(block is None) for block in grid.blocks]) if None in grid.blocks else ""
    body = "".join(map(_packed, _border_flags(puzzle))) + givens + holes
    return [f"https://puzz.link/p?suguru/{grid.columns}/{grid.rows}/{body}"]


def _packed(flags: list[int]) -> str:
    bits = "".join(map(str, flags))
    return "".join(_BASE_32[int(bits[i : i + 5].ljust(5, "0"), 2)] for i in range(0, len(bits), 5))


def _border_flags(puzzle: Puzzle) -> tuple[list[int], list[int]]:
    grid = grid_of(puzzle)
    flags = [int(grid.blocks[a] != grid.blocks[b]) for a, b in sides(grid.rows, grid.columns)]
    across = grid.rows * (grid.columns - 1)
    return flags[:across], flags[across:]


def read_pzprv3(lines: Sequence[NumberedLine]) -> PuzzleParts:
    if "/" in lines[0].text:  # The same file, with slashes for line breaks.
        parts = (part.strip() for part in lines[0].text.split("/"))
        lines = [NumberedLine(lines[0].number, part) for part in parts if part]
    if len(lines) < 4:
        raise lines[-1].error("the file ends before the size of the grid")
    if lines[1].text.lower() != "suguru":
        raise lines[1].error(f"this puzzle is {quoted(lines[1].text)}, not suguru")
    rows, columns = size(lines[2].text, lines[3].text, lines[2])
    # The editor's own records may follow the grids, and pencil marks a cell's entry.
    lines = [NumberedLine(line.number, re.sub(r"\[[0-9,]*\]", "", line.text)) for line in lines]
    used = 4

    def table(what: str, height: int, width: int) -> WordTable:
        nonlocal used
        height = height if width else 0
        start, used = used, used + height
        return WordTable(what, lines[start - 1], lines[start:used], height, width)

    drawn = []
    for borders in table("borders", rows, columns - 1), table("borders", rows - 1, columns):
        for index, word in enumerate(borders.words):
            if word not in ("0", "1"):
                raise borders.error(index, "is not a border: expected 0 or 1")
            drawn.append(word == "1")
    givens = table("givens", rows, columns)
    holes = (cell for cell, word in enumerate(givens.words) if word == "#")
    entries = table("entries", rows, columns).digits(_NO_ENTRY) if used < len(lines) else ()
    if stray := next((line for line in lines[used:] if _ANOTHER_PUZZLE.search(line.text)), None):
        raise stray.error(f"{quoted(stray.text)} follows the last row of the entries")
    grid = enclosed(rows, columns, compress(sides(rows, columns), drawn), holes)
    return PuzzleParts(grid, givens.digits((".", "-", "#")), entries)


def write_pzprv3(puzzle: Puzzle) -> list[str]:
    grid, entries = grid_of(puzzle), dict(puzzle.entries)
    across, down = _border_flags(puzzle)
    givens = (
        "#" if grid.blocks[cell] is None else puzzle.givens[cell] or "." for cell in grid.cells
    )
    return [
        "pzprv3",
        "suguru",
        str(grid.rows),
        str(grid.columns),
        *(table_lines(across, grid.columns - 1) or [""] * grid.rows),
        *table_lines(down, grid.columns),
        *table_lines(givens, grid.columns),
        *table_lines((entries.get(cell, ".") for cell in grid.cells), grid.columns),
    ]
