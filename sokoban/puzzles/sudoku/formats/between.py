"""Whose the text between two puzzles is: the notes of the first, or the heading of the second."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence

from sokoban.puzzles.common.notes import NAMED
from sokoban.puzzles.sudoku.formats.lines import LineType
from sokoban.puzzles.sudoku.formats.one_line import LINK
from sokoban.puzzles.sudoku.formats.pieces import Piece
from sokoban.puzzles.sudoku.grid import SIZES

TEXT = (LineType.PROSE, LineType.COMMENT)
_FIRST_WORD = re.compile(r"[^\W\d_]+")
_FOOTING = re.compile(r"# (?:title|author|comment|date|source|level|url): ")
"""The comment that we write under a grid."""
_CUT_SHORT = re.compile(r"[0-9.]{12,}")
_SYMBOL = re.compile(r"[^\s|,]")


def count_notes(piece: Piece, heading_above: Sequence[str], touches: bool, is_grid: bool) -> int:
    """How many of a piece's first lines belong to the puzzle above it.

    Args:
        heading_above: The lines over that puzzle. A file's headings are alike, so a line that
            resembles them starts the next one.
        touches: Whether no blank line follows that puzzle.
        is_grid: Whether it has several lines. In a list, a stray line is more likely a fault.
    """
    size = piece.heading()
    texts, types = [text.strip() for text in piece.texts[:size]], piece.types[:size]
    openings = {_opening(text) for text in heading_above} - {None}
    headed = any(map(str.strip, heading_above))
    names_lead = bool(heading_above and NAMED.fullmatch(heading_above[-1].strip()))
    closed = LineType.BLANK in types
    paragraph = 0 if not touches else types.index(LineType.BLANK) if closed else size

    count = 0
    for index, (text, type) in enumerate(zip(texts, types, strict=True)):
        if type is LineType.SECTION or _opening(text) in openings:
            break
        under = index < paragraph
        if type is LineType.COMMENT:
            if not (is_grid and under and (closed or _FOOTING.match(text))):
                break
            count = index + 1
        elif type is LineType.PROSE and (
            (under and closed)
            or (NAMED.fullmatch(text) and not names_lead)
            or (not headed and (text.endswith(".") or (under and is_grid)))
        ):
            count = index + 1
    return count


def _opening(text: str) -> str | None:
    return word[0] if (word := _FIRST_WORD.search(text)) else None


def unreadable_puzzles(piece: Piece, is_grid: bool) -> set[int]:
    """The indexes at which seeming prose is shaped like a puzzle, and so must be reported.

    That is a square of symbols, a run of cells that was cut short, or one very long word.
    """
    found, by_width = set(), defaultdict(list)
    for index in range(piece.heading()):
        text = piece.texts[index]
        if piece.types[index] is not LineType.PROSE or LINK.search(text):
            continue
        by_width[len(_SYMBOL.findall(text))].append(index)
        run = _CUT_SHORT.search(text)
        if run and len(run[0]) > len(re.findall("[0.]", run[0])) > len(run[0]) / 3 and not is_grid:
            found.add(index)
        if not is_grid and text.strip().isdecimal() and text.strip() not in map(str, SIZES):
            found.add(index)
        if len(text.split()) == 1 and len(text.strip()) > 50:
            found.add(index)
    for width, indexes in by_width.items():
        square = indexes[:width]
        # Borders or blank lines may come between the rows.
        if width in SIZES and len(square) == width and square[-1] - square[0] < 2 * width:
            found.add(square[0])
    return found
