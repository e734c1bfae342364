"""The main screen: turns keys, commands and mouse gestures into calls on the table."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Any, Literal

import pygame
from pygame import Vector2

from sokoban.puzzles.sudoku.grid import SYMBOLS
from sokoban.puzzles.tectonic.grid import Border

from ..common import clipboard
from ..common.notice import Notice
from ..common.widgets import Canvas
from .document import Desk
from .grid_view import GridView
from .screen import Screen, is_click
from .session import Table

_WAYS = {"left": (0, -1), "up": (-1, 0), "right": (0, 1), "down": (1, 0)}
_SECOND_FIGURE_SECONDS = 1.0
# This near a corner, as a share of a cell, it is unclear which side a drag means.
_CORNER = 0.3


class GridScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.view = GridView(desk)
        self._gesture: Literal["draw", "erase", "pan", "scrub"] | None = None
        self._last = (0, 0)
        self._stroked = False
        # A figure that a second may follow: it, when and where it was typed, and the history then.
        self._figure: tuple[int, float, int, int] | None = None

    @property
    def table(self) -> Table:
        return self.desk.table

    def draw(self, canvas: Canvas) -> None:
        self.view.draw(canvas)

    def run(self, command: str, argument: Any = "") -> None:
        desk, table, adviser = self.desk, self.table, self.desk.adviser
        history, playing = table.history, table.mode == "play"
        self._figure = None
        if adviser.steps and command in ("up", "down", "previous", "next", "first", "last"):
            adviser.choose(self.view.panel.steps.stepped(adviser.chosen, command))
            return
        if command in _WAYS:
            table.move(*_WAYS[command])
            return
        actions: dict[str, Callable[[], object]] = {
            "border": lambda: self._border(*_WAYS[argument]),
            "digit": lambda: self._press_pad(int(argument)),
            "strike": lambda: table.strike(int(argument)),
            "delete": table.toggle_hole if table.mode == "borders" else lambda: table.write(0),
            "backspace": lambda: table.write(0) if playing else self._advance(-1),
            "space": adviser.step if playing else self._advance,
            "confirm": adviser.hint if playing else self._next_mode,
            "cancel": self._cancel,
            "mode": lambda: (
                table.set_mode(argument)
                if argument
                else self._next_mode() or table.set_mode(self.view.panel.modes[0])
            ),
            "clear": lambda: table.clear(argument),
            "rows": lambda: table.change(table.sheet.resized(int(argument), 0)),
            "columns": lambda: table.change(table.sheet.resized(0, int(argument))),
            "undo": lambda: table.seek(history.cursor - 1),
            "redo": lambda: table.seek(history.cursor + 1),
            "first": lambda: table.seek(0),
            "last": lambda: table.seek(len(history.line)),
            "branch": table.switch_branch,
            "store": table.store,
            "reload": table.reload,
            "candidates": lambda: self._switch("candidates"),
            "errors": lambda: self._switch("errors"),
            "hint": adviser.hint,
            "steps": adviser.list_steps,
            "up to": adviser.solve_up_to,
            "solve": adviser.solve,
            "previous": lambda: desk.step(-1),
            "next": lambda: desk.step(1),
            "plus": lambda: self._zoom(1),
            "minus": lambda: self._zoom(-1),
            "fit": self.view.camera.fit,
            "copy": self._copy,
            "paste": lambda: desk.paste(clipboard.read()),
        }
        if command in actions:
            actions[command]()

    def key(self, event: pygame.Event) -> bool:
        table = self.table
        typed, large = getattr(event, "unicode", ""), table.sheet.layout.highest > 9
        if table.mode == "borders" or event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
            return False
        # Some layouts need Shift for figures, so there it strikes nothing. Alt always does.
        striking = bool(event.mod & pygame.KMOD_LALT) or (
            bool(event.mod & pygame.KMOD_SHIFT) and not typed.isdigit() and table.mode == "play"
        )
        if striking and pygame.K_0 <= event.key <= pygame.K_9:
            typed = chr(event.key)
        digit = 0 if typed in ("0", ".") else SYMBOLS.find(typed.upper() or " ") + 1 or None
        if digit is None or (digit > 9 and not large):
            return False
        if not getattr(event, "repeat", False):
            self._type(digit, striking)
        return True

    def _type(self, digit: int, striking: bool) -> None:
        table, now = self.table, time.monotonic()
        highest, first, self._figure = table.sheet.layout.highest, self._figure, None
        if (
            first
            and digit <= 9
            and now - first[1] < _SECOND_FIGURE_SECONDS
            and first[2] == table.cursor
            and 10 * first[0] + digit <= highest
        ):
            table.retract(first[3])
            digit += 10 * first[0]
        elif 0 < 10 * digit <= highest:
            self._figure = (digit, now, table.cursor, table.history.cursor)
        if striking:
            table.strike(digit)
        elif table.write(digit) and table.mode == "givens" and highest <= 9:
            self._advance()

    def _press_pad(self, digit: int) -> None:
        table = self.table
        table.write(0 if table.shown.digits[table.cursor] == digit else digit)

    def _advance(self, cells: int = 1) -> None:
        self.table.cursor += cells

    def _border(self, down: int, right: int) -> None:
        if self.table.mode == "borders":
            self.table.toggle_border(down, right)
        else:
            self.table.move(down, right)

    def _next_mode(self) -> bool:
        modes = self.view.panel.modes
        return self.table.set_mode(modes[(modes.index(self.table.mode) + 1) % len(modes)])

    def _cancel(self) -> None:
        self.desk.errands.cancel()
        self.desk.adviser.cancel()
        self.table.notice = None

    def _switch(self, name: str) -> None:
        preferences = self.desk.preferences
        setattr(preferences, name, not getattr(preferences, name))

    def _zoom(self, steps: int) -> None:
        self.view.camera.zoom(steps, self.view.lattice.rect(self.table.cursor).center)

    def _copy(self) -> None:
        sheet = self.table.shown
        if sheet.puzzle:
            self.desk.say(clipboard.write(sheet.puzzle.to_text(), "the puzzle"))
        else:
            self.desk.say(Notice(f"This is not a puzzle yet. {sheet.problem}", "warning"))

    def mouse(self, event: pygame.Event, pointer: tuple[int, int]) -> None:
        view, adviser = self.view, self.desk.adviser
        if adviser.steps and view.panel.steps.mouse(event, pointer):
            return
        if adviser.advice and view.panel.reason.mouse(event, pointer):
            return
        if (
            adviser.steps
            and is_click(event)
            and (index := view.panel.steps.index_at(pointer)) is not None
        ):
            adviser.choose(index)
        elif event.type == pygame.MOUSEWHEEL and view.camera.area.collidepoint(pointer):
            view.camera.zoom(event.y, pointer)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._press(event.button, pointer)
        elif event.type == pygame.MOUSEMOTION:
            self._drag(pointer)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._gesture = None

    def _press(self, button: int, pixel: tuple[int, int]) -> None:
        table, lattice, bar = self.table, self.view.lattice, self.view.timeline
        self._last, self._stroked, self._figure = pixel, False, None
        if button == pygame.BUTTON_LEFT and bar.inflate(bar.h * 3, bar.h * 4).collidepoint(pixel):
            self._gesture = "scrub"
            self._drag(pixel)
        elif not self.view.camera.area.collidepoint(pixel) or lattice.layout != table.sheet.layout:
            return
        elif button == pygame.BUTTON_MIDDLE:
            self._gesture = "pan"
        elif table.mode == "borders":
            self._gesture = "draw" if button == pygame.BUTTON_LEFT else "erase"
            if lattice.border_at(pixel):
                self._stroke(lattice.border_at(pixel, _CORNER / 2))
            elif (cell := lattice.cell_at(pixel)) is not None:
                table.cursor = cell
        elif (cell := lattice.cell_at(pixel)) is not None:
            aimed, table.cursor = cell == table.cursor or not lattice.crowded, cell
            if aimed and lattice.shows_candidates:
                self._press_candidate(button, pixel)

    def _press_candidate(self, button: int, pixel: tuple[int, int]) -> None:
        table, cell = self.table, self.table.cursor
        if table.mode != "play" or not (
            self.desk.preferences.candidates or self.desk.adviser.advice
        ):
            return
        sheet, lattice = table.sheet, self.view.lattice
        if button == pygame.BUTTON_RIGHT:
            if digit := lattice.digit_at(pixel, cell, range(1, sheet.layout.highest + 1)):
                table.strike(digit)
        elif digit := lattice.digit_at(pixel, cell, sheet.candidates[cell]):
            table.write(digit)

    def _drag(self, pixel: tuple[int, int]) -> None:
        last, self._last = Vector2(self._last), pixel
        if self._gesture == "scrub":
            bar, table = self.view.timeline, self.table
            table.seek(round((pixel[0] - bar.x) / bar.w * len(table.history.line)))
        elif self._gesture == "pan":
            self.view.camera.pan((round(pixel[0] - last.x), round(pixel[1] - last.y)))
        elif self._gesture and self.table.mode == "borders":
            # A quick drag reports few points, so the ones in between are filled in.
            lattice = self.view.lattice
            count = int(last.distance_to(pixel) * 6 / lattice.tile) + 1
            upright = abs(pixel[1] - last.y) > abs(pixel[0] - last.x)
            for index in range(1, count + 1):
                x, y = last.lerp(pixel, index / count)
                border = lattice.border_at((round(x), round(y)), _CORNER)
                if border and lattice.is_upright(border) == upright:
                    self._stroke(border)

    def _stroke(self, border: Border | None) -> None:
        """One press of the button is one step to undo, however many borders it draws."""
        if border:
            self._stroked |= self.table.draw_border(border, self._gesture == "draw", self._stroked)
