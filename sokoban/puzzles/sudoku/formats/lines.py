"""What one line of a sudoku file is, and the cells that it holds."""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from sokoban.puzzles.sudoku.grid import SIZES

CELL_COUNTS = {size * size: size for size in SIZES}
BLANK_MARKS = "._-*?xX"
"""What people write for an empty cell, besides 0."""
SIZE_LINE = re.compile(r"([0-9]{1,2})(?:\s*[ xX]\s*\1)?")
"""The side, once or twice, as some collections put it above a grid."""

_LONGEST_ROW = max(SIZES)
_RULE = re.compile(r"[\s+|*.:'=~o\u2500-\u257f-]*")
_DASHES = re.compile(r"([-=~\u2500\u2501\u2550])\s?\1|\.{4}[+:]")
_BARS = re.compile(r"[|!\u2502\u2503\u2551]")
_RECORD = re.compile(r"I[0-9]{3}|E[0-9]{5}")
_COMMENT = re.compile(r"#|//|%|;[^;\d]*$")
_FIELD = re.compile(r"[^\s,;|\"']+")
_WORD = re.compile(r"[^\W\d_xX]{2}")
_TITLE_ROW = re.compile(r"(?=[^,;]*[^\W\d_]{3})[^,;]*[,;]{3,}")
_CELL_LIKE = frozenset("0123456789" + BLANK_MARKS)


class LineType(Enum):
    BLANK = auto()
    COMMENT = auto()
    SECTION = auto()
    """`[Puzzle]`."""
    RULE = auto()
    """A horizontal border. It has `cells` if it could also be a row of blanks."""
    RECORD = auto()
    """A move in Simple Sudoku's notation."""
    LIBRARY = auto()
    WHOLE = auto()
    """All the cells of a puzzle."""
    ROW = auto()
    PROSE = auto()


class ClassifiedLine(NamedTuple):
    """What a line seems to be, judged without its neighbours."""

    type: LineType
    cells: tuple[str, ...] = ()
    remark: str = ""
    """The words of a comment, or those beside a whole puzzle; a section's name."""
    box_columns: int = 0
    """In a row, the cells before its first inner bar or gap."""
    in_table: bool = False
    """Whether a whole puzzle is one of several columns."""
    unmarked: bool = False
    """Whether a row's blanks are empty cells of a table. Its `cells` have dots for them."""


def row_indexes(lines: Sequence[ClassifiedLine]) -> list[int]:
    """Which of one puzzle's lines hold cells. A row of blanks can look like a border.

    A long run of dots is a border if other rows have bars. Dashes, or bare separators, are a row if
    other rows are as long and show their blanks in the same way.
    """
    rows = [line for line in lines if line.type is LineType.ROW]
    barred = any(row.box_columns for row in rows)
    dashed = {len(row.cells) for row in rows if {"-", "--"} & set(row.cells)}
    unmarked = {len(row.cells) for row in rows if row.unmarked}

    def holds_cells(line: ClassifiedLine) -> bool:
        if line.type is LineType.RULE:
            return len(line.cells) in (unmarked if line.unmarked else dashed)
        dots = not line.box_columns and len(line.cells) > 10 and set(line.cells) == {"."}
        return line.type is LineType.ROW and not (barred and dots)

    return [index for index, line in enumerate(lines) if holds_cells(line)]


def classify(text: str) -> ClassifiedLine:
    bare = text.strip()
    if not bare.strip(',;\t" '):
        count = max(map(text.count, ",;\t")) + 1
        if count in SIZES:
            return ClassifiedLine(LineType.RULE, (".",) * count, unmarked=True)
        return ClassifiedLine(LineType.BLANK)
    if _COMMENT.match(bare):
        return ClassifiedLine(LineType.COMMENT, remark=bare.lstrip("#/%;"))
    if section := re.fullmatch(r"\[\s*([A-Za-z ]+?)\s*\]", bare):
        return ClassifiedLine(LineType.SECTION, remark=section[1].lower().replace(" ", ""))
    if re.match(r":[0-9]{4}[^:\s]*:", bare):
        return ClassifiedLine(LineType.LIBRARY)
    if _RULE.fullmatch(bare) and _DASHES.search(bare):
        return ClassifiedLine(LineType.RULE, _row(bare)[0] if set(bare) <= set("-| \t") else ())
    if (side := SIZE_LINE.fullmatch(bare)) and int(side[1]) in SIZES and "\t" not in text:
        return ClassifiedLine(LineType.PROSE, remark=bare)
    if _RECORD.fullmatch(bare):
        return ClassifiedLine(LineType.RECORD)
    if whole := _whole(bare):
        return whole
    body, _, remark = text.partition("#")
    cells, box_columns = _row(body)
    if _is_prose(body, cells) or _TITLE_ROW.fullmatch(bare):
        return ClassifiedLine(LineType.PROSE, remark=bare)
    line_type = LineType.WHOLE if len(cells) > _LONGEST_ROW + 5 else LineType.ROW
    unmarked = "." in cells and "." not in body
    return ClassifiedLine(line_type, cells, remark.strip(), box_columns, unmarked=unmarked)


