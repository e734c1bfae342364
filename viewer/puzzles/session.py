"""One puzzle in the player's hands: its history, and what each edit does. Nothing here draws."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from sokoban.puzzles.tectonic.grid import Border

from ..common.history import History
from ..common.notice import Notice
from .grid_state import Candidates, Sheet
from .shape import Layout

Mode = Literal["borders", "givens", "play"]
MOST_STORED = 99


class Table:
    def __init__(self, sheets: Sequence[Sheet], stored: Sequence[Sheet] = ()) -> None:
        """It starts at the last of `sheets`, and undo leads back to the first."""
        self._first = sheets[0]
        self.history: History[Sheet] = History()
        self.history.do(sheets[1:])
        self.stored = list(stored)
        self.notice: Notice | None = None
        self.mode: Mode = "play"
        self._cursor = 0
        sheet = self.sheet
        if sheet.problem or not (any(sheet.givens) or sheet.worked or sheet.given_marks):
            self.mode = "borders" if sheet.layout.open_cells else "givens"

    @property
    def sheet(self) -> Sheet:
        history = self.history
        return history.line[history.cursor - 1] if history.cursor else self._first

    @property
    def shown(self) -> Sheet:
        return self.sheet if self.mode == "play" else self.sheet.bare

    @property
    def cursor(self) -> int:
        return min(self._cursor, self.sheet.layout.cells[-1])

    @cursor.setter
    def cursor(self, cell: int) -> None:
        self._cursor = cell % len(self.sheet.layout.cells)

    def move(self, down: int, right: int) -> None:
        layout = self.sheet.layout
        row, column = divmod(self.cursor, layout.columns)
        self.cursor = (row + down) % layout.rows * layout.columns + (
            column + right
        ) % layout.columns

    def change(self, sheet: Sheet, amend: bool = False) -> bool:
        """`amend` makes it part of the last step. Returns whether anything changed."""
        if sheet == self.sheet:
            return False
        self.notice = None
        if amend and self.history.cursor:
            self.history.line[self.history.cursor - 1] = sheet
        else:
            self.history.do([sheet])
        return True

    def seek(self, place: int) -> None:
        before = self.sheet
        self.history.seek(place)
        self.notice = None
        # Show the mode in which the difference can be seen.
        if self.mode == "play" and self.sheet.problem:
            self.mode = "borders" if self.sheet.layout.open_cells else "givens"
        elif before != self.sheet and before.bare == self.sheet.bare:
            self.mode = "play"

    def retract(self, place: int) -> None:
        """Undo a step that was only half of what the player meant, and leave no branch of it."""
        history = self.history
        if len(history.line) == history.cursor == place + 1 and place not in history.forks:
            history.line.pop()
        history.seek(place)

    def switch_branch(self) -> None:
        history = self.history
        if not history.forks:
            self.notice = Notice("There is no other branch. Undo, then play on, to make one.")
            return
        history.switch(
            max((at for at in history.forks if at <= history.cursor), default=history.forks[0])
        )
        self.seek(len(history.line))

    def set_mode(self, mode: Mode) -> bool:
        if mode == "play" and self.sheet.problem:
            self.notice = Notice(f"This is not a puzzle yet. {self.sheet.problem}", "warning")
            return False
        if mode == "play" and not self.sheet.worked:
            # Borders that enclose nothing would mislead the player.
            self.change(self.sheet.redrawn(Layout.of(self.sheet.layout.grid), self.sheet.givens))
        if mode != self.mode:
            self.mode, self.notice = mode, None
            if mode != "play" and self.sheet.worked:
                self.notice = Notice(
                    "A change clears the work on this puzzle. Undo brings it back."
                )
        return True

    def write(self, digit: int) -> bool:
        """Put a digit, or 0 for none, under the cursor."""
        sheet, cell = self.sheet, self.cursor
        layout, name = sheet.layout, sheet.layout.cell_name(cell)
        largest = min(layout.largest[cell], layout.highest)
        if digit > largest:
            reason = f"takes 1 to {largest}" if largest else "is a hole"
            self.notice = Notice(f"{name} {reason}.", "warning", seconds=3)
        elif self.mode != "play":
            self.change(sheet.with_given(cell, digit))
            return True
        elif sheet.givens[cell]:
            self.notice = Notice(f"{name} is a given.", "warning", seconds=3)
        else:
            self.change(sheet.with_entry(cell, digit))
            return True
        return False

    def strike(self, digit: int) -> None:
        """Strike a candidate under the cursor, or bring it back."""
        sheet, candidate = self.sheet, (self.cursor, digit)
        known = candidate in sheet.struck or digit in sheet.candidates[self.cursor]
        if self.mode == "play" and known and not sheet.digits[self.cursor]:
            self.change(replace(sheet, struck=sheet.struck ^ {candidate}))

    def clear(self, what: str) -> None:
        sheet, none = self.sheet, Candidates()
        layout = sheet.layout
        cleared = {
            "borders": lambda: sheet.redrawn(Layout(layout.rows, layout.columns), sheet.givens),
            "givens": lambda: Sheet.blank(sheet.kind, layout),
            "entered": lambda: replace(sheet, entered=none),
            "computed": lambda: replace(sheet, computed=none),
            "struck": lambda: replace(sheet, struck=none),
            "work": lambda: sheet.bare,
        }
        self.change(cleared[what]())
        if what == "givens":
            self.cursor = 0

    def draw_border(self, border: Border, drawn: bool, amend: bool = False) -> bool:
        sheet = self.sheet
        return self.change(
            sheet.redrawn(sheet.layout.with_border(border, drawn), sheet.givens), amend
        )

    def toggle_border(self, down: int, right: int) -> None:
        layout = self.sheet.layout
        if (other := layout.neighbour(self.cursor, down, right)) is not None:
            border = min(self.cursor, other), max(self.cursor, other)
            self.draw_border(border, border not in layout.borders)

    def toggle_hole(self) -> None:
        sheet = self.sheet.with_given(self.cursor, 0)
        layout = replace(sheet.layout, holes=sheet.layout.holes ^ {self.cursor})
        self.change(sheet.redrawn(layout, sheet.givens))

    def store(self) -> None:
        if len(self.stored) == MOST_STORED:
            self.notice = Notice(f"{MOST_STORED} positions are stored already.", "warning")
        else:
            self.stored.append(self.sheet)
            self.notice = Notice(f"Stored as position {len(self.stored)}.", "good", seconds=3)

    def reload(self) -> None:
        """Go back to the position stored last, and forget it."""
        if not self.stored:
            self.notice = Notice("No position is stored. S stores this one.", seconds=3)
            return
        self.change(self.stored.pop())
        self.seek(self.history.cursor)
        self.notice = Notice(f"Back at position {len(self.stored) + 1}.", "good", seconds=3)
