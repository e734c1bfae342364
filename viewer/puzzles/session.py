"""The history of the puzzle being played, and what each edit does. Nothing here draws."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from sokoban.puzzles.tectonic.grid import Border

from ..common.history import History
from ..common.notice import Notice
from .grid_state import Candidates, GridState
from .shape import GridShape

Mode = Literal["borders", "givens", "play"]
MOST_STORED = 99  # each stored position makes every autosave larger


class PuzzleSession:
    def __init__(self, states: Sequence[GridState], stored: Sequence[GridState] = ()) -> None:
        """It starts at the last of `states`, and undo leads back to the first."""
        self._first = states[0]
        self.history: History[GridState] = History()
        self.history.do(states[1:])
        self.stored = list(stored)
        self.notice: Notice | None = None
        self.mode: Mode = "play"
        self._cursor = 0
        state = self.state
        if state.problem or not (any(state.givens) or state.worked or state.given_marks):
            self.mode = "borders" if state.shape.open_cells else "givens"

    @property
    def state(self) -> GridState:
        history = self.history
        return history.line[history.cursor - 1] if history.cursor else self._first

    @property
    def shown(self) -> GridState:
        return self.state if self.mode == "play" else self.state.bare

    @property
    def cursor(self) -> int:
        return min(self._cursor, self.state.shape.cells[-1])

    @cursor.setter
    def cursor(self, cell: int) -> None:
        self._cursor = cell % len(self.state.shape.cells)

    def move(self, down: int, right: int) -> None:
        shape = self.state.shape
        row, column = divmod(self.cursor, shape.columns)
        row, column = (row + down) % shape.rows, (column + right) % shape.columns
        self.cursor = row * shape.columns + column

    def change(self, state: GridState, amend: bool = False) -> bool:
        """`amend` makes it part of the last step. Returns whether anything changed."""
        if state == self.state:
            return False
        self.notice = None
        if amend and self.history.cursor:
            self.history.line[self.history.cursor - 1] = state
        else:
            self.history.do([state])
        return True

    def seek(self, place: int) -> None:
        before = self.state
        self.history.seek(place)
        self.notice = None
        # Show the mode in which the difference can be seen.
        if self.mode == "play" and self.state.problem:
            self.mode = "borders" if self.state.shape.open_cells else "givens"
        elif before != self.state and before.bare == self.state.bare:
            self.mode = "play"

    def retract(self, place: int) -> None:
        """Undo the first figure of a two-figure number, without leaving it as a branch."""
        history = self.history
        if len(history.line) == history.cursor == place + 1 and place not in history.forks:
            history.line.pop()
        history.seek(place)

    def switch_branch(self) -> None:
        if self.history.switch() is None:
            self.notice = Notice("There is no other branch. Undo, then play on, to make one.")
        else:
            self.seek(len(self.history.line))

    def set_mode(self, mode: Mode) -> bool:
        if mode == "play" and self.state.problem:
            self.notice = Notice(f"This is not a puzzle yet. {self.state.problem}", "warning")
            return False
        if mode == "play" and not self.state.worked:
            # Borders that enclose nothing would mislead the player.
            self.change(self.state.redrawn(GridShape.of(self.state.shape.grid), self.state.givens))
        if mode != self.mode:
            self.mode, self.notice = mode, None
            if mode != "play" and self.state.worked:
                text = "A change clears the work on this puzzle. Undo brings it back."
                self.notice = Notice(text)
        return True

    def write(self, digit: int) -> bool:
        """Put a digit, or 0 for none, under the cursor."""
        state, cell = self.state, self.cursor
        shape, name = state.shape, state.shape.cell_name(cell)
        largest = min(shape.largest[cell], shape.highest)
        if digit > largest:
            reason = f"takes 1 to {largest}" if largest else "is a hole"
            self.notice = Notice(f"{name} {reason}.", "warning", seconds=3)
        elif self.mode != "play":
            self.change(state.with_given(cell, digit))
            return True
        elif state.givens[cell]:
            self.notice = Notice(f"{name} is a given.", "warning", seconds=3)
        else:
            self.change(state.with_entry(cell, digit))
            return True
        return False

    def strike(self, digit: int) -> None:
        """Strike a candidate under the cursor, or bring it back."""
        state, candidate = self.state, (self.cursor, digit)
        known = candidate in state.struck or digit in state.candidates[self.cursor]
        if self.mode == "play" and known and not state.digits[self.cursor]:
            self.change(replace(state, struck=state.struck ^ {candidate}))

    def clear(self, what: str) -> None:
        state, none = self.state, Candidates()
        shape = state.shape
        cleared = {
            "borders": lambda: state.redrawn(GridShape(shape.rows, shape.columns), state.givens),
            "givens": lambda: GridState.blank(state.kind, shape),
            "entered": lambda: replace(state, entered=none),
            "computed": lambda: replace(state, computed=none),
            "struck": lambda: replace(state, struck=none),
            "work": lambda: state.bare,
        }
        self.change(cleared[what]())
        if what == "givens":
            self.cursor = 0

    def draw_border(self, border: Border, drawn: bool, amend: bool = False) -> bool:
        shape = self.state.shape.with_border(border, drawn)
        return self.change(self.state.redrawn(shape, self.state.givens), amend)

    def toggle_border(self, down: int, right: int) -> None:
        shape = self.state.shape
        if (other := shape.neighbour(self.cursor, down, right)) is not None:
            border = min(self.cursor, other), max(self.cursor, other)
            self.draw_border(border, border not in shape.borders)

    def toggle_hole(self) -> None:
        state = self.state.with_given(self.cursor, 0)
        shape = replace(state.shape, holes=state.shape.holes ^ {self.cursor})
        self.change(state.redrawn(shape, state.givens))

    def store(self) -> None:
        if len(self.stored) == MOST_STORED:
            self.notice = Notice(f"{MOST_STORED} positions are stored already.", "warning")
        else:
            self.stored.append(self.state)
            self.notice = Notice(f"Stored as position {len(self.stored)}.", "good", seconds=3)

    def reload(self) -> None:
        """Go back to the position stored last, and forget it."""
        if not self.stored:
            self.notice = Notice("No position is stored. S stores this one.", seconds=3)
            return
        self.change(self.stored.pop())
        self.seek(self.history.cursor)
        self.notice = Notice(f"Back at position {len(self.stored) + 1}.", "good", seconds=3)
