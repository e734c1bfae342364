"""The cells of one row, however they are written."""

from __future__ import annotations

import re
from collections.abc import Sequence

from sokoban.puzzles.sudoku.grid import SIZES

CELL_COUNTS = {size * size: size for size in SIZES}
BLANK_MARKS = "._-*?xX"
"""What people write for an empty cell, besides 0."""
CELL_LIKE = frozenset("0123456789" + BLANK_MARKS)
LISTED_BLANK = "-1"
"""Stands for each way in which a program prints an empty cell."""
STEP_MARKS = re.compile(r"[-+*#@^%&~$'\"()\[\]{}A-Za-z]")
"""What picks out a step's cells and candidates in a pencil-mark grid."""

Row = tuple[tuple[str, ...], int]
"""The cells, and how many come before the first inner bar or gap."""

_BARS = re.compile(r"[|!\u2502\u2503\u2551]")
_MARK = STEP_MARKS.pattern
_PENCILLED = re.compile(rf"{_MARK}{{0,3}}(?:[1-9](?:[-+()\[\]]?[1-9]){{0,8}}{_MARK}{{0,2}}|\.)|-0")
_TOUCHING_MARK = re.compile(r"(?<=[0-9.])(?=[*#@^%&~$A-Za-z]{1,2}[0-9.])")
"""Where a mark has taken the place of the space between two cells."""
_PLACES = re.compile("".join(f"[{digit}.0]" for digit in range(1, 10)))
_LIST_START = re.compile(r"^[A-Za-z][\w.\[\] ]{0,40}(?:= ?[\w.]{0,20}\(?|\()(?= ?[\[{(])")
_QUOTED_ROW = re.compile(r"\s*+'?([^\s,']{4,25})'?,?\s*")
"""A string in a program's list."""
_LIST_ITEM = re.compile(r"[^\s,;\[\]{}()|]+")
_LISTED = re.compile(r"(-1(?:\.0?)?|none|null|nil|nan|na|' '|'')|'?([0-9]{1,2}|\.)(\.0?)?'?", re.I)


def listed_row(text: str) -> Row | None:
    """Numbers as a program prints them, such as `[5, -1, None, 3.0]`."""
    items = _LIST_ITEM.findall(_LIST_START.sub("", text).replace("' '", "''").replace('"', "'"))
    if len(items) not in (*SIZES, *CELL_COUNTS) or re.search(r"[,;]\s*[,;]", text):
        return None
    cells, bracketed = [], bool(re.search(r"[\[{(]", text))
    for item in items:
        found = _LISTED.fullmatch(item)
        # Outside brackets, `3.` is two cells.
        if not found or (found[3] == "." and not bracketed) or (found[3] and found[2] == "."):
            return None
        cells.append(found[2] or LISTED_BLANK)
    if not (LISTED_BLANK in cells or bracketed):
        return None
    return tuple(cells), len(_LIST_ITEM.findall(text.strip("| ").partition("|")[0])) % len(cells)


def pencilled_row(text: str) -> Row | None:
    """Groups of candidates with a step's marks, such as `*26`, or with a place for each digit."""
    if re.match("#[A-Z]", text):
        return None  # A header of an .sdk file.
    if 5 <= len(_BARS.sub(" ", text).split()) < 9:
        text = _TOUCHING_MARK.sub(" ", text)
    parts = [words for part in _BARS.split(text) if (words := part.split())]
    words = [word for part in parts for word in part]
    box_columns = len(parts[0]) if len(parts) > 1 else 0
    if len(words) == 9 and all(_PLACES.fullmatch(word) and word.strip(".0") for word in words):
        return tuple(re.sub("[.0]", "", word) for word in words), box_columns
    # Dashes, stars and letters also come in runs of cells, such as `-1 *2`, but those are fewer.
    counts = (9,) if not box_columns else (6, 8, 9) if "#" not in text else (4, 6, 8, 9)
    if len(words) in counts and STEP_MARKS.search(text) and all(map(_PENCILLED.fullmatch, words)):
        return tuple(re.sub(r"[*#@^%&~$]", "", word) for word in words), box_columns
    return None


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


def plain_row(text: str) -> Row:
    text = re.sub(r"\],|[\[\]\"]", "", text.replace("], [", ", ").replace("],[", ","))
    if quoted := _QUOTED_ROW.fullmatch(text):
        text = quoted[1]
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


def _split_row(text: str) -> Row:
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
