"""Draws what is beside the board: modes, digit pad, actions, the list of steps, and the reason."""

from __future__ import annotations

from pygame import Rect

from ..common import theme
from ..common.notice import counted
from ..common.scrolling import Scroller
from ..common.text import line_height, wrap
from ..common.widgets import Button, Canvas
from . import colors
from .assistant import Advice
from .document import Desk
from .screen import draw_size
from .session import Mode

_LONGEST_REASON = 20_000
_MEASURES = (("Direct", "direct_singles"), ("Singles", "singles"), ("Score", "score"))


class SidePanel:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.steps = Scroller()
        self.reason = Scroller()
        self._explained: Advice | None = None

    @property
    def modes(self) -> list[Mode]:
        return (
            ["givens", "play"]
            if self._desk.kind.name == "sudoku"
            else ["borders", "givens", "play"]
        )

    def draw(self, canvas: Canvas, area: Rect) -> None:
        table, adviser, px = self._desk.table, self._desk.adviser, canvas.px
        canvas.plate(area, theme.PANEL, 10)
        area = area.inflate(-px(20), -px(20))
        row = Rect(area.x, area.y, area.w, px(32))
        tabs = [
            Button(f"mode:{mode}", mode.title(), tip="Change mode (Tab)", lit=mode == table.mode)
            for mode in self.modes
        ]
        row = _put(canvas, tabs, row).move(0, px(8))
        if adviser.steps:
            row = self._draw_steps(canvas, row, (area.bottom - row.y) // 2)
        elif table.mode == "play":
            row = self._draw_playing(canvas, self._draw_pad(canvas, row))
        else:
            row = self._draw_entering(canvas, row)
        rest = Rect(area.x, row.y + px(8), area.w, area.bottom - row.y - px(8))
        if adviser.advice:
            self._draw_advice(canvas, rest, adviser.advice)
        elif table.mode == "play":
            self._draw_clearing(canvas, rest)

    def _draw_pad(self, canvas: Canvas, row: Rect) -> Rect:
        table, px = self._desk.table, canvas.px
        sheet, cell, playing = table.shown, table.cursor, table.mode == "play"
        highest = sheet.layout.highest
        lines = -(-highest // 9)
        across = -(-highest // lines)
        width = (row.w + px(3)) / across
        guided = playing and self._desk.preferences.candidates and not sheet.digits[cell]
        for digit in range(1, highest + 1):
            line, place = divmod(digit - 1, across)
            rect = Rect(row.x + place * width, row.y + line * (row.h + px(3)), width - px(3), row.h)
            fits = digit <= sheet.layout.largest[cell] and not (playing and sheet.givens[cell])
            button = Button(
                f"digit:{digit}",
                str(digit),
                lit=digit == sheet.digits[cell] and fits,
                enabled=fits,
                dim=guided and digit not in sheet.candidates[cell],
            )
            canvas.button(button, rect)
        return row.move(0, lines * (row.h + px(3)) + px(9))

    def _draw_entering(self, canvas: Canvas, row: Rect) -> Rect:
        table = self._desk.table
        sheet = table.sheet
        if table.mode == "givens":
            row = self._draw_pad(canvas, row)
        if table.mode == "borders" or sheet.layout.box:
            row = draw_size(canvas, row, sheet.layout).move(0, canvas.px(6))
        hole = table.cursor in sheet.layout.holes
        buttons = [
            Button(
                "delete",
                "Hole",
                tip="Take the cursor's cell out, or put it back (Delete)",
                lit=hole,
            )
            if table.mode == "borders"
            else Button("delete", "Erase", tip="Empty the cell (Delete)"),
            Button("paste", "Paste", tip="A whole puzzle from the clipboard (Ctrl+V)"),
            Button(f"clear:{table.mode}", f"Clear {table.mode}"),
        ]
        return _put(canvas, buttons, row)

    def _draw_playing(self, canvas: Canvas, row: Rect) -> Rect:
        desk = self._desk
        depth, progress = len(desk.table.stored), desk.config.progress
        preset = progress if isinstance(progress, str) else "your own"
        helpers = [
            Button("hint", "Hint", tip="Show the next step (Enter)", lit=bool(desk.adviser.advice)),
            Button("space", "Step", tip="Apply a step and show the next (Space)"),
            Button("steps", "All steps", tip="List them, and how far each leads (W)"),
        ]
        solvers = [
            Button("up to", "Solve up to", tip=f"As far as the progress list, {preset}, goes (U)"),
            Button("solve", "Solve", tip="Fill the grid; again for another solution (F4)"),
        ]
        stores = [
            Button("store", "Store", tip="Remember this position (S)"),
            Button(
                "reload", f"Reload ({depth})", tip="Back to the last stored (R)", enabled=depth > 0
            ),
        ]
        row = _put(canvas, solvers, _put(canvas, helpers, row))
        return row if desk.adviser.advice else _put(canvas, stores, row)

    def _draw_clearing(self, canvas: Canvas, area: Rect) -> None:
        sheet, px = self._desk.table.sheet, canvas.px
        kinds = (
            ("givens", "Givens", colors.GIVEN, len(sheet.givens) - sheet.givens.count(0)),
            ("entered", "Your digits", colors.ENTERED, len(sheet.entered)),
            ("computed", "Computer's digits", colors.COMPUTED, len(sheet.computed)),
            ("struck", "Struck candidates", colors.CANDIDATE, len(sheet.struck)),
        )
        row = Rect(area.x + px(2), area.y, area.w - px(2), px(36))
        for what, name, color, count in kinds:
            button = Button(
                f"clear:{what}", "Reset" if what == "struck" else "Clear", enabled=count > 0
            )
            if what == "givens":
                button = Button(
                    "clear:work", "Restart", tip="Keep only the givens", enabled=sheet.worked
                )
            rect = Rect(0, 0, px(74), px(32)).move_to(midright=row.midright)
            canvas.button(button, rect)
            canvas.text(name, 21, color, midleft=row.midleft)
            canvas.text(f"{count:,}", 21, theme.MUTED, midright=(rect.x - px(10), row.centery))
            row.y += row.h

    def _draw_steps(self, canvas: Canvas, row: Rect, height: int) -> Rect:
        adviser, px = self._desk.adviser, canvas.px
        area = Rect(row.x, row.y + px(20), row.w, height - px(20))
        rows = self.steps.lay_out(canvas, area, len(adviser.steps), px(24))
        right = next(iter(rows.values())).right - px(6)
        edges = [right - px(84), right - px(38), right]
        canvas.text(
            counted(len(adviser.steps), "step"), 16, theme.MUTED, topleft=(row.x + px(6), row.y)
        )
        for (name, _), edge in zip(_MEASURES, edges, strict=True):
            canvas.text(name, 16, theme.MUTED, topright=(edge, row.y))
        for index, rect in rows.items():
            ranked = adviser.steps[index]
            if index == adviser.chosen or rect.collidepoint(canvas.pointer):
                canvas.plate(
                    rect, theme.BUTTON_HOVER if index == adviser.chosen else theme.BUTTON, 5
                )
            width, y = edges[0] - rect.x - px(26), rect.centery + 1
            canvas.text(ranked.step.technique, 19, theme.TEXT, width, midleft=(rect.x + px(6), y))
            for (_, measure), edge in zip(_MEASURES, edges, strict=True):
                canvas.text(str(getattr(ranked, measure)), 18, theme.MUTED, midright=(edge, y))
        return row.move(0, height)

    def _draw_advice(self, canvas: Canvas, area: Rect, advice: Advice) -> None:
        px = canvas.px
        if advice is not self._explained:
            self._explained = advice
            self.reason.reveal(0)
        buttons = [
            Button("hint", "Take back (Enter)" if advice.mistakes else "Apply (Enter)", lit=True),
            Button("cancel", "Cancel (Esc)"),
        ]
        canvas.spread(buttons, Rect(area.x, area.bottom - px(32), area.w, px(32)))
        color = theme.DANGER if advice.mistakes else theme.ACCENT
        top = area.y + px(2)
        for line in wrap(advice.heading, px(24), area.w - px(4)):
            top = canvas.text(line, 24, color, topleft=(area.x + px(2), top)).bottom + px(4)
        text = Rect(area.x + px(2), top + px(2), area.w - px(2), area.bottom - px(40) - top)
        lines = wrap(advice.text, px(20), text.w - px(14), _LONGEST_REASON)
        rows = self.reason.lay_out(canvas, text, len(lines), line_height(px(20)) + px(2))
        for index, rect in rows.items():
            canvas.text(lines[index], 20, theme.TEXT, midleft=rect.midleft)


def _put(canvas: Canvas, buttons: list[Button], row: Rect) -> Rect:
    """Fill a row with buttons, and return the next."""
    canvas.spread(buttons, row)
    return row.move(0, row.h + canvas.px(4))
