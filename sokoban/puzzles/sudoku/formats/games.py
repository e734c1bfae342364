"""A game in progress that is written as several grids."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from sokoban.puzzles.sudoku.formats.lines import LineType, classify
from sokoban.puzzles.sudoku.formats.pieces import Piece
from sokoban.puzzles.sudoku.formats.rows import STEP_MARKS

_GRID = (LineType.ROW, LineType.RULE, LineType.BLANK)


def is_game(pieces: Sequence[Piece]) -> bool:
    """Whether these are the givens, perhaps the state, and the candidates of one puzzle.

    Simple Sudoku and HoDoKu copy a game like that. Each grid has all the digits of the one before.
    """
    *earlier, last = pieces
    if not earlier or not _is_pencilled(last) or any(map(_is_pencilled, earlier)):
        return False
    size = len(last.rows)
    for index, piece in enumerate(pieces):
        # Only the first may have a heading.
        bare = piece.types[0 if index else piece.heading() :]
        if size > 9 or any(type not in _GRID for type in bare):
            return False
        if [len(row.cells) for row in piece.rows] != [size] * size:
            return False
    grids = [[STEP_MARKS.sub("", c) for row in piece.rows for c in row.cells] for piece in pieces]
    for before, after in pairwise(grids):
        kept = [old == new for old, new in zip(before, after, strict=True) if old.strip("0._?")]
        if not (kept and all(kept)):
            return False
    return True


def _is_pencilled(piece: Piece) -> bool:
    return any(sum(map(str.isdigit, cell)) > 1 for row in piece.rows for cell in row.cells)


def as_one(pieces: Sequence[Piece]) -> Piece:
    """The grids of a game, as the sections of a saved one."""
    game, *state, marks = pieces
    for name, piece in [*(("[State]", each) for each in state), ("[PencilMarks]", marks)]:
        rows = [
            ",".join(STEP_MARKS.sub("", cell) or "." for cell in row.cells) for row in piece.rows
        ]
        for text in (name, *rows):
            game.add(text, classify(text))
    return game
