"""Choosing a technique to train."""

from __future__ import annotations

from difflib import get_close_matches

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
_MOST_NEAR = 8


class TrainingScreen(Screen):
    def __init__(self, document: PuzzleDocument) -> None:
        super().__init__(document)
        self.list = Scroller()
        self.query = ""
        aliases = document.config.kind.aliases
        self._names = {
            each: {plain(each.name), plain(each.id)}
            | {plain(alias) for alias, key in aliases.items() if key == each.id}
            for each in document.config.techniques
            if each.id != BRUTE_FORCE
        }
        names = [each.name for each in self.rows]
        self.chosen = names.index(document.exercise.technique) if document.exercise else 0
        self.list.reveal(self.chosen)

    @property
    def rows(self) -> list[Technique]:
        return self._matching() or self._nearest()

    def _matching(self) -> list[Technique]:
        """The one with just that name comes first, and then those that are switched on."""
        query, names = plain(self.query), self._names
        matching = (each for each in names if any(query in name for name in names[each]))
        return sorted(matching, key=lambda each: (query not in names[each], not each.enabled))

    def _nearest(self) -> list[Technique]:
        named = {name: each for each, names in self._names.items() for name in names}
        close = get_close_matches(plain(self.query), named, n=_MOST_NEAR)
        return list(dict.fromkeys(named[name] for name in close))

    def draw(self, canvas: Canvas) -> None:
        px, rows = canvas.px, self.rows
        if self._matching():
            advice = _ADVICE if rows[self.chosen].enabled else _OFF_ADVICE
        else:
            advice = "No technique has that name." + " These are the nearest." * bool(rows)
        title = f"Train: {self.query}|" if self.query else "Train a technique"
        body = self.frame(canvas, title, advice)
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
