"""A whole puzzle on one line: bare, spaced, in a link, or among other columns."""

from __future__ import annotations

import re
from itertools import groupby
from typing import NamedTuple
from urllib.parse import unquote

from sokoban.puzzles.sudoku.formats.rows import CELL_COUNTS, CELL_LIKE
from sokoban.puzzles.sudoku.grid import SIZES

LONGEST_ROW = max(SIZES) + 5
"""More cells than this are meant as a whole puzzle, and not as a faulty row."""
LINK = re.compile(r"(?:://|www\.|\.[a-z]{2,6}/|\?\w{1,20}=)\S*")
CELL_NAME = re.compile(r"r[1-9]{1,9}c[1-9]")
"""As in the account of a step."""

_FIELD = re.compile(r"[^\s,;|\"']+")
_LABEL = re.compile(r"[\w-]{1,60}[:=](?=[^:=]+$)")
"""As in `id:cells`."""
_RATING = re.compile(r"(?:\w+=)?-?[0-9]+\.[0-9][0-9./]*")
_GROUP = re.compile(r"[^\s,;:|/+\"'\[\]]+")
_COLUMN_BREAK = re.compile(r"\"\w{1,30}\" ?:|[,;|\"\t]| {2}")
_LINK_BREAK = re.compile(r"[^\w.*-]|\.[a-z]{3,4}\b")
_NINE_ROWS = re.compile(r"(?<![0-9.])[0-9.]{81}(?![0-9.])")
_NINE_BY_NINE = (9**2, 9**3)
"""A symbol for each cell, or for each candidate."""


class WholePuzzle(NamedTuple):
    cells: tuple[str, ...]
    title: str
    in_table: bool
    """Whether it is one of several columns."""


def whole_puzzle(text: str) -> WholePuzzle | None:
    body, _, remark = text.partition("#")
    if span := _groups_in_table(body) or _spaced(body) or _run(body):
        before, after = body[: span[0]], body[span[1] :]
        cells = body[slice(*span)]
        cells = cells if _FIELD.fullmatch(cells) and not {*"/:"} & {*cells} else _joined(cells)
        in_table = bool(before.strip() or after.strip())
        return WholePuzzle(tuple(cells), remark.strip() or _name(before, after), in_table)
    link = LINK.search(text)
    if link and link.start() < len(body) and (cells := _in_link(unquote(link[0]))):
        return WholePuzzle(tuple(cells), text[link.end() :].partition("#")[2].strip(), False)
    return None


def _in_link(link: str) -> str:
    """The part that is most like a puzzle. A link may also hold an id, or the solution."""
    parts = _LINK_BREAK.split(link) + _LINK_BREAK.split(link.replace(",", ""))
    # The link may end a sentence, and a word may touch the cells.
    parts += [parts[-1].removesuffix("."), *_NINE_ROWS.findall(link)]
    exact = [p for p in parts if len(p) in CELL_COUNTS and len(p) >= 81 and _mostly_cells(p)]
    if exact:
        return min(exact, key=lambda part: part.isdigit() and "0" not in part)
    return next((p for p in parts if len(p) > LONGEST_ROW and CELL_LIKE.issuperset(p)), "")


def _joined(text: str) -> str:
    return "".join(_GROUP.findall(text))


def _mostly_cells(run: str) -> bool:
    return sum(symbol in CELL_LIKE for symbol in run) * 2 >= len(run)


def _spaced(text: str) -> tuple[int, int] | None:
    """The whole text, if it is cells in groups, and the groups are not themselves the cells."""
    groups = _GROUP.findall(text)
    cells = "".join(groups)
    if len(cells) <= LONGEST_ROW or not CELL_LIKE.issuperset(cells):
        return None
    # A long run is a puzzle by itself, even if a rating beside it would make up what it lacks.
    # Numbers between separators may leave their blanks empty.
    longest = max(map(len, groups))
    if len(cells) - longest <= 4 or (longest <= 2 and re.search(r"[,;\t]|-1", text)):
        return None
    if len(groups) in (*SIZES, *CELL_COUNTS):
        fits = len(cells) in _NINE_BY_NINE
    else:
        has_blanks = not set(cells) <= set("123456789")
        fits = len(cells) in _NINE_BY_NINE or (has_blanks and 2 < longest <= LONGEST_ROW)
    return (0, len(text)) if fits else None


def _run(text: str) -> tuple[int, int] | None:
    """The first column that is too long for a row, unless it is far shorter than another."""
    runs = [
        field
        for field in _FIELD.finditer(text)
        if len(run := field[0]) > LONGEST_ROW
        and not ("/" in run or LINK.search(run) or CELL_NAME.search(run))
        and (_mostly_cells(run) or len(run) in CELL_COUNTS)
    ]
    longest = min(81, max((len(field[0]) for field in runs), default=0))
    for field in runs:
        if len(field[0]) * 2 > longest:
            label = _LABEL.match(field[0])
            return field.start() + (label.end() if label else 0), field.end()
    return None


def _groups_in_table(text: str) -> tuple[int, int] | None:
    """Equal groups that make up 81 cells, with other columns beside them."""
    # Where blanks are zeros, `7.1` is a rating.
    symbols = CELL_LIKE - {"."} if text.count("0") > text.count(".") else CELL_LIKE
    for width, equal in groupby(_FIELD.finditer(text), lambda g: {*g[0]} <= symbols and len(g[0])):
        found = list(equal)
        if width < 81 and width * len(found) == 81:
            span = found[0].start(), found[-1].end()
            # Cells between commas or tabs may have empty ones among them.
            return None if re.search("[,;\t]", text[slice(*span)]) else span
    return None


def _name(before: str, after: str) -> str:
    """The first column before the cells, or else the first after them that has a letter."""
    first, last = (
        [name for column in _COLUMN_BREAK.split(text) if (name := _trimmed(column))]
        for text in (before, after)
    )
    return next(iter(first or [name for name in last if re.search(r"[^\W\d_]", name)]), "")


def _trimmed(column: str) -> str:
    """Without punctuation around it, or a solution in it. A rating names nothing."""
    words = [word for word in column.split() if len(word) < 64 or not _mostly_cells(word)]
    name = " ".join(words).strip(" :='[]{}")
    return "" if _RATING.fullmatch(name) else name
