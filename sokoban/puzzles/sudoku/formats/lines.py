"""What one line of a sudoku file is, and the cells that it holds."""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from sokoban.puzzles.sudoku.formats.one_line import CELL_NAME, LINK, LONGEST_ROW, whole_puzzle
from sokoban.puzzles.sudoku.formats.rows import (
    BLANK_MARKS,
    CELL_COUNTS,
    CELL_LIKE,
    listed_row,
    pencilled_row,
    plain_row,
)
from sokoban.puzzles.sudoku.grid import SIZES

SIZE_LINE = re.compile(r"([0-9]{1,2})(?:(?:\s*+[xX]\s*+|\s++)\1)?")
"""The side, once or twice, as some collections put it above a grid."""

_RULE = re.compile(r"[\s+|*.:'=~o\u2500-\u257f-]*")
_DASHES = re.compile(r"([-=~\u2500\u2501\u2550])\s?\1|\.{4}[+:]")
_SERIAL = re.compile(r"[1-9][0-9]{0,2}\)?|[1-9][0-9]?\.")
_SEPARATOR_LINES = ("sep=,", "sep=;", "sep=")
"""Excel's way to name the separator of a table."""
_RECORD = re.compile(r"I[0-9]{3}|E[0-9]{5}")
_COMMENT = re.compile(r"#|//|%|;[^;\d]*$")
_WORD = re.compile(r"[^\W\d_xX]{2}")
_PHRASE = re.compile(r"(?<!\S)[^\W\d_xX]{2}[^\W\d_]{1,30}:? ")
_DATE = re.compile(r"(?:19|20)[0-9]{2}-[01][0-9]-[0-3][0-9]\b")
_TITLE_ROW = re.compile(r"(?=[^,;]*[^\W\d_]{3})[^,;]*[,;]{3,}")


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
    if not (bare[0] in "[({" and listed_row(bare)) and (row := pencilled_row(bare)):
        return ClassifiedLine(LineType.ROW, row[0], box_columns=row[1])
    if _COMMENT.match(bare):
        return ClassifiedLine(LineType.COMMENT, remark=bare.lstrip("#/%;"))
    if section := re.fullmatch(r"\[\s*([A-Za-z ]+?)\s*\]", bare):
        return ClassifiedLine(LineType.SECTION, remark=section[1].lower().replace(" ", ""))
    if re.match(r":[0-9]{4}[^:\s]*:", bare):
        return ClassifiedLine(LineType.LIBRARY)
    if _RULE.fullmatch(bare) and _DASHES.search(bare):
        return ClassifiedLine(
            LineType.RULE, plain_row(bare)[0] if set(bare) <= set("-| \t") else ()
        )
    if bare.lower() in _SEPARATOR_LINES:
        return ClassifiedLine(LineType.BLANK)
    side = SIZE_LINE.fullmatch(bare)
    if ((side and int(side[1]) in SIZES) or _SERIAL.fullmatch(bare)) and "\t" not in text:
        return ClassifiedLine(LineType.PROSE, remark=bare)
    if _RECORD.fullmatch(bare):
        return ClassifiedLine(LineType.RECORD)
    body, _, remark = text.partition("#")
    listed = listed_row(body.strip())
    if not listed and (whole := whole_puzzle(bare)):
        cells, title, in_table = whole
        return ClassifiedLine(LineType.WHOLE, cells, title, in_table=in_table)
    cells, box_columns = listed or plain_row(body)
    if not listed and (_is_prose(body, cells) or _TITLE_ROW.fullmatch(body.strip())):
        return ClassifiedLine(LineType.PROSE, remark=bare)
    line_type = LineType.WHOLE if len(cells) > LONGEST_ROW else LineType.ROW
    unmarked = "." in cells and "." not in body
    return ClassifiedLine(line_type, cells, remark.strip(), box_columns, unmarked=unmarked)


def resembles(text: str) -> bool:
    """Whether it is surely meant as a sudoku, however faulty."""
    lines = [classify(line) for line in text.split("\n")]
    rows = sum(line.type is LineType.ROW and len(line.cells) in SIZES for line in lines)
    return rows >= SIZES[0] or any(
        line.type is LineType.LIBRARY
        or (line.type is LineType.WHOLE and sum(map(CELL_LIKE.__contains__, line.cells)) > 70)
        for line in lines
    )


def _is_prose(text: str, cells: tuple[str, ...]) -> bool:
    if LINK.search(text) or CELL_NAME.search(text) or _DATE.match(text.lstrip()):
        return True
    joined = "".join(cells)
    if len(cells) in SIZES and len(cells) > 9 and len(joined) == len(cells):
        # Letters are digits here, but a row neither mixes their cases nor has a title's spaces.
        last = chr(ord("A") + len(cells) - 1)
        letters = [symbol for symbol in joined if symbol.isalpha() and symbol not in "xX"]
        one_case = "".join(letters).isupper() or "".join(letters).islower() or not letters
        if one_case and all(letter.upper() <= last for letter in letters):
            return not all(symbol.isalnum() or symbol in BLANK_MARKS for symbol in joined)
    likely = sum(symbol in CELL_LIKE for symbol in joined)
    if likely <= LONGEST_ROW and _PHRASE.search(text):
        return True
    if len(cells) not in (*SIZES, *CELL_COUNTS) and not set(joined) - set("-*?"):
        return True  # An ornament, such as * * *
    if len(cells) > LONGEST_ROW or (len(cells) == 9 and len(text.split()) in (1, 9)):
        return likely * 2 <= len(joined)
    return likely * 2 <= len(joined) or bool(_WORD.search(text) and len(cells) not in SIZES)
