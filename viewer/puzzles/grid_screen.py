"""The main screen: turns keys, commands and mouse gestures into calls on the session."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Any

import pygame

from sokoban.puzzles.sudoku.grid import SYMBOLS

from ..common import clipboard
from ..common.keyboard import holds_control
from ..common.notice import Notice
from ..common.widgets import Canvas
from .colors import PALETTE
from .document import PuzzleDocument
from .grid_mouse import GridMouse
from .grid_view import GridView
from .screen import Screen
from .session import PuzzleSession

_WAYS = {"left": (0, -1), "up": (-1, 0), "right": (0, 1), "down": (1, 0)}
# Time to type the 2 of 12: longer suits slow typists, but may join two separate digits.
_SECOND_FIGURE_SECONDS = 1.0


class GridScreen(Screen):
    def __init__(self, document: PuzzleDocument) -> None:
        super().__init__(document)
        self.view = GridView(document)
        self._mouse = GridMouse(document, self.view)
        # The possible first figure of a two-figure number: (figure, time, cell, place in history).
        self._figure: tuple[int, float, int, int] | None = None

    @property
    def session(self) -> PuzzleSession:
        return self.document.session

    def draw(self, canvas: Canvas) -> None:
        self.view.draw(canvas)

    def run(self, command: str, argument: Any = "") -> None:
        document, session, assistant = self.document, self.session, self.document.assistant
        history, playing = session.history, session.mode == "play"
        self._figure = None
        if assistant.steps and self.view.panel.steps.run(command, argument, assistant.steps):
            return
        if command in _WAYS:
            session.move(*_WAYS[command])
            return
        actions: dict[str, Callable[[], object]] = {
            "border": lambda: self._border(*_WAYS[argument]),
            "digit": lambda: self._press_pad(int(argument)),
            "mark": lambda: self._mark(int(argument)),
            "tool": lambda: self._choose_tool(argument),
            "highlight": lambda: self._highlight(int(argument)),
            "color": lambda: setattr(self.view.tools, "color", int(argument)),
            "delete": session.toggle_hole
            if session.mode == "borders"
            else lambda: session.write(0),
            "backspace": lambda: session.write(0) if playing else self._advance(-1),
            "space": assistant.step if playing else self._advance,
            "confirm": assistant.hint if playing else self._next_mode,
            "cancel": self._cancel,
            "mode": lambda: (
                session.set_mode(argument)
                if argument
                else self._next_mode() or session.set_mode(self.view.panel.modes[0])
            ),
            "clear": lambda: session.clear(argument),
            "rows": lambda: session.change(session.state.resized(int(argument), 0)),
            "columns": lambda: session.change(session.state.resized(0, int(argument))),
            "undo": lambda: session.seek(history.cursor - 1),
            "redo": lambda: session.seek(history.cursor + 1),
            "first": lambda: session.seek(session.span[0]),
            "last": lambda: session.seek(len(history.line)),
            "branch": session.switch_branch,
            "store": session.store,
            "reload": assistant.reload,
            "go up": session.go_up,
            "keep": session.keep,
            "backdoors": lambda: assistant.list_backdoors(argument),
            "train again": self._train_again,
            "candidates": lambda: self._switch("candidates"),
            "errors": lambda: self._switch("errors"),
            "hint": assistant.hint,
            "steps": assistant.list_steps,
            "up to": assistant.solve_up_to,
            "solve": assistant.solve,
            "previous": lambda: document.step(-1),
            "next": lambda: document.step(1),
            "plus": lambda: self._zoom(1),
            "minus": lambda: self._zoom(-1),
            "fit": self.view.camera.fit,
            "copy": self._copy,
            "paste": lambda: document.paste(clipboard.read()),
        }
        if command in actions:
            actions[command]()

    def key(self, event: pygame.Event) -> bool:
        session, steps = self.session, self.document.assistant.steps
        if steps and self.view.panel.steps.key(event, steps):
            return True
        typed, large = getattr(event, "unicode", ""), session.state.shape.highest > 9
        if session.mode == "borders" or holds_control(event):
            return False
        # Alt marks a candidate. So does Shift, except on layouts that need it to type figures.
        shifted = event.mod & pygame.KMOD_SHIFT and not typed.isdigit() and session.mode == "play"
        striking = bool(event.mod & pygame.KMOD_LALT or shifted)
        if striking and pygame.K_0 <= event.key <= pygame.K_9:
            typed = chr(event.key)
        digit = 0 if typed in ("0", ".") else SYMBOLS.find(typed.upper() or " ") + 1 or None
        if digit is None or (digit > 9 and not large):
            return False
        if not getattr(event, "repeat", False):
            self._type(digit, striking)
        return True

    def _type(self, digit: int, striking: bool) -> None:
        session, now = self.session, time.monotonic()
        highest, first, self._figure = session.state.shape.highest, self._figure, None
        if (
            first
            and digit <= 9
            and now - first[1] < _SECOND_FIGURE_SECONDS
            and first[2] == session.cursor
            and 10 * first[0] + digit <= highest
        ):
            session.retract(first[3])
            digit += 10 * first[0]
        elif 0 < 10 * digit <= highest:
            self._figure = (digit, now, session.cursor, session.history.cursor)
        if striking or (self.view.tool == "pencil" and digit):
            self._mark(digit)
        elif self.view.tool == "color":
            if 0 < digit <= len(PALETTE):
                self.view.tools.color = digit - 1
                session.color(0, digit - 1)
        elif session.write(digit) and session.mode == "givens" and highest <= 9:
            self._advance()

    def _press_pad(self, digit: int) -> None:
        session = self.session
        if self.view.tool == "pencil":
            self._mark(digit)
        elif self.view.tool == "highlight":
            self._highlight(digit)
        else:
            session.write(0 if session.shown.digits[session.cursor] == digit else digit)

    def _mark(self, digit: int) -> None:
        session = self.session
        if self.view.tool != "color":
            session.mark(digit, own=not self.document.preferences.candidates)
        elif digit in self.view.marks[session.cursor]:
            session.color(digit, self.view.tools.color)

    def _highlight(self, digit: int) -> None:
        if digit <= self.session.state.shape.highest:
            self.view.tools.highlight(digit)

    def _choose_tool(self, tool: str) -> None:
        if self.session.mode != "play":
            return
        tools, shown = self.view.tools, self.document.preferences.candidates
        tools.choose(tool)
        self.document.assistant.cancel()
        advice = {
            "pencil": "Click a candidate to strike it. For your own marks, switch Candidates off."
            if shown
            else "Click where a mark belongs in its cell, or use the pad. Again takes it out.",
            "highlight": "Pick a digit on the pad to see its candidates. Again switches it off.",
            "color": "Click to colour a cell, and right-click a candidate. Again takes it off.",
        }
        text = advice.get(tools.chosen)
        self.session.notice = Notice(text) if text else None

    def _train_again(self) -> None:
        if exercise := self.document.exercise:
            self.document.train(exercise.technique)

    def _advance(self, cells: int = 1) -> None:
        self.session.cursor += cells

    def _border(self, down: int, right: int) -> None:
        if self.session.mode == "borders":
            self.session.toggle_border(down, right)
        else:
            self.session.move(down, right)

    def _next_mode(self) -> bool:
        modes = self.view.panel.modes
        return self.session.set_mode(modes[(modes.index(self.session.mode) + 1) % len(modes)])

    def _cancel(self) -> None:
        if not (self.document.tasks.cancel() | self.document.assistant.cancel()):
            self.view.tools.chosen, self.view.tools.highlighted = "write", 0
        self.session.notice = None

    def _switch(self, name: str) -> None:
        preferences = self.document.preferences
        setattr(preferences, name, not getattr(preferences, name))

    def _zoom(self, steps: int) -> None:
        self.view.camera.zoom(steps, self.view.geometry.rect(self.session.cursor).center)

    def _copy(self) -> None:
        state = self.session.shown
        if state.puzzle:
            zeros = getattr(self.document.config.options, "export_zeros", False)
            self.document.say(clipboard.write(state.puzzle.to_text(zeros=zeros), "the puzzle"))
        else:
            self.document.say(Notice(f"This is not a puzzle yet. {state.problem}", "warning"))

    def mouse(self, event: pygame.Event, pointer: tuple[int, int]) -> None:
        panel, assistant = self.view.panel, self.document.assistant
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._figure = None
        if assistant.steps and panel.steps.mouse(event, pointer, assistant.steps):
            return
        if not (assistant.suggestion and panel.reason.mouse(event, pointer)):
            self._mouse.take(event, pointer)
