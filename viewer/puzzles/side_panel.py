"""Draws what is beside the board: modes, digit pad, actions, the list of steps, and the reason."""

from __future__ import annotations

from dataclasses import replace

from pygame import Rect

from ..common import theme
from ..common.icons import icon
from ..common.scrolling import Scroller
from ..common.text import line_height, wrap
from ..common.widgets import Button, Canvas
from . import colors
from .document import PuzzleDocument
from .screen import draw_size
from .session import Mode
from .step_panel import StepPanel
from .suggestion import Suggestion
from .tools import Tools

_LONGEST_REASON = 20_000  # characters: more shows longer proofs but takes longer to wrap


class SidePanel:
    def __init__(self, document: PuzzleDocument, tools: Tools) -> None:
        self._document = document
        self._tools = tools
        self.steps = StepPanel(document)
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
        if assistant.steps:
            row.y += area.h * 3 // 5
            self.steps.draw(canvas, Rect(area.x, area.y, area.w, row.y - area.y), assistant.steps)
        elif session.mode == "play":
            row = _put(canvas, tabs, row).move(0, px(8))
            row = self._draw_playing(canvas, self._draw_tools(canvas, row))
        else:
            row = self._draw_entering(canvas, _put(canvas, tabs, row).move(0, px(8)))
        rest = Rect(area.x, row.y + px(8), area.w, area.bottom - row.y - px(8))
        if assistant.suggestion:
            self._draw_suggestion(canvas, rest, assistant.suggestion)
        elif session.mode == "play" and not assistant.steps:
            self._draw_clearing(canvas, rest)

    def _draw_tools(self, canvas: Canvas, row: Rect) -> Rect:
        """The choice of tool, and its pad."""
        document, tools, px = self._document, self._tools, canvas.px
        names = {
            "write": ("Write", "Enter digits"),
            "pencil": ("Strike", "Strike candidates")
            if document.preferences.candidates
            else ("Pencil", "Your own pencil marks"),
            "highlight": ("Highlight", "One digit's candidates"),
            "color": ("Colour", "Cells and candidates"),
        }
        buttons = [
            Button(f"tool:{tool}", text, tip=f"{tip} (Q)", lit=tool == tools.chosen)
            for tool, (text, tip) in names.items()
        ]
        row = _put(canvas, buttons, row)
        if tools.chosen != "color":
            return self._draw_pad(canvas, row)
        clear = Rect(row.right - px(60), row.y, px(60), row.h)
        colored = bool(document.session.state.coloring)
        canvas.button(Button("clear:coloring", "Clear", enabled=colored), clear)
        width = (clear.x - row.x) // len(colors.PALETTE)
        for index, color in enumerate(colors.PALETTE):
            swatch = Rect(row.x + index * width, row.y, width - px(3), row.h)
            canvas.plate(swatch, color)
            canvas.buttons.append((swatch, Button(f"color:{index}")))
            if index == tools.color:
                tick = icon("tick", px(24), theme.INK)
                canvas.surface.blit(tick, tick.get_rect(center=swatch.center))
        return row.move(0, row.h + px(3) + px(9))

    def _draw_pad(self, canvas: Canvas, row: Rect) -> Rect:
        session, px = self._document.session, canvas.px
        state, cell, playing = session.shown, session.cursor, session.mode == "play"
        highest = state.shape.highest
        lines = -(-highest // 9)
        across = -(-highest // lines)
        width = (row.w + px(3)) / across
        guided = playing and self._document.preferences.candidates and not state.digits[cell]
        tool = self._tools.chosen if playing else "write"
        marks = state.candidates if self._document.preferences.candidates else state.pencil_marks
        lit = {"pencil": marks[cell], "highlight": (self._tools.highlighted,)}
        for digit in range(1, highest + 1):
            line, place = divmod(digit - 1, across)
            rect = Rect(row.x + place * width, row.y + line * (row.h + px(3)), width - px(3), row.h)
            fits = digit <= state.shape.largest[cell] and not (playing and state.givens[cell])
            button = Button(
                f"digit:{digit}",
                str(digit),
                lit=digit in lit.get(tool, (state.digits[cell],) * fits),
                enabled=fits or tool == "highlight",
                dim=guided and tool != "highlight" and digit not in state.candidates[cell],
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
        depth, progress = len(document.session.trials), document.config.progress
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
            Button("backdoors", "Backdoors", tip="Guesses that leave only singles (F5)"),
        ]
        stores = [
            Button("store", "Store", tip="Remember this position, to try digits from it (S)"),
            *(
                Button(command, text, tip=tip, enabled=depth > 0)
                for command, text, tip in (
                    ("reload", f"Reload {depth or ''}", "Back to it, for another digit (R)"),
                    ("go up", "Go up", "Drop it; back to the one before (Shift+R)"),
                    ("keep", "Keep", "Drop it, and keep this trial (Shift+S)"),
                )
            ),
        ]
        if document.assistant.suggestion:
            # A tooltip would cover the suggestion's heading.
            return _put(canvas, [replace(each, tip="") for each in helpers], row)
        return _put(canvas, stores, _put(canvas, solvers, _put(canvas, helpers, row)))

    def _draw_clearing(self, canvas: Canvas, area: Rect) -> None:
        state, px = self._document.session.state, canvas.px
        kinds = (
            ("givens", "Givens", colors.GIVEN, len(state.givens) - state.givens.count(0)),
            ("entered", "Your digits", colors.ENTERED, len(state.entered)),
            ("computed", "Computer's digits", colors.COMPUTED, len(state.computed)),
            ("struck", "Struck candidates", colors.CANDIDATE, len(state.struck))
            if self._document.preferences.candidates
            else ("pencilled", "Your pencil marks", colors.CANDIDATE, len(state.pencilled)),
        )
        row = Rect(area.x + px(2), area.y, area.w - px(2), min(px(36), area.h // len(kinds)))
        for what, name, color, count in kinds:
            verb = "Reset" if what == "struck" else "Clear"
            button = Button(f"clear:{what}", verb, enabled=count > 0)
            if what == "givens":
                tip = "Keep only the givens"
                button = Button("clear:work", "Restart", tip=tip, enabled=state.worked)
            rect = Rect(0, 0, px(74), row.h - px(4)).move_to(midright=row.midright)
            canvas.button(button, rect)
            canvas.text(name, 21, color, midleft=row.midleft)
            canvas.text(f"{count:,}", 21, theme.MUTED, midright=(rect.x - px(10), row.centery))
            row.y += row.h

    def _draw_suggestion(self, canvas: Canvas, area: Rect, suggestion: Suggestion) -> None:
        px = canvas.px
        if suggestion != self._explained:
            self._explained = suggestion
            self.reason.reveal(0)
        buttons = [
            Button("hint", f"{suggestion.verb} (Enter)", lit=True),
            Button("cancel", "Cancel (Esc)"),
        ]
        canvas.spread(buttons, Rect(area.x, area.bottom - px(32), area.w, px(32)))
        color = theme.ACCENT if suggestion.step else theme.DANGER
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
