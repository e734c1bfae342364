"""Draws the list of steps or backdoors, and takes the keys and clicks that are meant for it."""

from __future__ import annotations

import pygame
from pygame import Rect

from ..common import theme
from ..common.icons import icon
from ..common.keyboard import holds_control
from ..common.notice import counted
from ..common.scrolling import Scroller
from ..common.text import label
from ..common.widgets import Button, Canvas, is_click
from .document import PuzzleDocument
from .step_list import GROUPINGS, StepList

_MEASURES = ("Direct", "Singles", "Score")
_LONGEST_QUERY = 30  # characters: about what the field shows


class StepPanel:
    def __init__(self, document: PuzzleDocument) -> None:
        self._document = document
        self.scroller = Scroller()
        self._typing_in: StepList | None = None

    def draw(self, canvas: Canvas, area: Rect, steps: StepList) -> None:
        px = canvas.px
        row = Rect(area.x, area.y, area.w, px(30))
        canvas.spread([*_choices(steps), Button("cancel", "Close", tip="(Esc)")], row)
        self._draw_filter(canvas, row.move(0, px(34)), steps)
        top = area.y + px(72)
        listing = Rect(area.x, top + px(18), area.w, area.bottom - top - px(18))
        rows = self.scroller.lay_out(canvas, listing, len(steps.rows), px(24))
        right = next(iter(rows.values()), listing).right - px(6)
        edges = [] if steps.using else [right - px(84), right - px(38), right]
        heading = counted(len(steps.entries), "backdoor" if steps.using else "step")
        heading = f"{steps.matching:,} of {heading}" if steps.query else heading
        canvas.text(heading, 16, theme.MUTED, topleft=(area.x + px(6), top))
        for name, edge in zip(_MEASURES, edges, strict=False):
            canvas.text(name, 16, theme.MUTED, topright=(edge, top))
        for index, rect in rows.items():
            line, left, y = steps.rows[index], rect.x + px(18), rect.centery + 1
            canvas.highlight(rect, index == steps.chosen)
            if line.is_heading:
                arrow = icon("down" if line.group in steps.opened else "next", px(16), theme.ACCENT)
                canvas.surface.blit(arrow, arrow.get_rect(midleft=rect.midleft))
            elif line.group:
                left += px(10)
            width = (edges[0] - px(20) if edges else right) - left
            color = theme.ACCENT if line.is_heading else theme.TEXT
            canvas.text(line.text, 19, color, width, midleft=(left, y))
            for measure, edge in zip(line.entry.measures, edges, strict=True):
                canvas.text(str(measure), 18, theme.MUTED, midright=(edge, y))
            if label(line.text, px(19), color).get_width() > width:
                canvas.buttons.append((rect, Button("", tip=line.text[:100], enabled=False)))

    def _draw_filter(self, canvas: Canvas, row: Rect, steps: StepList) -> None:
        px, typing = canvas.px, self._typing_in is steps
        clear = Rect(row.right - px(60), row.y, px(60), row.h)
        canvas.button(Button("unfilter", "Clear", enabled=bool(steps.query)), clear)
        field = Rect(row.x, row.y, clear.x - px(4) - row.x, row.h)
        canvas.plate(field, theme.BUTTON_HOVER if typing else theme.BACKGROUND)
        canvas.buttons.append((field, Button("filter", tip="Type here (/), or click the grid")))
        text = steps.query + "|" * typing or "Filter: technique, cell, digit"
        color = theme.TEXT if steps.query or typing else theme.WALL
        canvas.text(text, 20, color, field.w - px(16), midleft=(field.x + px(8), field.centery + 1))

    def run(self, command: str, argument: str, steps: StepList) -> bool:
        """Returns whether the command was one of the list's."""
        was_typing, self._typing_in = self._typing_in is steps, None
        if command in ("up", "down", "previous", "next", "first", "last"):
            steps.chosen = self.scroller.stepped(steps.chosen, command)
        elif command in ("left", "right"):
            steps.fold(command == "right")
        elif command in ("group", "mode") and not steps.using:
            following = GROUPINGS[(GROUPINGS.index(steps.grouping) + 1) % len(GROUPINGS)]
            steps.group_by(argument or following)
        elif command == "filter":
            self._typing_in = steps
        elif command == "unfilter":
            steps.filter("")
        elif not (was_typing and command == "confirm"):
            return False
        self._show(steps)
        return True

    def key(self, event: pygame.Event, steps: StepList) -> bool:
        typed = getattr(event, "unicode", "")
        if self._typing_in is not steps or holds_control(event):
            return False
        if event.key == pygame.K_ESCAPE:
            self._typing_in = None
        elif event.key == pygame.K_BACKSPACE:
            self.filter(steps, steps.query[:-1])
        elif typed and typed.isprintable():
            self.filter(steps, steps.query + typed)
        else:
            return False
        return True

    def mouse(self, event: pygame.Event, pointer: tuple[int, int], steps: StepList) -> bool:
        """Returns whether the event was used."""
        if self.scroller.mouse(event, pointer):
            return True
        index = self.scroller.index_at(pointer)
        if not is_click(event) or index is None or index >= len(steps.rows):
            return False
        steps.chosen, self._typing_in = index, None
        if steps.rows[index].is_heading:
            steps.fold()
        self._show(steps)
        return True

    def filter(self, steps: StepList, query: str) -> None:
        steps.filter(query[:_LONGEST_QUERY])
        self._show(steps)

    def _show(self, steps: StepList) -> None:
        self.scroller.reveal(steps.chosen)
        self._document.assistant.show_list(steps)


def _choices(steps: StepList) -> list[Button]:
    if steps.using:
        names = {"singles": "For singles", "progress": "For progress list"}
        return [
            Button(f"backdoors:{key}", text, tip="What must finish it", lit=key == steps.using)
            for key, text in names.items()
        ]
    names = {"technique": "Technique", "result": "Result", "none": "Best first"}
    return [
        Button(f"group:{key}", text, tip="How to group (Tab)", lit=key == steps.grouping)
        for key, text in names.items()
    ]
