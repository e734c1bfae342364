"""The shapes that a tectonic's groups can have, by size."""

from __future__ import annotations

from itertools import product

import pygame
from pygame import Rect

from sokoban.puzzles.tectonic.patterns import GroupPattern, group_patterns

from ..common import theme
from ..common.notice import counted
from ..common.scrolling import Scroller
from ..common.sketch import dot
from ..common.widgets import Button, Canvas
from . import colors
from .document import PuzzleDocument
from .screen import Screen

_SIZES = range(2, 10)
# A pattern and the cells around it lie within these rows and columns.
_SPAN = range(-1, 4)


class PatternsScreen(Screen):
    def __init__(self, document: PuzzleDocument) -> None:
        super().__init__(document)
        self.size = _SIZES[0]
        self._list = Scroller()

    def draw(self, canvas: Canvas) -> None:
        patterns, px = group_patterns(self.size), canvas.px
        body = self.frame(
            canvas,
            f"Groups of {self.size}: {counted(len(patterns), 'pattern')}",
            "Squares are the members; those that do not touch must share a block. Dots touch two"
            " members or more, so they may lose options.",
            [Button(f"size:{size}", str(size), lit=size == self.size) for size in _SIZES],
        )
        side = px(122)
        across = max(1, (body.w - px(12)) // side)
        rows = self._list.lay_out(canvas, body, -(-len(patterns) // across), side)
        for line, row in rows.items():
            for place, pattern in enumerate(patterns[line * across : (line + 1) * across]):
                left = row.centerx - across * side // 2 + place * side
                card = Rect(left, row.y, side, side).inflate(-px(10), -px(10))
                _draw_pattern(canvas, card, pattern)

    def run(self, command: str, argument: str = "") -> None:
        steps = {"left": -1, "right": 1}
        if command == "size" or command in steps:
            size = int(argument) if argument else self.size + steps[command]
            self.size = size if size in _SIZES else self.size
            self._list.reveal(0)
        self.closed = command in ("cancel", "patterns")

    def key(self, event: pygame.Event) -> bool:
        typed = getattr(event, "unicode", "")
        if taken := typed in map(str, _SIZES):
            self.run("size", typed)
        return taken

    def mouse(self, event: pygame.Event, pointer: tuple[int, int]) -> None:
        self._list.mouse(event, pointer)


def _draw_pattern(canvas: Canvas, card: Rect, pattern: GroupPattern) -> None:
    canvas.plate(card, theme.PANEL, 9)
    tile = (card.w - canvas.px(10)) // len(_SPAN)
    area = Rect(0, 0, tile * len(_SPAN), tile * len(_SPAN)).move_to(center=card.center)
    for row, column in product(_SPAN, repeat=2):
        x, y = area.x + (column - _SPAN[0]) * tile, area.y + (row - _SPAN[0]) * tile
        square = Rect(x + 1, y + 1, tile - 2, tile - 2)
        canvas.plate(square, colors.PATTERN if (row, column) in pattern.members else colors.CELL, 2)
        if (row, column) in pattern.targets:
            canvas.surface.blit(dot(square.w, theme.MUTED, 0.28), square)
