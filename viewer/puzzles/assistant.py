"""The solver's help with one table. All of it is worked out on other threads."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from threading import Event

from sokoban.puzzles.common import listing, path
from sokoban.puzzles.common.config import Config
from sokoban.puzzles.common.listing import RankedStep
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.common.rating import Rating, rate
from sokoban.puzzles.common.step import Step
from sokoban.puzzles.common.verdict import Examined, Mistake, Status, checker, examine, solve

from ..common.notice import Notice, counted
from ..common.task_runner import Errands, Then
from ..common.tasks import Latest
from .grid_state import Candidates, Sheet
from .session import Table

_NO_SOLUTION = "The givens have no solution."


@dataclass(frozen=True)
class Advice:
    """A step or some mistakes on show, waiting to be applied or taken back."""

    heading: str
    text: str
    step: Step | None = None
    mistakes: tuple[Mistake, ...] = ()

    @staticmethod
    def of(step: Step) -> Advice:
        return Advice(step.technique, step.text, step)

    @staticmethod
    def against(mistakes: tuple[Mistake, ...]) -> Advice:
        heading = "A mistake" if len(mistakes) == 1 else f"{len(mistakes)} mistakes"
        return Advice(heading, " ".join(each.text for each in mistakes), mistakes=mistakes)


class Adviser:
    def __init__(self, table: Table, config: Callable[[], Config]) -> None:
        self._table = table
        self._config = config
        self.errands = Errands(self._say)
        self.advice: Advice | None = None
        self.steps: list[RankedStep] = []
        """The list of all steps, while it is on show."""
        self.chosen = 0
        self._about = (table.sheet, table.mode)
        self._status: Latest[Status] = Latest()
        self._rating: Latest[Rating] = Latest()
        # The last solution shown, the sheet that it was filled in from, and its number.
        self._solved: tuple[Sheet, Sheet, int] | None = None

    @property
    def busy(self) -> bool:
        return self.errands.busy or self._status.busy or self._rating.busy

    @property
    def status(self) -> Status | None:
        """How many solutions the givens have. None until that is known."""
        bare = self._table.sheet.bare
        if bare.layout.open_cells:
            return None
        return "unsolvable" if bare.problem else self._status.answer(bare)

    @property
    def rating(self) -> Rating | None:
        return self._rating.answer((self._table.sheet.bare, self._config()))

    def update(self) -> None:
        table = self._table
        self.keep_up()
        self.errands.poll()
        bare, config = table.sheet.bare, self._config()
        self._status.abandon_unless(bare)
        self._rating.abandon_unless((bare, config))
        self._status.poll()
        self._rating.poll()
        if puzzle := bare.puzzle:
            self._status.ask(bare, lambda: lambda cancel: solve(puzzle, cancel=cancel).status)
            if self.status == "unique":
                self._rating.ask(
                    (bare, config), lambda: lambda stop: rate(puzzle, config, cancel=stop)
                )

    def keep_up(self) -> None:
        """Drop whatever was meant for another position."""
        if self._about != (self._table.sheet, self._table.mode):
            self._about = (self._table.sheet, self._table.mode)
            self.cancel()

    def cancel(self) -> bool:
        """Returns whether there was anything to stop or to put away."""
        anything = self.errands.cancel() or bool(self.advice)
        self.advice, self.steps = None, []
        return anything

    def close(self) -> None:
        self.cancel()
        self._status.abandon_unless(None)
        self._rating.abandon_unless(None)

    def hint(self) -> None:
        """Show the next step, or apply the one on show."""
        if self.advice:
            self._apply(self.advice)
        elif not self.errands.busy:
            self._start("Looking for a hint", self._find_hint)

    def step(self) -> None:
        """Apply the step on show, if any, and show the next. It halts at a mistake."""
        if self.advice and self.advice.mistakes:
            return
        if self.advice:
            self._apply(self.advice)
        self.hint()

    def list_steps(self) -> None:
        if self.steps:
            self.cancel()
        else:
            self._start("Listing the steps", self._find_steps)

    def choose(self, index: int) -> None:
        self.chosen, self.advice = index, Advice.of(self.steps[index].step)

    def solve_up_to(self) -> None:
        self._start("Solving", self._find_path)

    def solve(self) -> None:
        """Fill the grid. Asked again, find the next solution that keeps the player's digits."""
        start, skip = self._table.sheet, 0
        if self._solved and self._solved[0] == start:
            _, start, skip = self._solved
        elif not start.empty:
            start = replace(start, computed=Candidates())
        self._start("Solving", partial(self._find_solution, start, skip))

    def _start(self, doing: str, find: Callable[[Puzzle, Config, Event], Then]) -> None:
        table = self._table
        if table.set_mode("play") and (puzzle := table.sheet.puzzle):
            self.keep_up()
            self.cancel()
            table.notice = None
            self.errands.start(doing, partial(find, puzzle, self._config()))

    def _say(self, notice: Notice) -> None:
        self._table.notice = notice

    def _show(self, advice: Advice) -> None:
        self.advice = advice

    def _apply(self, advice: Advice) -> None:
        sheet = self._table.sheet
        for mistake in advice.mistakes:
            if mistake.kind == "entry":
                sheet = sheet.with_entry(mistake.cell, 0)
            else:
                wrong = {(mistake.cell, mistake.digit)}
                sheet = replace(
                    sheet, struck=sheet.struck - wrong, given_marks=sheet.given_marks - wrong
                )
        self._table.change(sheet.after([advice.step] if advice.step else []))
        self.keep_up()
        self.cancel()

    def _objection(self, examined: Examined) -> Then | None:
        if examined.mistakes:
            return partial(self._show, Advice.against(examined.mistakes))
        if examined.status == "unsolvable":
            return partial(self._say, Notice(_NO_SOLUTION, "bad"))
        return None

    # These run on another thread. Each returns what to do with its answer.

    def _find_hint(self, puzzle: Puzzle, config: Config, cancel: Event) -> Then:
        hint = path.hint(puzzle, config, cancel=cancel)
        if hint.step or hint.mistakes:
            advice = Advice.of(hint.step) if hint.step else Advice.against(hint.mistakes)
            return partial(self._show, advice)
        if hint.status != "unsolvable" and not puzzle.position().unsolved:
            return lambda: None
        return partial(self._say, Notice(hint.text, "warning"))

    def _find_steps(self, puzzle: Puzzle, config: Config, cancel: Event) -> Then:
        if objection := self._objection(examine(puzzle, cancel)):
            return objection
        found = listing.steps(puzzle, config, cancel=cancel)
        if not found:
            return partial(self._say, Notice("No technique that is switched on applies here."))
        ranked = listing.rank(puzzle, found, config, cancel=cancel)

        def show() -> None:
            self.steps = ranked
            self.choose(0)

        return show

    def _find_path(self, puzzle: Puzzle, config: Config, cancel: Event) -> Then:
        if objection := self._objection(examine(puzzle, cancel)):
            return objection
        found = path.explain(puzzle, config, up_to="progress", cancel=cancel)

        def apply() -> None:
            self._table.change(self._table.sheet.after(found.steps))
            made = f"Made {counted(len(found.steps), 'step')}."
            if found.solved:
                self._say(Notice(f"{made} That solves it.", "good"))
            else:
                self._say(Notice(f"{made} The next is not on the progress list.", command="hint"))

        return apply

    def _find_solution(
        self, start: Sheet, skip: int, shown: Puzzle, _: Config, cancel: Event
    ) -> Then:
        examined = examine(start.puzzle or shown, cancel)
        if objection := self._objection(examined):
            return objection
        solutions = shown.kind.solutions(
            shown.grid, start.digits, "auto", examined.position.candidates, checker(cancel)
        )
        others = (each for each in enumerate(solutions, 1) if each[0] > skip)
        found = list(islice((each for each in others if each[1] != shown.digits), 2))
        if not found:
            text = "There is no other solution."
            if examined.status == "multiple" and start.worked:
                text = "No other solution agrees with the work so far."
            return partial(self._say, Notice(text, "good"))
        number, solution = found[0]

        def fill() -> None:
            self._table.change(start.filled(solution))
            self._solved = (self._table.sheet, start, number)
            if examined.status == "unique":
                self._say(Notice("This is the only solution.", "good"))
            elif len(found) > 1:
                self._say(Notice(f"Solution {number:,}. There are more.", "warning", "solve"))
            else:
                self._say(Notice(f"Solution {number:,}, the last from this position.", "warning"))

        return fill
