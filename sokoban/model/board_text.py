"""Board text: from any spelling of XSB to canonical rows."""

import re
from collections.abc import Sequence

from sokoban.errors import InvalidLevel
from sokoban.model.run_length import RunLengthError, expand, is_coded
from sokoban.model.square import Square, square_name
from sokoban.runtime.text import common_start

# The engine indexes squares with 16 bits.
MAX_SIDE = 255
# Leaves room for indentation and row separators around the largest board.
_MAX_EXPANSION = 2 * MAX_SIDE * MAX_SIDE

FLOORS = " -_\u00a0\u2007\u202f"
_SPELLINGS = str.maketrans("pPmMbBo" + FLOORS, "@+@+$*." + " " * len(FLOORS))
# A word processor makes one character of three goals.
_ELLIPSIS = "\u2026"
_UNKNOWN = re.compile(r"[^#@+$*. ]")
_CANONICAL = re.compile(rf"(?:[#@+$*. ]{{1,{MAX_SIDE}}}(?<! )\n)+")


class BoardError(InvalidLevel):
    """An invalid board, with the line and column (from 0) of the text that shows it."""

    line: int = 0
    column: int | None = None


def board_error(cause: str, line: int = 0, column: int | None = None) -> BoardError:
    """Make a `BoardError`. Its one-argument constructor keeps it picklable."""
    error = BoardError(cause)
    error.line, error.column = line, column
    return error


class BoardText:
    """Canonical `rows`, which remember where in the lines they were written."""

    def __init__(self, lines: Sequence[str]) -> None:
        if _is_canonical(lines):
            self.rows = tuple(lines)
            self._origins = [(index, True) for index in range(len(lines))]
            self._indent = 0
            return
        rows, origins = _split_rows(lines)
        rows = [row.translate(_SPELLINGS).replace(_ELLIPSIS, "...").rstrip(" \t") for row in rows]
        used = [index for index, row in enumerate(rows) if row]
        if not used:
            raise board_error("the board is empty")
        rows = rows[used[0] : used[-1] + 1]
        self._origins = origins[used[0] : used[-1] + 1]
        margins = [row[: len(row) - len(row.lstrip(" \t"))] for row in rows if row]
        self._indent = len(common_start(margins))
        rows = [row[self._indent :] for row in rows]
        self._check_symbols(rows)
        width = max(map(len, rows))
        if max(width, len(rows)) > MAX_SIDE:
            raise board_error(
                f"the board is {width} wide and {len(rows)} high;"
                f" the limit is {MAX_SIDE} by {MAX_SIDE}"
            )
        # A blank line would end the board in a file.
        self.rows = tuple(row or "-" for row in rows)

    def error(self, cause: str, square: Square) -> BoardError:
        """An error that points at the text of a square."""
        line, verbatim = self._origins[square[0]]
        return board_error(cause, line, square[1] + self._indent if verbatim else None)

    def _check_symbols(self, rows: list[str]) -> None:
        for index, row in enumerate(rows):
            if unknown := _UNKNOWN.search(row):
                square = (index, unknown.start())
                name = square_name(square)
                if unknown[0] == "\t":
                    raise self.error(f"a tab at {name} has no fixed width; use spaces", square)
                raise self.error(f"unknown symbol {unknown[0]!r} at {name}", square)


def _is_canonical(lines: Sequence[str]) -> bool:
    text = "\n".join(lines)
    return (
        text.count("\n") == len(lines) - 1 < MAX_SIDE
        and _CANONICAL.fullmatch(text + "\n") is not None
        and (text[0] != " " or "\n#" in text)
    )


def _split_rows(lines: Sequence[str]) -> tuple[list[str], list[tuple[int, bool]]]:
    """Each row, with its line and whether its columns are those of the line."""
    rows: list[str] = []
    origins: list[tuple[int, bool]] = []
    size = 0
    for index, line in enumerate(lines):
        verbatim = "|" not in line and not is_coded(line)
        parts = [line]
        if not verbatim:
            try:
                expanded = expand(line.rstrip(), _MAX_EXPANSION)
            except RunLengthError as error:
                raise board_error(f"bad run-length coding: {error}", index, error.offset) from None
            size += len(expanded)
            if size > _MAX_EXPANSION:
                cause = f"the board expands past the limit of {_MAX_EXPANSION:,} symbols"
                raise board_error(cause, index)
            parts = expanded.removesuffix("|").split("|")
        rows += parts
        origins += [(index, verbatim)] * len(parts)
    return rows, origins
