"""The main screen: turns keys, commands and mouse gestures into calls on the session."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Any, Literal

import pygame
from pygame import Vector2

from sokoban.puzzles.sudoku.grid import SYMBOLS
from sokoban.puzzles.tectonic.grid import Border

from ..common import clipboard
from ..common.keyboard import holds_control
from ..common.notice import Notice
from ..common.widgets import Canvas, is_click
from .document import PuzzleDocument
from .grid_view import GridView
from .screen import Screen
from .session import PuzzleSession

_WAYS = {"left": (0, -1), "up": (-1, 0), "right": (0, 1), "down": (1, 0)}
# Time to type the 2 of 12: longer suits slow typists, but may join two separate digits.
_SECOND_FIGURE_SECONDS = 1.0
# A drag this near a corner, as a share of a cell, draws nothing: less draws stray borders.
_CORNER = 0.3


class GridScreen(Screen):
    def __init__(self, document: PuzzleDocument) -> None:
        super().__init__(document)
        self.view = GridView(document)
        self._gesture: Literal["draw", "erase", "pan", "scrub"] | None = None
        self._last = (0, 0)
        self._stroked = False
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
        if assistant.steps and command in ("up", "down", "previous", "next", "first", "last"):
            assistant.choose(self.view.panel.steps.stepped(assistant.chosen, command))
            return
        if command in _WAYS:
            session.move(*_WAYS[command])
            return
        actions: dict[str, Callable[[], object]] = {
            "border": lambda: self._border(*_WAYS[argument]),
            "digit": lambda: self._press_pad(int(argument)),
            "strike": lambda: session.strike(int(argument)),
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
            "first": lambda: session.seek(0),
            "last": lambda: session.seek(len(history.line)),
            "branch": session.switch_branch,
            "store": session.store,
            "reload": session.reload,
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
        session = self.session
        typed, large = getattr(event, "unicode", ""), session.state.shape.highest > 9
        if session.mode == "borders" or holds_control(event):
            return False
        # Alt strikes a candidate. So does Shift, except on layouts that need it to type figures.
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
        if striking:
            session.strike(digit)
        elif session.write(digit) and session.mode == "givens" and highest <= 9:
            self._advance()

    def _press_pad(self, digit: int) -> None:
        session = self.session
        session.write(0 if session.shown.digits[session.cursor] == digit else digit)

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
        self.document.tasks.cancel()
        self.document.assistant.cancel()
        self.session.notice = None

    def _switch(self, name: str) -> None:
        preferences = self.document.preferences
        setattr(preferences, name, not getattr(preferences, name))

    def _zoom(self, steps: int) -> None:
        self.view.camera.zoom(steps, self.view.geometry.rect(self.session.cursor).center)

    def _copy(self) -> None:
        state = self.session.shown
        if state.puzzle:
            self.document.say(clipboard.write(state.puzzle.to_text(), "the puzzle"))
        else:
            self.document.say(Notice(f"This is not a puzzle yet. {state.problem}", "warning"))

    def mouse(self, event: pygame.Event, pointer: tuple[int, int]) -> None:
        view, assistant = self.view, self.document.assistant
        if assistant.steps and view.panel.steps.mouse(event, pointer):
            return
        if assistant.suggestion and view.panel.reason.mouse(event, pointer):
            return
        index = view.panel.steps.index_at(pointer)
        if assistant.steps and is_click(event) and index is not None:
            assistant.choose(index)
        elif event.type == pygame.MOUSEWHEEL and view.camera.area.collidepoint(pointer):
            view.camera.zoom(event.y, pointer)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._press(event.button, pointer)
        elif event.type == pygame.MOUSEMOTION:
            self._drag(pointer)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._gesture = None

    def _press(self, button: int, pixel: tuple[int, int]) -> None:
        session, geometry, bar = self.session, self.view.geometry, self.view.timeline
        self._last, self._stroked, self._figure = pixel, False, None
        if button == pygame.BUTTON_LEFT and bar.inflate(bar.h * 3, bar.h * 4).collidepoint(pixel):
            self._gesture = "scrub"
            self._drag(pixel)
        elif not self.view.camera.area.collidepoint(pixel) or geometry.shape != session.state.shape:
            return
        elif button == pygame.BUTTON_MIDDLE:
            self._gesture = "pan"
        elif session.mode == "borders":
            self._gesture = "draw" if button == pygame.BUTTON_LEFT else "erase"
            if geometry.border_at(pixel):
                self._stroke(geometry.border_at(pixel, _CORNER / 2))
            elif (cell := geometry.cell_at(pixel)) is not None:
                session.cursor = cell
        elif (cell := geometry.cell_at(pixel)) is not None:
            aimed, session.cursor = cell == session.cursor or not geometry.crowded, cell
            if aimed and geometry.shows_candidates:
                self._press_candidate(button, pixel)

    def _press_candidate(self, button: int, pixel: tuple[int, int]) -> None:
        session, cell = self.session, self.session.cursor
        shown = self.document.preferences.candidates or self.document.assistant.suggestion
        if session.mode != "play" or not shown:
            return
        state, geometry = session.state, self.view.geometry
        if button == pygame.BUTTON_RIGHT:
            if digit := geometry.digit_at(pixel, cell, range(1, state.shape.highest + 1)):
                session.strike(digit)
        elif digit := geometry.digit_at(pixel, cell, state.candidates[cell]):
            session.write(digit)

    def _drag(self, pixel: tuple[int, int]) -> None:
        last, self._last = Vector2(self._last), pixel
        if self._gesture == "scrub":
            bar, session = self.view.timeline, self.session
            session.seek(round((pixel[0] - bar.x) / bar.w * len(session.history.line)))
        elif self._gesture == "pan":
            self.view.camera.pan((round(pixel[0] - last.x), round(pixel[1] - last.y)))
        elif self._gesture and self.session.mode == "borders":
            # A quick drag reports few points, so the ones in between are filled in.
            geometry = self.view.geometry
            count = int(last.distance_to(pixel) * 6 / geometry.tile) + 1
            upright = abs(pixel[1] - last.y) > abs(pixel[0] - last.x)
            for index in range(1, count + 1):
                x, y = last.lerp(pixel, index / count)
                border = geometry.border_at((round(x), round(y)), _CORNER)
                if border and geometry.is_upright(border) == upright:
                    self._stroke(border)

    def _stroke(self, border: Border | None) -> None:
        """One press of the button is one step to undo, however many borders it draws."""
        if border:
            drawn = self._gesture == "draw"
            self._stroked |= self.session.draw_border(border, drawn, self._stroked)
