"""Draws the main screen: heading, board, message, timeline and buttons."""

from __future__ import annotations

import pygame
from pygame import Rect

from ..common import theme
from ..common.camera import Camera
from ..common.notice import Notice, counted
from ..common.text import label
from ..common.widgets import Button, Canvas
from . import board, colors
from .document import PuzzleDocument
from .geometry import GridGeometry
from .screen import OFFERS
from .side_panel import SidePanel
from .tools import Tools

_VERDICTS = {
    None: ("...", theme.MUTED),
    "unsolvable": ("None", theme.DANGER),
    "unique": ("One", theme.ACCENT),
    "multiple": ("Several", theme.WARNING),
}
# The side panel's width in points. It takes what a square grid leaves, so it never moves in play.
_NARROWEST_PANEL, _WIDEST_PANEL = 300, 420
_FILE_BUTTONS = (
    Button("new", "New", tip="Generate or enter a puzzle (Ctrl+N)"),
    Button("open", "Open", tip="A file, or earlier work (Ctrl+O)"),
    Button("save as", "Save", tip="Save to a file (Ctrl+S)"),
    Button("print", "Print", tip="Arrange pages and print them (Ctrl+P)"),
)


class GridView:
    def __init__(self, document: PuzzleDocument) -> None:
        self._document = document
        self.tools = Tools()
        self.panel = SidePanel(document, self.tools)
        self.camera = Camera(1, 1)
        self.geometry = GridGeometry(document.session.state.shape, (0, 0), 1)
        self.timeline = Rect(0, 0, 0, 0)
        self._size = (0, 0)
        self._followed: object = None
        self._painted: tuple[board.Appearance, pygame.Surface] | None = None

    @property
    def tool(self) -> str:
        return self.tools.chosen if self._document.session.mode == "play" else "write"

    @property
    def marks(self) -> tuple[tuple[int, ...], ...]:
        """For each cell the small digits that it shows. A hint needs the real candidates."""
        document = self._document
        state, suggestion = document.session.shown, document.assistant.suggestion
        if document.session.mode == "borders":
            return ((),) * len(state.givens)
        hinting = suggestion and not suggestion.mistakes
        return (
            state.candidates if document.preferences.candidates or hinting else state.pencil_marks
        )

    @property
    def notice(self) -> Notice:
        document = self._document
        session, assistant = document.session, document.assistant
        if urgent := document.tasks.notice or assistant.tasks.notice or session.notice:
            return urgent
        if session.mode != "play":
            return self._entering_notice()
        state, in_trial = session.state, session.trials.is_open(session.state)
        if steps := assistant.steps:
            advice = "Enter applies the chosen one. Click the grid to see those that change a cell."
            return Notice(steps.note or advice)
        if suggestion := assistant.suggestion:
            if not suggestion.step:
                return Notice(suggestion.text, "bad")
            return Notice("Enter applies this step, Space goes on to the next, and Esc cancels.")
        if document.exercise and (status := document.exercise.status(state)):
            return status
        if state.solved:
            more = document.collection and document.index + 1 < len(document.collection.drafts)
            text = "Solved." if state.computed else "Solved, and every digit is your own."
            return Notice(text, "good", "next" if more else "new")
        if state.faults and (document.preferences.errors or not state.empty):
            return Notice(state.faults[0].text, "bad", "reload" if in_trial else None)
        if in_trial:
            return session.trials.status(state)
        if assistant.status == "unsolvable":
            return Notice("The givens have no solution.", "bad")
        if document.preferences.candidates and not self.geometry.shows_candidates:
            return Notice("Zoom in, with the wheel or +, to see the candidates.")
        return Notice("" if state.worked else "Pick a cell and type a digit. F1 lists the keys.")

    def _entering_notice(self) -> Notice:
        session, status = self._document.session, self._document.assistant.status
        state = session.state
        if session.mode == "borders" and state.shape.open_cells:
            return Notice("Click or drag along the lines to draw borders. The right button erases.")
        if state.problem:
            return Notice(state.problem, "bad")
        if status == "unsolvable":
            return Notice("This has no solution.", "bad")
        if session.mode == "borders":
            return Notice("Every block is closed.", "plain", "mode:givens")
        if status == "unique":
            return Notice("This has exactly one solution.", "good", "mode:play")
        if not any(state.givens):
            return Notice("Type the givens, with Space to skip a cell. Or click them, or paste.")
        return Notice("This has several solutions.", "warning") if status else Notice("Checking...")

    def draw(self, canvas: Canvas) -> None:
        window, px = canvas.rect, canvas.px
        heading = Rect(0, 0, window.w, px(56))
        controls = Rect(0, window.h - px(52), window.w, px(52))
        spare = window.w - window.h + px(110)
        width = max(px(_NARROWEST_PANEL), min(px(_WIDEST_PANEL), spare))
        side = Rect(window.w - px(12) - width, px(68), width, controls.y - px(80))
        message = Rect(px(12), side.bottom - px(46), side.x - px(24), px(46))
        canvas.surface.fill(theme.BACKGROUND)
        self._draw_board(canvas, Rect(0, heading.h, side.x, message.y - px(2) - heading.h))
        self._draw_heading(canvas, heading)
        self._draw_controls(canvas, controls)
        self.panel.draw(canvas, side)
        canvas.banner(message, self.notice, OFFERS)

    def _draw_board(self, canvas: Canvas, area: Rect) -> None:
        document, margin = self._document, canvas.px(20)
        session, suggestion = document.session, document.assistant.suggestion
        shape, playing = session.state.shape, session.mode == "play"
        if self._size != (shape.columns, shape.rows):
            self._size = (shape.columns, shape.rows)
            self.camera = Camera(*self._size)
        camera = self.camera
        inner = Rect(area.x + margin, area.y + margin, area.w - margin, area.h - margin)
        camera.frame(inner, canvas.scale)
        step = suggestion.step if suggestion else None
        focus = next(iter((*step.placements, *step.eliminations)))[0] if step else session.cursor
        if self._followed != (focus, session.state.digits):
            self._followed = (focus, session.state.digits)
            if not inner.contains(GridGeometry(shape, camera.origin, camera.tile).rect(focus)):
                camera.follow(divmod(focus, shape.columns))
        self.geometry = geometry = GridGeometry(shape, camera.origin, camera.tile)
        appearance = board.Appearance(
            session.shown,
            geometry,
            None if suggestion else session.cursor,
            marks=self.marks,
            highlighted=self.tools.highlighted,
            guesses=session.trials.guesses(session.state) if playing else frozenset(),
            failed=session.trials.failures(session.state) if playing else frozenset(),
            errors=not playing or document.preferences.errors,
            suggestion=suggestion,
        )
        canvas.surface.set_clip(inner)
        if self._painted and self._painted[0] == appearance and self._painted[1].size == inner.size:
            canvas.surface.blit(self._painted[1], inner)
        else:
            board.paint(canvas.surface, appearance)
            self._painted = appearance, canvas.surface.subsurface(inner.clip(canvas.rect)).copy()
        if inner.collidepoint(canvas.pointer):
            self._draw_hover(canvas, appearance)
        canvas.surface.set_clip(None)
        self._draw_coordinates(canvas, inner)

    def _draw_hover(self, canvas: Canvas, appearance: board.Appearance) -> None:
        geometry, pointer = self.geometry, canvas.pointer
        cell = geometry.cell_at(pointer)
        if self._document.session.mode == "borders":
            if border := geometry.border_at(pointer):
                pygame.draw.rect(canvas.surface, theme.ACCENT, geometry.side(border, canvas.px(4)))
        elif geometry.shows_candidates and cell is not None and not appearance.state.digits[cell]:
            session, shown = self._document.session, appearance.marks[cell]
            pencilling = session.mode == "play" and not self._document.preferences.candidates
            possible = range(1, geometry.shape.largest[cell] + 1) if pencilling else shown
            if digit := geometry.digit_at(pointer, cell, possible):
                spot = geometry.spot((cell, digit))
                if digit not in shown:  # where a pencil mark would go
                    ghost = label(str(digit), round(geometry.slot * 1.08), theme.FAINT)
                    canvas.surface.blit(ghost, ghost.get_rect(center=spot))
                    return
                pygame.draw.aacircle(canvas.surface, colors.ENTERED, spot, geometry.slot * 0.55, 1)

    def _draw_coordinates(self, canvas: Canvas, area: Rect) -> None:
        """Label the rows and columns, because hints refer to cells by name."""
        geometry, size = self.geometry, canvas.px(17)
        shape, gap = geometry.shape, canvas.px(12)
        stride = 1 + label("00", size, theme.FAINT).get_width() // geometry.tile
        left, top = max(geometry.origin[0], area.x) - gap, max(geometry.origin[1], area.y) - gap
        for column in range(0, shape.columns, stride):
            name = str(column + 1) if shape.box else shape.cell_name(column)[:-1]
            if area.x < (x := geometry.rect(column).centerx) < area.right:
                canvas.text(name, 17, theme.WALL, center=(x, top + 2))
        for row in range(0, shape.rows, stride):
            if area.y < (y := geometry.rect(row * shape.columns).centery) < area.bottom:
                canvas.text(str(row + 1), 17, theme.WALL, center=(left, y))

    def _draw_heading(self, canvas: Canvas, area: Rect) -> None:
        document, px = self._document, canvas.px
        state, rating = document.session.shown, document.assistant.rating
        canvas.surface.fill(theme.PANEL, area)
        left = canvas.row(_FILE_BUTTONS, midleft=(px(12), area.centery)).right + px(14)
        shape = state.shape
        details = [f"{shape.rows} x {shape.columns}", dict(state.notes).get("author", "")]
        if (collection := document.collection) and len(collection.drafts) > 1:
            count, index = len(collection.drafts), document.index
            buttons = [
                Button("previous", icon="previous", tip="Previous (PgUp)", enabled=index > 0),
                Button("next", icon="next", tip="Next (PgDn)", enabled=index + 1 < count),
            ]
            left = canvas.row(buttons, midleft=(left, area.centery)).right + px(14)
            details[:0] = [f"{index + 1:,} of {count:,}", collection.name]
        elif document.path:
            details[:0] = [document.path.name]
        verdict = ("-", theme.MUTED) if shape.open_cells else _VERDICTS[document.assistant.status]
        figures = [("EMPTY", f"{state.empty:,}", theme.TEXT), ("SOLUTIONS", *verdict)]
        if rating and rating.level:
            figures.append(("SCORE", f"{rating.score:,}", theme.TEXT))
            figures.append(("LEVEL", rating.level, theme.TEXT))
        left_of_figures = canvas.figures(figures, area.right - px(16))
        canvas.titles(document.title, " · ".join(filter(None, details)), left, left_of_figures)

    def _draw_controls(self, canvas: Canvas, area: Rect) -> None:
        document, px = self._document, canvas.px
        session, preferences = document.session, document.preferences
        (first, last), place, forks = session.span, session.history.cursor, session.forks
        canvas.surface.fill(theme.PANEL, area)
        back, ahead = place > first, place < last
        transport = [
            Button("first", icon="start", tip="Back to the start (Home)", enabled=back),
            Button("undo", icon="back", tip="Undo (Z)", enabled=back),
            Button("redo", icon="forward", tip="Redo (Y)", enabled=ahead),
            Button("last", icon="end", tip="Redo all (End)", enabled=ahead),
        ]
        if forks:
            others = counted(len(forks), "fork")
            transport.append(Button("branch", "Branch", tip=f"Another line; {others} (Ctrl+B)"))
        switches = [
            Button(
                "candidates",
                "Candidates",
                tip="Show them, or your own pencil marks (V)",
                lit=preferences.candidates,
            ),
            Button("errors", "Errors", tip="Mark broken rules (X)", lit=preferences.errors),
            Button("settings", "Techniques", tip="Reorder them, switch them on or off (F2)"),
            Button("help", "?", tip="Help (F1)"),
        ]
        if document.kind.name == "tectonic":
            switches.insert(3, Button("patterns", "Groups", tip="The group patterns (F3)"))
        left = canvas.row(transport, midleft=(px(12), area.centery)).right + px(20)
        right = canvas.row(switches, midright=(area.right - px(12), area.centery)).x - px(20)
        self.timeline = Rect(left, area.centery - px(3), max(1, right - left), px(6))
        marks = {"forks": [fork - first for fork in forks]}
        canvas.timeline(self.timeline, place - first, last - first, marks)
