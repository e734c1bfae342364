"""Draws what is beside the board: modes, digit pad, actions, the list of steps, and the reason."""

from __future__ import annotations

from pygame import Rect

from ..common import theme
from ..common.notice import counted
from ..common.scrolling import Scroller
from ..common.text import line_height, wrap
from ..common.widgets import Button, Canvas
from . import colors
from .assistant import Suggestion
from .document import PuzzleDocument
from .screen import draw_size
from .session import Mode

_LONGEST_REASON = 20_000  # characters: more shows longer proofs but takes longer to wrap
_MEASURES = (("Direct", "direct_singles"), ("Singles", "singles"), ("Score", "score"))


class SidePanel:
    def __init__(self, document: PuzzleDocument) -> None:
        self._document = document
        self.steps = Scroller()
        self.reason = Scroller()
        self._explained: Suggestion | None = None

    @property
    def modes(self) -> list[Mode]:
        sudoku = self._document.kind.name == "sudoku"
        return ["givens", "play"] if sudoku else ["borders", "givens", "play"]

    def draw(self, canvas: Canvas, area: Rect) -> None:
        session, assistant, px = self._document.session, self._document.assistant, canvas.px
        canvas.plate(area, theme.PANEL, 10)
        area = area.inflate(-px(20), -px(20))
        row = Rect(area.x, area.y, area.w, px(32))
        tabs = [
            Button(f"mode:{mode}", mode.title(), tip="Change mode (Tab)", lit=mode == session.mode)
            for mode in self.modes
        ]
        row = _put(canvas, tabs, row).move(0, px(8))
        if assistant.steps:
            row = self._draw_steps(canvas, row, (area.bottom - row.y) // 2)
        elif session.mode == "play":
            row = self._draw_playing(canvas, self._draw_pad(canvas, row))
        else:
            row = self._draw_entering(canvas, row)
        rest = Rect(area.x, row.y + px(8), area.w, area.bottom - row.y - px(8))
        if assistant.suggestion:
            self._draw_suggestion(canvas, rest, assistant.suggestion)
        elif session.mode == "play":
            self._draw_clearing(canvas, rest)

    def _draw_pad(self, canvas: Canvas, row: Rect) -> Rect:
        session, px = self._document.session, canvas.px
        state, cell, playing = session.shown, session.cursor, session.mode == "play"
        highest = state.shape.highest
        lines = -(-highest // 9)
        across = -(-highest // lines)
        width = (row.w + px(3)) / across
        guided = playing and self._document.preferences.candidates and not state.digits[cell]
        for digit in range(1, highest + 1):
            line, place = divmod(digit - 1, across)
            rect = Rect(row.x + place * width, row.y + line * (row.h + px(3)), width - px(3), row.h)
            fits = digit <= state.shape.largest[cell] and not (playing and state.givens[cell])
            button = Button(
                f"digit:{digit}",
                str(digit),
                lit=digit == state.digits[cell] and fits,
                enabled=fits,
                dim=guided and digit not in state.candidates[cell],
            )
            canvas.button(button, rect)
        return row.move(0, lines * (row.h + px(3)) + px(9))

    def _draw_entering(self, canvas: Canvas, row: Rect) -> Rect:
        session = self._document.session
        state = session.state
        if session.mode == "givens":
            row = self._draw_pad(canvas, row)
        if session.mode == "borders" or state.shape.box:
            row = draw_size(canvas, row, state.shape).move(0, canvas.px(6))
        delete = Button("delete", "Erase", tip="Empty the cell (Delete)")
        if session.mode == "borders":
            tip = "Take the cursor's cell out, or put it back (Delete)"
            delete = Button("delete", "Hole", tip=tip, lit=session.cursor in state.shape.holes)
        buttons = [
            delete,
            Button("paste", "Paste", tip="A whole puzzle from the clipboard (Ctrl+V)"),
            Button(f"clear:{session.mode}", f"Clear {session.mode}"),
        ]
        return _put(canvas, buttons, row)

    def _draw_playing(self, canvas: Canvas, row: Rect) -> Rect:
        document = self._document
        depth, progress = len(document.session.stored), document.config.progress
        preset = progress if isinstance(progress, str) else "your own"
        helpers = [
            Button(
                "hint",
                "Hint",
                tip="Show the next step (Enter)",
                lit=bool(document.assistant.suggestion),
            ),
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
        return row if document.assistant.suggestion else _put(canvas, stores, row)

    def _draw_clearing(self, canvas: Canvas, area: Rect) -> None:
        state, px = self._document.session.state, canvas.px
        kinds = (
            ("givens", "Givens", colors.GIVEN, len(state.givens) - state.givens.count(0)),
            ("entered", "Your digits", colors.ENTERED, len(state.entered)),
            ("computed", "Computer's digits", colors.COMPUTED, len(state.computed)),
            ("struck", "Struck candidates", colors.CANDIDATE, len(state.struck)),
        )
        row = Rect(area.x + px(2), area.y, area.w - px(2), px(36))
        for what, name, color, count in kinds:
            verb = "Reset" if what == "struck" else "Clear"
            button = Button(f"clear:{what}", verb, enabled=count > 0)
            if what == "givens":
                tip = "Keep only the givens"
                button = Button("clear:work", "Restart", tip=tip, enabled=state.worked)
            rect = Rect(0, 0, px(74), px(32)).move_to(midright=row.midright)
            canvas.button(button, rect)
            canvas.text(name, 21, color, midleft=row.midleft)
            canvas.text(f"{count:,}", 21, theme.MUTED, midright=(rect.x - px(10), row.centery))
            row.y += row.h

    def _draw_steps(self, canvas: Canvas, row: Rect, height: int) -> Rect:
        assistant, px = self._document.assistant, canvas.px
        area = Rect(row.x, row.y + px(20), row.w, height - px(20))
        rows = self.steps.lay_out(canvas, area, len(assistant.steps), px(24))
        right = next(iter(rows.values())).right - px(6)
        edges = [right - px(84), right - px(38), right]
        heading = counted(len(assistant.steps), "step")
        canvas.text(heading, 16, theme.MUTED, topleft=(row.x + px(6), row.y))
        for (name, _), edge in zip(_MEASURES, edges, strict=True):
            canvas.text(name, 16, theme.MUTED, topright=(edge, row.y))
        for index, rect in rows.items():
            ranked = assistant.steps[index]
            canvas.highlight(rect, index == assistant.chosen)
            width, y = edges[0] - rect.x - px(26), rect.centery + 1
            canvas.text(ranked.step.technique, 19, theme.TEXT, width, midleft=(rect.x + px(6), y))
            for (_, measure), edge in zip(_MEASURES, edges, strict=True):
                canvas.text(str(getattr(ranked, measure)), 18, theme.MUTED, midright=(edge, y))
        return row.move(0, height)

    def _draw_suggestion(self, canvas: Canvas, area: Rect, suggestion: Suggestion) -> None:
        px = canvas.px
        if suggestion is not self._explained:
            self._explained = suggestion
            self.reason.reveal(0)
        buttons = [
            Button(
                "hint", "Take back (Enter)" if suggestion.mistakes else "Apply (Enter)", lit=True
            ),
            Button("cancel", "Cancel (Esc)"),
        ]
        canvas.spread(buttons, Rect(area.x, area.bottom - px(32), area.w, px(32)))
        color = theme.DANGER if suggestion.mistakes else theme.ACCENT
        top = area.y + px(2)
        for line in wrap(suggestion.heading, px(24), area.w - px(4)):
            top = canvas.text(line, 24, color, topleft=(area.x + px(2), top)).bottom + px(4)
        text = Rect(area.x + px(2), top + px(2), area.w - px(2), area.bottom - px(40) - top)
        lines = wrap(suggestion.text, px(20), text.w - px(14), _LONGEST_REASON)
        rows = self.reason.lay_out(canvas, text, len(lines), line_height(px(20)) + px(2))
        for index, rect in rows.items():
            canvas.text(lines[index], 20, theme.TEXT, midleft=rect.midleft)


def _put(canvas: Canvas, buttons: list[Button], row: Rect) -> Rect:
    """Fill a row with buttons, and return the next."""
    canvas.spread(buttons, row)
    return row.move(0, row.h + canvas.px(4))
