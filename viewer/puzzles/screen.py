"""What the window's screens have in common."""

from __future__ import annotations

from collections.abc import Sequence

import pygame
from pygame import Rect

from ..common import theme
from ..common.notice import Notice
from ..common.widgets import Button, Canvas
from .document import PuzzleDocument
from .shape import GridShape

OFFERS = {
    "cancel": "Cancel (Esc)",
    "hint": "Hint (Enter)",
    "solve": "Next (F4)",
    "next": "Next puzzle",
    "store": "Store (S)",
    "reload": "Reload (R)",
    "go up": "Go up (Shift+R)",
    "train again": "Another",
    "new": "New puzzle",
    "mode:play": "Play (Enter)",
    "mode:givens": "Givens (Enter)",
}


class Screen:
    """A command is a word, with any argument after a colon: "clear:givens"."""

    def __init__(self, document: PuzzleDocument) -> None:
        self.document = document
        self.closed = False
        self.notice: Notice | None = None

    @property
    def busy(self) -> bool:
        return False

    def update(self) -> None:
        pass

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def run(self, command: str, argument: str = "") -> None:
        if command == "cancel":
            self.closed = True

    def key(self, event: pygame.Event) -> bool:
        """Returns whether the key was taken as typing, and so is no command."""
        return False

    def mouse(self, event: pygame.Event, pointer: tuple[int, int]) -> None:
        """Take a mouse event that is not a click on a button."""

    def frame(
        self, canvas: Canvas, title: str, advice: str, buttons: Sequence[Button] = ()
    ) -> Rect:
        """Draw a heading with a back button, and the message. Returns the area between them."""
        window, px = canvas.rect, canvas.px
        canvas.surface.fill(theme.BACKGROUND)
        canvas.surface.fill(theme.PANEL, (0, 0, window.w, px(56)))
        back = Button("cancel", icon="previous", tip="Back to the puzzle (Esc)")
        left = canvas.row([back], midleft=(px(12), px(28))).right + px(14)
        right = canvas.row(buttons, midright=(window.w - px(12), px(28))).x
        canvas.text(title, 28, theme.TEXT, right - left - px(10), midleft=(left, px(29)))
        message = Rect(px(12), window.h - px(54), window.w - px(24), px(46))
        canvas.banner(message, self.notice or Notice(advice), OFFERS)
        body = Rect(0, px(68), min(window.w - px(24), px(900)), message.y - px(74))
        return body.move_to(centerx=window.centerx)


def draw_stepper(canvas: Canvas, row: Rect, name: str, value: str, less: str, more: str) -> None:
    """A name, and at the right a value between buttons that give these commands."""
    px = canvas.px
    plus = canvas.row([Button(more, icon="plus")], midright=row.midright)
    minus = canvas.row([Button(less, icon="minus")], midright=(plus.x - px(84), row.centery))
    canvas.text(value, 22, theme.TEXT, px(84), center=(plus.x - px(42), row.centery + 1))
    if name:
        width = minus.x - row.x - px(6)
        canvas.text(name, 21, theme.MUTED, width, midleft=(row.x, row.centery + 1))


def draw_size(canvas: Canvas, row: Rect, shape: GridShape) -> Rect:
    """Steppers for the grid's size. Returns the row below them."""
    if shape.box:
        steppers = [("Size", f"{shape.rows} x {shape.rows}", "rows")]
    else:
        steppers = [("Rows", str(shape.rows), "rows"), ("Columns", str(shape.columns), "columns")]
    for name, value, command in steppers:
        draw_stepper(canvas, row, name, value, f"{command}:-1", f"{command}:1")
        row = row.move(0, row.h + canvas.px(6))
    return row
