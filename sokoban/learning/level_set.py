"""The levels that episodes start from, padded to one shape."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any

import numpy

from sokoban.errors import InvalidLevel
from sokoban.formats import load
from sokoban.learning.options import check_count
from sokoban.model import Level
from sokoban.state import State

_Part = str | os.PathLike[str] | Level | State
Source = _Part | Iterable[_Part]

SYMBOLS = {0: " ", 1: "#", 2: ".", 4: "$", 6: "*", 8: "@", 10: "+"}
"""By a square's code, which has a bit for each plane: wall, goal, box and player."""
_CODES = bytes.maketrans(f"{''.join(SYMBOLS.values())}-".encode(), bytes([*SYMBOLS, 0]))


class LevelSet:
    """It never changes, so copies of an environment share it."""

    def __init__(self, source: Source, shape: tuple[int, int] | None = None) -> None:
        self.levels = _read(source)
        self.shape = self._largest() if shape is None else self._checked(shape)
        """Rows and columns. Smaller levels get walls below and to the right."""
        height, width = self.shape
        self.codes = numpy.empty((len(self.levels), height * width), numpy.uint8)
        for codes, level in zip(self.codes, self.levels, strict=True):
            text = "".join([row.ljust(level.width).ljust(width, "#") for row in level.rows])
            codes.data[:] = text.ljust(height * width, "#").encode().translate(_CODES)
            for row, column in level.sealed:  # these boxes and goals are no part of the game
                codes[row * width + column] = 0

    def __deepcopy__(self, memo: object) -> LevelSet:
        return self

    def index(self, position: Any) -> int:
        """The place in `levels` of a position from 1."""
        if check_count("level", position, 1) > len(self.levels):
            raise ValueError(f"there is no level {position}; the last is {len(self.levels)}")
        return int(position) - 1

    def _largest(self) -> tuple[int, int]:
        return max(each.height for each in self.levels), max(each.width for each in self.levels)

    def _checked(self, shape: tuple[int, int]) -> tuple[int, int]:
        try:
            height, width = (check_count("shape", side, 1) for side in shape)
        except (TypeError, ValueError):
            raise ValueError(f"shape must be (rows, columns), not {shape!r}") from None
        for number, level in enumerate(self.levels, 1):
            if level.height > height or level.width > width:
                raise InvalidLevel(
                    f"level {number} has {level.height} rows and {level.width} columns,"
                    f" which do not fit the shape {height, width}"
                )
        return height, width


def _read(source: Source) -> list[Level]:
    single = isinstance(source, str) or not isinstance(source, Iterable)
    parts: Any = [source] if single else source
    levels = []
    for part in parts:
        if isinstance(part, str | os.PathLike):
            levels += load(part)
        elif isinstance(part, Level | State):
            levels.append(part if isinstance(part, Level) else part.to_level())
        else:
            raise TypeError(
                f"levels takes paths, names of collections, Levels and States, not {part!r}"
            )
    if not levels:
        raise ValueError("levels is empty")
    return levels
