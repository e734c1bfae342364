"""LURD text."""

import re

from sokoban.errors import InvalidMoves
from sokoban.model.run_length import RunLengthError, expand

MAX_MOVES = 10_000_000

_UNKNOWN = re.compile(r"[^lurdLURD0-9()\[\]{}*\s]")
# YASC ends a line of moves with a backslash when more follow.
CONTINUATION = re.compile(r"\\(?=[ \t]*(?:[\r\n]|\Z))")
_VISIBLE = re.compile(r"\S")


def expand_moves(text: str) -> str:
    """Remove white space and run-length coding. Case and the marks `*[]{}` stay."""
    text = CONTINUATION.sub(" ", text)
    if unknown := _UNKNOWN.search(text):
        raise InvalidMoves(
            f"unknown symbol {unknown[0]!r} at character {unknown.start() + 1} of the moves;"
            " moves are l, u, r and d"
        )
    try:
        # A final `*` says nothing: no moves follow the current position.
        return expand("".join(text.split()), MAX_MOVES).rstrip("*")
    except RunLengthError as error:
        visible = enumerate(_VISIBLE.finditer(text))
        place = next(found.start() for index, found in visible if index == error.offset)
        raise InvalidMoves(f"{error}, at character {place + 1} of the moves") from None


def parse_moves(text: str) -> str:
    """Reduce a forward game to lower-case `lurd`, redo moves included."""
    moves = expand_moves(text)
    for marks, game in (("{}", "multi-player games"), ("[]", "reverse (pulling) games")):
        for mark in marks:
            if mark in moves:
                raise InvalidMoves(
                    f"{game} are unsupported: {mark!r} at character {text.index(mark) + 1}"
                    " of the moves"
                )
    return moves.replace("*", "").lower()
