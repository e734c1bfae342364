"""The puzzles in JSON, however it is indented or nested, as one line each."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from sokoban.errors import UnreadableInput
from sokoban.puzzles.sudoku.formats.one_line import LONGEST_ROW, whole_puzzle
from sokoban.puzzles.sudoku.grid import SIZES
from sokoban.runtime.decoding import MAX_INPUT
from sokoban.runtime.text import clean_line

_START = re.compile(r'\s*[\[{]\s*(?:["\[{]|$)')
_STRING = re.compile(r'"[^"]*"')
_NAMES = ("title", "name", "id")

Numbered = Iterator[tuple[int, str]]


def numbered_lines(lines: Iterable[str]) -> Numbered:
    """Each line after its number. A JSON value gives its puzzles, all at its first line."""
    held: list[str] = []
    first = depth = size = 0
    try:
        for number, line in enumerate(lines, 1):
            if not held and not _START.match(line):
                yield number, line
                continue
            if not held:
                first, depth, size = number, 0, 0
            held.append(line)
            size += len(line) + 1
            bare = _STRING.sub("", line)
            depth += sum(map(bare.count, "[{")) - sum(map(bare.count, "]}"))
            if depth <= 0 or size > MAX_INPUT:
                yield from _value_lines(held, first)
                held = []
    except UnreadableInput:
        yield from enumerate(held, first)
        raise
    yield from enumerate(held, first)


def _value_lines(lines: list[str], first: int) -> Iterable[tuple[int, str]]:
    with suppress(ValueError, RecursionError):
        value = json.loads("\n".join(lines).rstrip().removesuffix(","))
        # A grid with a line for each row is left as it is, so that an error can name the line.
        by_rows = _is_grid(value) and 1 < len(lines) <= len(value) + 2
        if not by_rows and (found := list(_puzzles(value))):
            return [(first, text) for text in found]
    return enumerate(lines, first)


def _are_cells(value: object) -> bool:
    return isinstance(value, list) and all(
        len(cell) <= 2 if isinstance(cell, str) else not isinstance(cell, list | dict)
        for cell in value
    )


def _is_grid(value: object) -> bool:
    """Whether it is a list of rows, each a list or a string."""
    return (
        isinstance(value, list)
        and SIZES[0] - 1 <= len(value) <= LONGEST_ROW
        and all(
            (isinstance(row, str) and abs(len(row) - len(value)) <= 1 and not row.isalpha())
            or (_are_cells(row) and len(row) <= LONGEST_ROW)
            for row in value
        )
    )


def _cells(value: object) -> str | None:
    if isinstance(value, str):
        return clean_line(value) if whole_puzzle(value) else None
    if isinstance(value, list) and _is_grid(value):
        return json.dumps([cell for row in value for cell in row])
    if isinstance(value, list) and len(value) > LONGEST_ROW and _are_cells(value):
        return json.dumps(value)
    return None


def _puzzles(value: object) -> Iterator[str]:
    if cells := _cells(value):
        yield cells
    elif isinstance(value, dict):
        fields = sorted(value, key=lambda key: key.lower().startswith(("solution", "answer")))
        if cells := next(filter(None, (_cells(value[key]) for key in fields)), None):
            name = next((str(value[key]) for key in _NAMES if value.get(key) is not None), "")
            yield f"{cells} # {clean_line(name)}"
        else:
            for each in value.values():
                yield from _puzzles(each)
    elif isinstance(value, list):
        found = [list(_puzzles(each)) for each in value]
        if any(found):
            # An item without a puzzle is passed on, to be reported.
            for each, texts in zip(value, found, strict=True):
                yield from texts or [json.dumps(each)]
