"""Clicks and drags on the grid and on the timeline."""

from __future__ import annotations

from typing import Literal

import pygame
from pygame import Vector2

from sokoban.puzzles.tectonic.grid import Border

from .document import PuzzleDocument
from .grid_view import GridView

# A drag this near a corner, as a share of a cell, draws nothing: less draws stray borders.
_CORNER = 0.3


class GridMouse:
    def __init__(self, document: PuzzleDocument, view: GridView) -> None:
        self._document = document
        self._view = view
        self._gesture: Literal["draw", "erase", "pan", "scrub"] | None = None
        self._last = (0, 0)
        self._stroked = False

    def take(self, event: pygame.Event, pointer: tuple[int, int]) -> None:
        camera = self._view.camera
        if event.type == pygame.MOUSEWHEEL and camera.area.collidepoint(pointer):
            camera.zoom(event.y, pointer)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._press(event.button, pointer)
        elif event.type == pygame.MOUSEMOTION:
            self._drag(pointer)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._gesture = None

    def _press(self, button: int, pixel: tuple[int, int]) -> None:
        session, geometry, bar = self._document.session, self._view.geometry, self._view.timeline
        self._last, self._stroked = pixel, False
        if button == pygame.BUTTON_LEFT and bar.inflate(bar.h * 3, bar.h * 4).collidepoint(pixel):
            self._gesture = "scrub"
            self._drag(pixel)
        elif (
            not self._view.camera.area.collidepoint(pixel) or geometry.shape != session.state.shape
        ):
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
            self._press_cell(button == pygame.BUTTON_RIGHT, pixel, aimed)

    def _press_cell(self, right: bool, pixel: tuple[int, int], aimed: bool) -> None:
        """A click that is not `aimed` is too coarse to pick a candidate."""
        document, view = self._document, self._view
        session, geometry, cell = document.session, view.geometry, document.session.cursor
        shown = slot = None
        if aimed and geometry.shows_candidates:
            shown = geometry.digit_at(pixel, cell, view.marks[cell])
            slot = geometry.digit_at(pixel, cell, range(1, geometry.shape.highest + 1))
        if steps := document.assistant.steps:
            view.panel.steps.filter(steps, f"{geometry.shape.cell_name(cell)} {shown or ''}")
        elif view.tool == "color":
            if shown or not right:
                session.color(shown if right and shown else 0, view.tools.color)
        elif right or view.tool == "pencil":
            if slot:
                session.mark(slot, own=not document.preferences.candidates)
        elif shown:
            session.write(shown)

    def _drag(self, pixel: tuple[int, int]) -> None:
        session, view = self._document.session, self._view
        last, self._last = Vector2(self._last), pixel
        if self._gesture == "scrub":
            bar, (first, end) = view.timeline, session.span
            session.seek(first + round((pixel[0] - bar.x) / bar.w * (end - first)))
        elif self._gesture == "pan":
            view.camera.pan((round(pixel[0] - last.x), round(pixel[1] - last.y)))
        elif self._gesture and session.mode == "borders":
            # A quick drag reports few points, so the ones in between are filled in.
            geometry = view.geometry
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
            self._stroked |= self._document.session.draw_border(border, drawn, self._stroked)
