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
from .document import Desk
from .geometry import Lattice
from .screen import draw_notice
from .side_panel import SidePanel

_VERDICTS = {
    None: ("...", theme.MUTED),
    "unsolvable": ("None", theme.DANGER),
    "unique": ("One", theme.ACCENT),
    "multiple": ("Several", theme.WARNING),
}
_FILE_BUTTONS = (
    Button("new", "New", tip="Generate or enter a puzzle (Ctrl+N)"),
    Button("open", "Open", tip="A file, or earlier work (Ctrl+O)"),
    Button("save as", "Save", tip="Save to a file (Ctrl+S)"),
    Button("print", "Print", tip="Arrange pages and print them (Ctrl+P)"),
)


class GridView:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.panel = SidePanel(desk)
        self.camera = Camera(1, 1)
        self.lattice = Lattice(desk.table.sheet.layout, (0, 0), 1)
        self.timeline = Rect(0, 0, 0, 0)
        self._size = (0, 0)
        self._followed: object = None
        self._painted: tuple[board.Picture, pygame.Surface] | None = None

    @property
    def notice(self) -> Notice:
        desk = self._desk
        table, adviser = desk.table, desk.adviser
        if urgent := desk.errands.notice or adviser.errands.notice or table.notice:
            return urgent
        if table.mode != "play":
            return self._entering_notice()
        sheet = table.sheet
        if advice := adviser.advice:
            if advice.mistakes:
                return Notice(advice.text, "bad")
            return Notice("Enter applies this step, Space goes on to the next, and Esc cancels.")
        if sheet.solved:
            more = desk.collection and desk.index + 1 < len(desk.collection.drafts)
            text = "Solved." if sheet.computed else "Solved, and every digit is your own."
            return Notice(text, "good", "next" if more else "new")
        if sheet.faults and (desk.preferences.errors or not sheet.empty):
            return Notice(sheet.faults[0].text, "bad")
        if adviser.status == "unsolvable":
            return Notice("The givens have no solution.", "bad")
        if desk.preferences.candidates and not self.lattice.shows_candidates:
            return Notice("Zoom in, with the wheel or +, to see the candidates.")
        return Notice("" if sheet.worked else "Pick a cell and type a digit. F1 lists the keys.")

    def _entering_notice(self) -> Notice:
        table, status = self._desk.table, self._desk.adviser.status
        sheet = table.sheet
        if table.mode == "borders" and sheet.layout.open_cells:
            return Notice("Click or drag along the lines to draw borders. The right button erases.")
        if sheet.problem:
            return Notice(sheet.problem, "bad")
        if status == "unsolvable":
            return Notice("This has no solution.", "bad")
        if table.mode == "borders":
            return Notice("Every block is closed.", "plain", "mode:givens")
        if status == "unique":
            return Notice("This has exactly one solution.", "good", "mode:play")
        if not any(sheet.givens):
            return Notice("Type the givens, with Space to skip a cell, or paste a whole puzzle.")
        return Notice("This has several solutions.", "warning") if status else Notice("Checking...")

    def draw(self, canvas: Canvas) -> None:
        window, px = canvas.rect, canvas.px
        heading = Rect(0, 0, window.w, px(56))
        controls = Rect(0, window.h - px(52), window.w, px(52))
        side = Rect(
            window.w - px(312), heading.h + px(12), px(300), controls.y - heading.h - px(24)
        )
        message = Rect(px(12), side.bottom - px(46), side.x - px(24), px(46))
        canvas.surface.fill(theme.BACKGROUND)
        self._draw_board(canvas, Rect(0, heading.h, side.x, message.y - px(2) - heading.h))
        self._draw_heading(canvas, heading)
        self._draw_controls(canvas, controls)
        self.panel.draw(canvas, side)
        draw_notice(canvas, message, self.notice)

    def _draw_board(self, canvas: Canvas, area: Rect) -> None:
        desk, margin = self._desk, canvas.px(20)
        table, advice = desk.table, desk.adviser.advice
        layout, playing = table.sheet.layout, table.mode == "play"
        if self._size != (layout.columns, layout.rows):
            self._size = (layout.columns, layout.rows)
            self.camera = Camera(*self._size)
        camera = self.camera
        inner = Rect(area.x + margin, area.y + margin, area.w - margin, area.h - margin)
        camera.frame(inner, canvas.scale)
        step = advice.step if advice else None
        focus = next(iter((*step.placements, *step.eliminations)))[0] if step else table.cursor
        if self._followed != (focus, table.sheet.digits):
            self._followed = (focus, table.sheet.digits)
            if not inner.contains(Lattice(layout, camera.origin, camera.tile).rect(focus)):
                camera.follow(divmod(focus, layout.columns))
        self.lattice = lattice = Lattice(layout, camera.origin, camera.tile)
        picture = board.Picture(
            table.shown,
            lattice,
            None if advice else table.cursor,
            candidates=playing and desk.preferences.candidates,
            errors=not playing or desk.preferences.errors,
            advice=advice,
        )
        canvas.surface.set_clip(inner)
        if self._painted and self._painted[0] == picture and self._painted[1].size == inner.size:
            canvas.surface.blit(self._painted[1], inner)
        else:
            board.paint(canvas.surface, picture)
            self._painted = picture, canvas.surface.subsurface(inner.clip(canvas.rect)).copy()
        if inner.collidepoint(canvas.pointer):
            self._draw_hover(canvas, picture)
        canvas.surface.set_clip(None)
        self._draw_coordinates(canvas, inner)

    def _draw_hover(self, canvas: Canvas, picture: board.Picture) -> None:
        lattice, pointer = self.lattice, canvas.pointer
        if self._desk.table.mode == "borders":
            if border := lattice.border_at(pointer):
                pygame.draw.rect(canvas.surface, theme.ACCENT, lattice.side(border, canvas.px(4)))
        elif (
            picture.candidates
            and lattice.shows_candidates
            and (cell := lattice.cell_at(pointer)) is not None
        ):
            digit = lattice.digit_at(pointer, cell, picture.sheet.candidates[cell])
            if digit:
                spot = lattice.spot((cell, digit))
                pygame.draw.aacircle(canvas.surface, colors.ENTERED, spot, lattice.slot * 0.55, 1)

    def _draw_coordinates(self, canvas: Canvas, area: Rect) -> None:
        """Reasons speak of cells by these."""
        lattice, size = self.lattice, canvas.px(17)
        layout, gap = lattice.layout, canvas.px(12)
        stride = 1 + label("00", size, theme.FAINT).get_width() // lattice.tile
        left, top = max(lattice.origin[0], area.x) - gap, max(lattice.origin[1], area.y) - gap
        for column in range(0, layout.columns, stride):
            name = str(column + 1) if layout.box else layout.cell_name(column)[:-1]
            if area.x < (x := lattice.rect(column).centerx) < area.right:
                canvas.text(name, 17, theme.WALL, center=(x, top + 2))
        for row in range(0, layout.rows, stride):
            if area.y < (y := lattice.rect(row * layout.columns).centery) < area.bottom:
                canvas.text(str(row + 1), 17, theme.WALL, center=(left, y))

    def _draw_heading(self, canvas: Canvas, area: Rect) -> None:
        desk, px = self._desk, canvas.px
        sheet, rating = desk.table.shown, desk.adviser.rating
        canvas.surface.fill(theme.PANEL, area)
        left = canvas.row(_FILE_BUTTONS, midleft=(px(12), area.centery)).right + px(14)
        details = [
            f"{sheet.layout.rows} x {sheet.layout.columns}",
            dict(sheet.notes).get("author", ""),
        ]
        if (collection := desk.collection) and len(collection.drafts) > 1:
            count = len(collection.drafts)
            buttons = [
                Button("previous", icon="previous", tip="Previous (PgUp)", enabled=desk.index > 0),
                Button("next", icon="next", tip="Next (PgDn)", enabled=desk.index + 1 < count),
            ]
            left = canvas.row(buttons, midleft=(left, area.centery)).right + px(14)
            details[:0] = [f"{desk.index + 1:,} of {count:,}", collection.name]
        elif desk.path:
            details[:0] = [desk.path.name]
        verdict = ("-", theme.MUTED) if sheet.layout.open_cells else _VERDICTS[desk.adviser.status]
        figures = [("EMPTY", f"{sheet.empty:,}", theme.TEXT), ("SOLUTIONS", *verdict)]
        if rating and rating.level:
            figures.append(("LEVEL", rating.level, theme.TEXT))
        left_of_figures = canvas.figures(figures, area.right - px(16))
        canvas.titles(desk.title, " · ".join(filter(None, details)), left, left_of_figures)

    def _draw_controls(self, canvas: Canvas, area: Rect) -> None:
        desk, px = self._desk, canvas.px
        history, preferences = desk.table.history, desk.preferences
        canvas.surface.fill(theme.PANEL, area)
        back, ahead = history.cursor > 0, history.cursor < len(history.line)
        transport = [
            Button("first", icon="start", tip="Undo all (Home)", enabled=back),
            Button("undo", icon="back", tip="Undo (Z)", enabled=back),
            Button("redo", icon="forward", tip="Redo (Y)", enabled=ahead),
            Button("last", icon="end", tip="Redo all (End)", enabled=ahead),
        ]
        if history.forks:
            others = counted(len(history.forks), "fork")
            transport.append(Button("branch", "Branch", tip=f"Another line; {others} (Ctrl+B)"))
        switches = [
            Button("candidates", "Candidates", tip="Show them (V)", lit=preferences.candidates),
            Button("errors", "Errors", tip="Mark broken rules (X)", lit=preferences.errors),
            Button("settings", "Techniques", tip="Reorder them, switch them on or off (F2)"),
            Button("help", "?", tip="Help (F1)"),
        ]
        if desk.kind.name == "tectonic":
            switches.insert(3, Button("patterns", "Groups", tip="The group patterns (F3)"))
        left = canvas.row(transport, midleft=(px(12), area.centery)).right + px(20)
        right = canvas.row(switches, midright=(area.right - px(12), area.centery)).x - px(20)
        self.timeline = Rect(left, area.centery - px(3), max(1, right - left), px(6))
        canvas.timeline(self.timeline, history.cursor, len(history.line), {"forks": history.forks})
