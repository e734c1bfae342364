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
from .trials import Trials

Mode = Literal["borders", "givens", "play"]
MOST_STORED = 99  # each stored position makes every autosave larger


class PuzzleSession:
    def __init__(self, states: Sequence[GridState], trials: Trials | None = None) -> None:
        """It starts at the last of `states`, and undo leads back to the first."""
        self._first = states[0]
        self.history: History[GridState] = History()
        self.history.do(states[1:])
        self.trials = trials or Trials()
        self.notice: Notice | None = None
        self.mode: Mode = "play"
        self._cursor = 0
        state = self.state
        if state.problem or not (any(state.givens) or state.worked or state.given_marks):
            self.mode = "borders" if state.shape.open_cells else "givens"

    @property
    def state(self) -> GridState:
        return self._state_at(self.history.cursor)

    def _state_at(self, place: int) -> GridState:
        return self.history.line[place - 1] if place else self._first

    @property
    def span(self) -> tuple[int, int]:
        """The first and last place that undo and redo reach. In play, the givens are locked."""
        if self.mode != "play":
            return 0, len(self.history.line)
        first = last = self.history.cursor
        bare = self.state.bare
        while first and self._state_at(first - 1).bare == bare:
            first -= 1
        while last < len(self.history.line) and self._state_at(last + 1).bare == bare:
            last += 1
        return first, last

    @property
    def forks(self) -> list[int]:
        first, last = self.span
        return [place for place in self.history.forks if first <= place <= last]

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
        before, (first, last) = self.state, self.span
        self.history.seek(max(first, min(last, place)))
        self.notice = None
        if place < first and first and before is self.state:
            self.notice = Notice("This is the start. In Givens mode, undo goes further.", seconds=4)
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
        if not (forks := self.forks):
            self.notice = Notice("There is no other branch. Undo, then play on, to make one.")
        else:
            self.history.seek(max(self.history.cursor, forks[0]))
            self.history.switch()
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

    def mark(self, digit: int, own: bool) -> None:
        """Under the cursor, add or remove an `own` pencil mark, or else strike or restore one."""
        state, cell, candidate = self.state, self.cursor, (self.cursor, digit)
        if self.mode != "play" or state.digits[cell] or not 0 < digit <= state.shape.largest[cell]:
            return
        if own:
            self.change(replace(state, pencilled=state.pencilled ^ {candidate}))
        elif candidate in state.struck or digit in state.candidates[cell]:
            self.change(replace(state, struck=state.struck ^ {candidate}))

    def color(self, digit: int, color: int) -> None:
        """Colour a candidate under the cursor, or with digit 0 the cell."""
        if self.mode == "play" and self.cursor not in self.state.shape.holes:
            self.change(self.state.with_color(self.cursor, digit, color))

    def clear(self, what: str) -> None:
        state, none = self.state, Candidates()
        shape = state.shape
        cleared = {
            "borders": lambda: state.redrawn(GridShape(shape.rows, shape.columns), state.givens),
            "givens": lambda: GridState.blank(state.kind, shape),
            "entered": lambda: replace(state, entered=none),
            "computed": lambda: replace(state, computed=none),
            "struck": lambda: replace(state, struck=none),
            "pencilled": lambda: replace(state, pencilled=none),
            "coloring": lambda: replace(state, coloring=frozenset()),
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
        if len(self.trials) == MOST_STORED:
            self.notice = Notice(f"{MOST_STORED} positions are stored already.", "warning")
        elif self.trials.stored[-1:] == (self.state,):
            self.notice = Notice(f"This is position {len(self.trials)} already.", seconds=3)
        elif self.set_mode("play"):
            self.trials, self.notice = self.trials.pushed(self.state), None

    def reload(self, failed: bool, wrong: Candidates | None) -> None:
        """Go back to the position stored last, which stays stored for the next guess.

        `failed` says that the trial is refuted. `wrong` holds the choices that disagree with the
        solution, if that is known.
        """
        if not self._has_stored():
            return
        state = self.state
        blameless = wrong is not None and self.trials.is_blameless(state, wrong)
        if failed and not blameless:
            self.trials = self.trials.with_failure(state)
        self._return_to(self.trials.stored[-1])
        if failed and blameless:
            self.notice = Notice("That contradiction came from a later slip, not from the guess.")

    def go_up(self) -> None:
        """Give up the position stored last, and go back to the one before it."""
        if not self._has_stored():
            return
        left, refuted = self.trials.stored[-1], self.trials.exhausted
        self.trials = self.trials.popped()
        if self.trials and refuted:
            self.trials = self.trials.with_failure(left)
        self._return_to(self.trials.stored[-1] if self.trials else left)

    def keep(self) -> None:
        """Forget the position stored last, keep what was done since, and strike failed guesses."""
        if self._has_stored():
            state = self.state
            failed = {each for each in self.trials.failures(state) if not state.digits[each[0]]}
            self.change(replace(state, struck=state.struck | failed))
            self.notice = Notice(f"Position {len(self.trials)} is forgotten.", seconds=3)
            self.trials = self.trials.popped()

    def _has_stored(self) -> bool:
        if not self.trials:
            self.notice = Notice("No position is stored. S stores this one.", seconds=3)
        return bool(self.trials)

    def _return_to(self, state: GridState) -> None:
        """The cursor goes to the cell of the guess that is taken back, ready for another digit."""
        if self.state.continues(state) and (guess := self.state.first_entered_after(state)):
            self.cursor = guess[0]
        self.change(state)
        self.mode = "play"
        self.seek(self.history.cursor)
