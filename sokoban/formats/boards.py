"""Finding the boards among the lines of a text file.

A damaged board must still be found, whole, or the levels after it would be renumbered.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from sokoban.errors import UnreadableInput
from sokoban.formats.lines import SourceLine
from sokoban.model.board_text import FLOORS
from sokoban.runtime.decoding import MAX_INPUT

_FLOOR = re.escape(FLOORS) + "\t"
_PLAIN = re.compile(f"[#@+$*.{_FLOOR}]+")
_ANY_SPELLING = re.compile(f"[#@+$*.pPmMbBo0-9()|{_FLOOR}]+")
_DECORATION = re.compile(f"[*B0-9()|{_FLOOR}]*[*B)|{_FLOOR}]")
_ENCLOSED = re.compile(f"[0-9(){_FLOOR}]*[#*B](?:.*[#*B])?[)|]*(?:[0-9]*[{_FLOOR}][)|]*)*")
_NUMBERED = re.compile(r"#+\s*\d+|#+\s+\d+\s+#+")
_RULER = re.compile(r"[-_]+|\*{3,}")
_WORD = re.compile(r"[^\W\d_]{3,}")
_PLAYER = re.compile("[@+pPmM]")
_PIECE = re.compile("[@+$*.pPmMbBo]")
_RESPELLED = re.compile("[0-9()|pPmMbBo]")
_WHOLE_BOARD = re.compile(r"\||[0-9]{4}|[0-9]\(")
_MAX_LINES = 1_000_000
# A longer run of rows is searched for boards before it ends. Less holds fewer lines, but
# searches more often.
_LONG_RUN = 1000


class _LineKind(Enum):
    ROW = auto()  # has a wall, and only symbols of a board
    DAMAGED = auto()  # a row but for a few symbols
    LOOSE = auto()  # no wall: a row only beside other rows
    CODED_LOOSE = auto()  # likewise, and only if those use counts or letters too
    FRAMED = auto()  # starts or ends with a wall but reads as text: a row only between rows
    TEXT = auto()


class Section(NamedTuple):
    """A board and the text above it. The last section of a file has no board."""

    gap: list[SourceLine]
    board: list[SourceLine]


def find_sections(lines: Iterable[SourceLine], file: str) -> Iterator[Section]:
    """Cut the lines into sections, holding little more than one level at a time."""
    gap: list[SourceLine] = []
    run: list[SourceLine] = []
    kinds: list[_LineKind] = []
    size, long_run = 0, _LONG_RUN

    def sections(*, ended: bool) -> Iterator[Section]:
        nonlocal gap, size
        texts = [line.text for line in run]
        if ended and _is_plain_board(texts, kinds):
            yield Section(gap, run.copy())
            gap, size = [], 0
            del run[:], kinds[:]
            return
        pieces = list(_separate(texts, kinds))
        stop = len(run) if ended else pieces.pop().start
        start = 0
        for piece in pieces:
            board = _trim(piece, texts, kinds)
            if _is_board(board, texts, kinds):
                yield Section(gap + run[start : board.start], run[board.start : board.stop])
                gap, start, size = [], board.stop, 0
        gap += run[start:stop]
        del run[:stop], kinds[:stop]

    for line in lines:
        size += len(line.text)
        if size > MAX_INPUT or len(gap) + len(run) > _MAX_LINES:
            raise UnreadableInput(
                f"{file}, line {(gap or run or [line])[0].number}: the text from here to the next"
                f" level is larger than the limit of {MAX_INPUT >> 20} MB or {_MAX_LINES:,} lines"
            )
        kind = _LineKind.TEXT if line.literal or not line.text else _classify(line.text)
        if kind is _LineKind.TEXT:
            if run:
                yield from sections(ended=True)
            gap.append(line)
            continue
        run.append(line)
        kinds.append(kind)
        if len(run) > long_run:
            yield from sections(ended=False)
            long_run = _LONG_RUN + 2 * len(run)
    if run:
        yield from sections(ended=True)
    yield Section(gap, [])


def _is_plain_board(texts: list[str], kinds: list[_LineKind]) -> bool:
    """The usual case, which needs none of the care below."""
    whole = "".join(texts)
    return (
        kinds.count(_LineKind.ROW) == len(kinds) > 1
        and whole.count("@") + whole.count("+") == 1
        and bool(_PLAIN.fullmatch(whole))
    )


def _classify(text: str) -> _LineKind:
    text = text.strip()
    if "#" not in text:
        if _PLAIN.fullmatch(text):
            return _LineKind.LOOSE
        return _LineKind.CODED_LOOSE if _DECORATION.fullmatch(text) else _LineKind.TEXT
    if _PLAIN.fullmatch(text):
        return _LineKind.ROW
    if text.startswith((";", "//")):
        return _LineKind.TEXT
    if not _NUMBERED.fullmatch(text):
        if _ANY_SPELLING.fullmatch(text) and ("|" in text or _ENCLOSED.fullmatch(text)):
            return _LineKind.ROW
        if not _has_word(text) and _resembles_row(text):
            return _LineKind.DAMAGED
    return _LineKind.FRAMED if "#" in (text.lstrip(FLOORS)[0], text[-1]) else _LineKind.TEXT


def _has_word(text: str) -> bool:
    return any(len(set(word.lower())) >= 3 for word in _WORD.findall(text))


def _resembles_row(text: str) -> bool:
    if text.lstrip("#").startswith(" ") and text[-1].isalnum():
        return False  # a comment such as "# v1.2"
    symbols = sum(map(text.count, "#@+$*."))
    return symbols >= 2 and ("#" in (text[0], text[-1]) or text.count("#") >= 2)


def _separate(texts: list[str], kinds: list[_LineKind]) -> Iterator[range]:
    """Split boards with no blank line between them: one on each line, or a ruler between."""
    run = range(len(texts))
    players = {
        index for index in run if kinds[index] is _LineKind.ROW and _PLAYER.search(texts[index])
    }
    last_player = max(players, default=-1)
    start, has_player = run[0], False
    for index in run:
        if has_player and index <= last_player:
            text = texts[index].strip()
            if index in players and text.count("|") >= 2:
                yield range(start, index)
                start = index
            elif (kinds[index] is _LineKind.FRAMED or _RULER.fullmatch(text)) and not _PIECE.search(
                texts[index - 1].rstrip("|").rpartition("|")[2]
            ):
                yield range(start, index)
                start, has_player = index + 1, False
        has_player = has_player or index in players
    yield range(start, run[-1] + 1)


def _trim(piece: range, texts: list[str], kinds: list[_LineKind]) -> range:
    """Drop the titles and notes that touch a board."""
    respelled = any(
        kinds[index] is _LineKind.ROW and _RESPELLED.search(texts[index]) for index in piece
    )
    outer = (_LineKind.FRAMED,) if respelled else (_LineKind.FRAMED, _LineKind.CODED_LOOSE)
    walled = [index for index in piece if kinds[index] in (_LineKind.ROW, _LineKind.DAMAGED)]
    if not walled:
        return range(0)
    start, stop = walled[0], walled[-1] + 1
    while start - 1 in piece and kinds[start - 1] not in outer:
        start -= 1
    while stop in piece and kinds[stop] not in outer:
        stop += 1
    return range(start, stop)


def _is_board(board: range, texts: list[str], kinds: list[_LineKind]) -> bool:
    """Tell a board, however invalid, from a banner drawn with `#`."""
    rows = [texts[index] for index in board if kinds[index] is _LineKind.ROW]
    if any(_WHOLE_BOARD.search(row) for row in rows):
        return True
    if any(kinds[index] is _LineKind.DAMAGED and texts[index].count("|") >= 2 for index in board):
        return True
    if any(_PIECE.search(row) and (len(board) > 1 or row.count("#") > 1) for row in rows):
        return True
    framed = [texts[index] for index in board if kinds[index] is _LineKind.FRAMED]
    if framed:
        return any("@" in text and "$" in text for text in framed)
    return bool(rows) and len(board) >= 3
