"""Planes as pixels and as text."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import cython
import numpy
from cython.cimports.libc.string import memcpy
from cython.cimports.sokoban.learning.games import data_of
from cython.cimports.sokoban.native.bits import Bytes, Count

from sokoban.learning.level_set import SYMBOLS
from sokoban.model import Level


def paint(planes: Any, tile: int) -> Any:
    """Games' planes as RGB pictures, with `tile` pixels to the side of a square."""
    codes, sprites = _codes(planes), _sprites(tile)
    count, height, width = codes.shape
    pictures = numpy.empty((count, height * tile, width * tile, 3), numpy.uint8)
    out, row = cython.cast(Bytes, data_of(pictures)), cython.cast(Bytes, data_of(codes))
    source = cython.cast(Bytes, data_of(sprites))
    rows, columns = cython.declare(Count, count * height), cython.declare(Count, width)
    side = cython.declare(Count, tile)
    for _ in range(rows):
        for y in range(side):
            for column in range(columns):
                line = source + (row[column] * side + y) * 3 * side
                if side == 8:  # a copy of a fixed size is several times as quick
                    memcpy(out, line, 24)
                else:
                    memcpy(out, line, 3 * side)
                out += 3 * side
        row += columns
    return pictures


def as_text(level: Level, planes: Any) -> str:
    """XSB, without the padding."""
    codes = _codes(planes)[: level.height, : level.width].tolist()
    rows = ["".join([SYMBOLS[code] for code in row]).rstrip() or "-" for row in codes]
    return "\n".join(rows) + "\n"


def _codes(planes: Any) -> Any:
    bits = numpy.array([1, 2, 4, 8], numpy.uint8)
    return numpy.einsum("...pij,p->...ij", planes, bits, order="C")


@lru_cache(maxsize=4)
def _sprites(tile: int) -> Any:
    """The game window's, by a square's code."""
    from sokoban.viewer import tiles  # only pixels need pygame

    goal = tiles.goal(tile)
    layers = {
        " ": [],
        "#": [tiles.wall(tile, tiles.UP | tiles.RIGHT | tiles.DOWN | tiles.LEFT, 0)],
        ".": [goal],
        "$": [tiles.box(tile, "loose")],
        "*": [tiles.box(tile, "home")],
        "@": [tiles.player(tile)],
        # The figure would hide the goal, which a learner must see.
        "+": [tiles.frame(tile, tiles.theme.GOAL, 160), tiles.player(tile)],
    }
    sprites = numpy.zeros((max(SYMBOLS) + 1, tile, tile, 3), numpy.uint8)
    for code, symbol in SYMBOLS.items():
        surface = tiles.floor(tile, False, False).copy()
        surface.blits([(layer, (0, 0)) for layer in layers[symbol]])
        sprites[code] = numpy.asarray(surface.get_view("3")).swapaxes(0, 1)
    return sprites