def resembles(text: str) -> bool:
    """Whether it is surely meant as a sudoku, however faulty."""
    lines = [classify(line) for line in text.split("\n")]
    rows = sum(line.type is LineType.ROW and len(line.cells) in SIZES for line in lines)
    return rows >= SIZES[0] or any(
        line.type is LineType.LIBRARY
        or (line.type is LineType.WHOLE and sum(map(_CELL_LIKE.__contains__, line.cells)) > 70)
        for line in lines
    )


def is_tabbed_row(text: str) -> bool:
    """Whether it was copied from a spreadsheet, with nothing between the tabs for a blank."""
    fields = text.split("\t")
    if not _leaves_blanks_empty(fields):
        return False
    # A tab before or after a full row is no cell.
    return len(fields) in (9, 16) or fields.count("") > 1 or len(text.split()) not in SIZES


def _leaves_blanks_empty(fields: Sequence[str]) -> bool:
    cells = [field.strip() for field in fields]
    # In a large grid, a lone 0 or X can be a digit.
    marks = sum(cell in {"0", *BLANK_MARKS} for cell in cells) - (len(cells) > 10)
    return len(cells) in SIZES and "" in cells and marks <= 0 and max(map(len, cells)) <= 2


def _whole(text: str) -> ClassifiedLine | None:
    """A run of cells too long for a row, which may be one column among several."""
    body, _, remark = text.partition("#")
    for field in _FIELD.finditer(body):
        run = field[0]
        likely = sum(symbol in _CELL_LIKE for symbol in run) * 2 >= len(run)
        if len(run) > _LONGEST_ROW + 5 and "/" not in run and (likely or len(run) in CELL_COUNTS):
            return ClassifiedLine(
                LineType.WHOLE, tuple(run), remark.strip(), in_table=run != body.strip()
            )
    return None


def _row(text: str) -> tuple[tuple[str, ...], int]:
    text = re.sub(r"\],|[\[\]\"]", "", text.replace("], [", ", ").replace("],[", ","))
    boxed = _BARS.split(text.strip())[1:-1]
    if is_tabbed_row(text) or (text.strip()[:1] in "|│║" and _leaves_blanks_empty(boxed)):
        return tuple(field.strip() or "." for field in boxed or text.split("\t")), 0
    for separator in ",;":
        if text.count(separator) >= 3:
            fields = [field.strip() or "." for field in text.split(separator)]
            # A final separator is a last, empty cell only where blanks are left empty.
            marked = "." in text or ("0" in fields and "." not in fields[:-1])
            spare = marked or len(fields) not in (*SIZES, *CELL_COUNTS)
            trailing = spare and text.rstrip().endswith(separator)
            return tuple(fields[: len(fields) - trailing]), 0
    starred = _split_row(text.strip(" \t:"))
    # Stars are blanks, or else the frame.
    is_blank = len(starred[0]) in (*SIZES, *CELL_COUNTS)
    return starred if is_blank else _split_row(text.strip(" \t*:"))


def _split_row(text: str) -> tuple[tuple[str, ...], int]:
    parts = [part.split() for part in _BARS.split(text.replace("/", " "))]
    parts = [part for part in parts if part]
    words = [word for part in parts for word in part]
    if not _are_runs(words):
        return tuple(words), len(parts[0]) if len(parts) > 1 else 0
    first = parts[0] if len(parts) > 1 else words[:1]
    return tuple("".join(words)), len("".join(first)) if len(words) > 1 else 0


def _are_runs(words: list[str]) -> bool:
    """Whether each character is a cell, as in `... 2.1 ...`, rather than each word."""
    symbols = set("".join(words))
    if len(words) == 4 and symbols <= set("1234u"):
        return False
    if len(words) <= 3 or any(
        len(word) > 1 and "." in word and set(word) != {"."} for word in words
    ):
        return True
    lengths = {len(word) for word in words}
    if len(lengths) > 1 or lengths == {1}:
        return False
    # Groups of pencil marks may happen to be equally long, but they have no blanks.
    return len(words) <= 5 or (len(words[0]) == len(words) and bool(symbols & {"0", *BLANK_MARKS}))


def _is_prose(text: str, cells: tuple[str, ...]) -> bool:
    joined = "".join(cells)
    if len(cells) in SIZES and len(cells) > 9 and len(joined) == len(cells):
        # Letters are digits here, but a row neither mixes their cases nor has a title's spaces.
        last = chr(ord("A") + len(cells) - 1)
        letters = [symbol for symbol in joined if symbol.isalpha() and symbol not in "xX"]
        one_case = "".join(letters).isupper() or "".join(letters).islower() or not letters
        if one_case and all(letter.upper() <= last for letter in letters):
            return not all(symbol.isalnum() or symbol in BLANK_MARKS for symbol in joined)
    likely = sum(symbol in _CELL_LIKE for symbol in joined)
    if len(cells) not in (*SIZES, *CELL_COUNTS) and not set(joined) - set("-*?"):
        return True  # An ornament, such as * * *
    if len(cells) > _LONGEST_ROW + 5 or (len(cells) == 9 and len(text.split()) in (1, 9)):
        return likely * 2 <= len(joined)
    return likely * 2 <= len(joined) or bool(_WORD.search(text) and len(cells) not in SIZES)
