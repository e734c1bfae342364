"""Choosing a technique to train."""

from __future__ import annotations

import pygame

from sokoban.puzzles.common.names import plain
from sokoban.puzzles.common.technique import BRUTE_FORCE, Technique

from ..common import theme
from ..common.keyboard import holds_control
from ..common.scrolling import Scroller
from ..common.widgets import Canvas, is_click
from .document import PuzzleDocument
from .screen import Screen

_ADVICE = "Click a technique, or type part of its name. A new puzzle starts where it applies."
_OFF_ADVICE = "This one is off, and may be too rare to turn up. If it does, it is switched on."
_LONGEST_QUERY = 40


class TrainingScreen(Screen):
    def __init__(self, document: PuzzleDocument) -> None:
        super().__init__(document)
        self.list = Scroller()
        self.query = ""
        names = [each.name for each in self.rows]
        self.chosen = names.index(document.exercise.technique) if document.exercise else 0
        self.list.reveal(self.chosen)

    @property
    def rows(self) -> list[Technique]:
        """The one with just that name comes first, and then those that are switched on."""
        config, query = self.document.config, plain(self.query)
        names = {each.id: {plain(each.name), plain(each.id)} for each in config.techniques}
        for alias, key in config.kind.aliases.items():
            names[key].add(plain(alias))
        matching = (
            each
            for each in config.techniques
            if each.id != BRUTE_FORCE and any(query in name for name in names[each.id])
        )
        return sorted(matching, key=lambda each: (query not in names[each.id], not each.enabled))

    def draw(self, canvas: Canvas) -> None:
        px, rows = canvas.px, self.rows
        advice = _ADVICE if not rows or rows[self.chosen].enabled else _OFF_ADVICE
        title = f"Train: {self.query}|" if self.query else "Train a technique"
        body = self.frame(canvas, title, advice if rows else "No technique has that name.")
        canvas.plate(body, theme.PANEL, 9)
        inner = body.inflate(-px(12), -px(12))
        for index, rect in self.list.lay_out(canvas, inner, len(rows), px(30)).items():
            technique, y = rows[index], rect.centery + 1
            canvas.highlight(rect, index == self.chosen)
            details = [technique.category, technique.level, *["off"] * (not technique.enabled)]
            canvas.text(" · ".join(details), 19, theme.MUTED, midright=(rect.right - px(10), y))
            color = theme.TEXT if technique.enabled else theme.MUTED
            canvas.text(technique.name, 21, color, midleft=(rect.x + px(10), y))

    def key(self, event: pygame.Event) -> bool:
        typed = getattr(event, "unicode", "")
        if event.key == pygame.K_BACKSPACE:
            self.query = self.query[:-1]
        elif typed and typed.isprintable() and not holds_control(event):
            self.query = (self.query + typed)[:_LONGEST_QUERY]
        else:
            return False
        self.chosen = 0
        self.list.reveal(0)
        return True

    def run(self, command: str, argument: str = "") -> None:
        if command == "cancel":
            self.closed = True
        elif command == "confirm" and self.rows:
            self.document.train(self.rows[self.chosen].name)
            self.closed = True
        else:
            self.chosen = min(self.list.stepped(self.chosen, command), max(0, len(self.rows) - 1))

    def mouse(self, event: pygame.Event, pointer: tuple[int, int]) -> None:
        index = self.list.index_at(pointer)
        clicked = not self.list.mouse(event, pointer) and is_click(event)
        if clicked and index is not None and index < len(self.rows):
            self.chosen = index
            self.run("confirm")
