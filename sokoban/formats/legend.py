"""Boards drawn in another alphabet, or with a space between squares."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, islice

from sokoban.formats.lines import SourceLine
from sokoban.model.board_text import FLOORS, MAX_SIDE

SQUARES = {
    "wall": "#",
    "floor": "-",
    "goal": ".",
    "box": "$",
    "box-on-goal": "*",
    "player": "@",
    "player-on-goal": "+",
}
ADVICE = (
    "a board in another alphabet, or with a space between squares, is ambiguous: give"
    " `sokoban convert` a legend to read it by, such as --legend 'X=wall B=box &=player'"
)
Legend = Mapping[str, str]
"""The XSB symbol for each symbol that means something else."""

_PAIR = re.compile(r"[\s,]*?(.)\ufe0f?=([a-z][a-z-]*|.)(?:[\s,]+?(?=.\ufe0f?=)|[\s,]*\Z)", re.I)
_WALL_LINE = re.compile(r"[\s,;]*+([^\s=_~/:;-])(?:\1|[ ,;\t]\1){2,}+[\s,;]*+")
_UNUSUAL = re.compile(r"[^-#@+$*._ \t\xa0]")


def parse_legend(text: str) -> dict[str, str]:
    """Read "X=wall B=box". Raises `ValueError`."""
    legend: dict[str, str] = {}
    at = 0
    while at < len(text) or not legend:
        found = _PAIR.match(text, at)
        if not found:
            raise ValueError(f"{text[at:]!r} is not SYMBOL=SQUARE, as in 'X=wall B=box'")
        symbol, square = found[1], SQUARES.get(found[2].lower(), found[2])
        if square not in SQUARES.values():
            raise ValueError(f"{found[2]!r} is not one of {', '.join(SQUARES)}")
        if legend.setdefault(symbol, square) != square:
            raise ValueError(f"{symbol!r} has two meanings")
        at = found.end()
    return legend


def translated(rows: Sequence[str], legend: Legend) -> list[str]:
    """A board in XSB. Symbols that the legend leaves out keep their usual meaning."""
    # U+FE0F follows some emoji, and is no square.
    rows = _unspaced([row.replace("\ufe0f", "") for row in rows])
    table = str.maketrans(dict(legend))
    return [row.translate(table) for row in rows]


def translate_boards(lines: Iterable[SourceLine], legend: Legend) -> Iterator[SourceLine]:
    """Translate the boards, and leave titles and notes as they are."""
    table = str.maketrans({"\ufe0f": "", **legend})

    def is_row(line: SourceLine) -> bool:
        text = line.text.translate(table).strip(FLOORS + "\t,;")
        return not line.literal and bool(text) and text[0] in "#*" and text[-1] in "#*"

    for rows, group in groupby(lines, is_row):
        while run := list(islice(group, 4 * MAX_SIDE if rows else 1)):
            texts = [line.text for line in run]
            # A title such as "1" may be the symbol of a wall.
            start = int(len(texts[0].strip()) < 3 and texts[0].strip().isdecimal())
            if len(run) >= 3:
                texts[start:] = translated(texts[start:], legend)
            yield from (line._replace(text=text) for line, text in zip(run, texts, strict=True))


def may_need_legend(rows: Sequence[str]) -> bool:
    """Whether an invalid board might be a valid one by other rules."""
    whole = "".join(rows)
    if "|" in whole:
        return False
    players, boxes, goals = (sum(map(whole.count, kind)) for kind in ("@+", "$*", ".+*"))
    # If XSB's own pieces are all there, the strange symbol is a slip.
    foreign = _UNUSUAL.search(whole) and not (players == 1 and 0 < boxes == goals)
    return bool(foreign) or _unspaced(rows) != list(rows)


def foreign_board_line(lines: Sequence[SourceLine]) -> int | None:
    """Where a text seems to draw a board: between two lines that repeat one symbol."""
    for _, group in groupby(lines, lambda line: line.blank):
        tops: dict[str, int] = {}
        for line in group:
            wall = _WALL_LINE.fullmatch(line.text)
            if wall and tops.setdefault(wall[1], line.number) < line.number - 1:
                return tops[wall[1]]
    return None


def _unspaced(rows: Sequence[str]) -> list[str]:
    """Drop what only separates squares: a spreadsheet's delimiter, or every second column."""
    for delimiter in "\t,;":
        table = [row.split(delimiter) for row in rows]
        if all(len(cells) > 2 and max(map(len, cells)) == 1 for cells in table):
            return ["".join(cell or " " for cell in cells) for cells in table]
    margin = min((len(row) - len(row.lstrip()) for row in rows), default=0)
    between = "".join(row[margin + 1 :: 2] for row in rows)
    if between and not between.strip(" ,\t"):
        return [row[margin::2] for row in rows]
    return list(rows)
