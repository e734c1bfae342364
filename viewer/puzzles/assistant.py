"""Hints, steps, solutions and ratings for one session, computed on background threads."""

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
from ..common.task_runner import Callback, TaskRunner
from ..common.tasks import LatestAnswer
from .grid_state import Candidates, GridState
from .session import PuzzleSession

_NO_SOLUTION = "The givens have no solution."


@dataclass(frozen=True)
class Suggestion:
    """A step or some mistakes being shown, waiting to be applied or taken back."""

    heading: str
    text: str
    step: Step | None = None
    mistakes: tuple[Mistake, ...] = ()

    @staticmethod
    def of(step: Step) -> Suggestion:
        return Suggestion(step.technique, step.text, step)

    @staticmethod
    def against(mistakes: tuple[Mistake, ...]) -> Suggestion:
        heading = "A mistake" if len(mistakes) == 1 else f"{len(mistakes)} mistakes"
        return Suggestion(heading, " ".join(each.text for each in mistakes), mistakes=mistakes)


class Assistant:
    def __init__(self, session: PuzzleSession, config: Callable[[], Config]) -> None:
        self._session = session
        self._config = config
        self.tasks = TaskRunner(self._say)
        self.suggestion: Suggestion | None = None
        self.steps: list[RankedStep] = []
        """The list of all steps, while it is shown."""
        self.chosen = 0
        self._about = (session.state, session.mode)
        self._status: LatestAnswer[Status] = LatestAnswer()
        self._rating: LatestAnswer[Rating] = LatestAnswer()
        # The last solution shown, the state that it was filled in from, and its number.
        self._solved: tuple[GridState, GridState, int] | None = None

    @property
    def busy(self) -> bool:
        return self.tasks.busy or self._status.busy or self._rating.busy

    @property
    def status(self) -> Status | None:
        """How many solutions the givens have. None until that is known."""
        bare = self._session.state.bare
        if bare.shape.open_cells:
            return None
        return "unsolvable" if bare.problem else self._status.answer(bare)

    @property
    def rating(self) -> Rating | None:
        return self._rating.answer((self._session.state.bare, self._config()))

    def update(self) -> None:
        session = self._session
        self.drop_stale()
        self.tasks.poll()
        bare, config = session.state.bare, self._config()
        self._status.abandon_unless(bare)
        self._rating.abandon_unless((bare, config))
        self._status.poll()
        self._rating.poll()
        if puzzle := bare.puzzle:
            self._status.ask(bare, lambda: lambda cancel: solve(puzzle, cancel=cancel).status)
            if self.status == "unique":
                rating = partial(rate, puzzle, config)
                self._rating.ask((bare, config), lambda: lambda cancel: rating(cancel=cancel))

    def drop_stale(self) -> None:
        """Cancel any search or suggestion if the grid or the mode has changed since it began."""
        if self._about != (self._session.state, self._session.mode):
            self._about = (self._session.state, self._session.mode)
            self.cancel()

    def cancel(self) -> bool:
        """Returns whether there was a search to stop or a suggestion to hide."""
        anything = self.tasks.cancel() or bool(self.suggestion)
        self.suggestion, self.steps = None, []
        return anything

    def close(self) -> None:
        self.cancel()
        self._status.abandon_unless(None)
        self._rating.abandon_unless(None)

    def hint(self) -> None:
        """Show the next step, or apply the one that is shown."""
        if self.suggestion:
            self._apply(self.suggestion)
        elif not self.tasks.busy:
            self._start("Looking for a hint", self._find_hint)

    def step(self) -> None:
        """Apply the step that is shown, if any, and show the next. It halts at a mistake."""
        if self.suggestion and self.suggestion.mistakes:
            return
        if self.suggestion:
            self._apply(self.suggestion)
        self.hint()

    def list_steps(self) -> None:
        if self.steps:
            self.cancel()
        else:
            self._start("Listing the steps", self._find_steps)

    def choose(self, index: int) -> None:
        self.chosen, self.suggestion = index, Suggestion.of(self.steps[index].step)

    def solve_up_to(self) -> None:
        self._start("Solving", self._find_path)

    def solve(self) -> None:
        """Fill the grid. Asked again, find the next solution that keeps the player's digits."""
        start, skip = self._session.state, 0
        if self._solved and self._solved[0] == start:
            _, start, skip = self._solved
        elif not start.empty:
            start = replace(start, computed=Candidates())
        self._start("Solving", partial(self._find_solution, start, skip))

    def _start(self, doing: str, find: Callable[[Puzzle, Config, Event], Callback]) -> None:
        session = self._session
        if session.set_mode("play") and (puzzle := session.state.puzzle):
            self.drop_stale()
            self.cancel()
            session.notice = None
            self.tasks.start(doing, partial(find, puzzle, self._config()))

    def _say(self, notice: Notice) -> None:
        self._session.notice = notice

    def _show(self, suggestion: Suggestion) -> None:
        self.suggestion = suggestion

    def _apply(self, suggestion: Suggestion) -> None:
        state = self._session.state
        for mistake in suggestion.mistakes:
            if mistake.kind == "entry":
                state = state.with_entry(mistake.cell, 0)
            else:
                wrong = {(mistake.cell, mistake.digit)}
                struck, marks = state.struck - wrong, state.given_marks - wrong
                state = replace(state, struck=struck, given_marks=marks)
        self._session.change(state.after([suggestion.step] if suggestion.step else []))
        self.drop_stale()
        self.cancel()

    def _report_errors(self, examined: Examined) -> Callback | None:
        if examined.mistakes:
            return partial(self._show, Suggestion.against(examined.mistakes))
        if examined.status == "unsolvable":
            return partial(self._say, Notice(_NO_SOLUTION, "bad"))
        return None

    # These run on another thread. Each returns a callback that applies its result.

    def _find_hint(self, puzzle: Puzzle, config: Config, cancel: Event) -> Callback:
        hint = path.hint(puzzle, config, cancel=cancel)
        if hint.step or hint.mistakes:
            found = Suggestion.of(hint.step) if hint.step else Suggestion.against(hint.mistakes)
            return partial(self._show, found)
        if hint.status != "unsolvable" and not puzzle.position().unsolved:
            return lambda: None
        return partial(self._say, Notice(hint.text, "warning"))

    def _find_steps(self, puzzle: Puzzle, config: Config, cancel: Event) -> Callback:
        if report := self._report_errors(examine(puzzle, cancel)):
            return report
        found = listing.steps(puzzle, config, cancel=cancel)
        if not found:
            return partial(self._say, Notice("No technique that is switched on applies here."))
        ranked = listing.rank(puzzle, found, config, cancel=cancel)

        def show() -> None:
            self.steps = ranked
            self.choose(0)

        return show

    def _find_path(self, puzzle: Puzzle, config: Config, cancel: Event) -> Callback:
        if report := self._report_errors(examine(puzzle, cancel)):
            return report
        found = path.explain(puzzle, config, up_to="progress", cancel=cancel)

        def apply() -> None:
            self._session.change(self._session.state.after(found.steps))
            made = f"Made {counted(len(found.steps), 'step')}."
            if found.solved:
                self._say(Notice(f"{made} That solves it.", "good"))
            else:
                self._say(Notice(f"{made} The next is not on the progress list.", command="hint"))

        return apply

    def _find_solution(
        self, start: GridState, skip: int, shown: Puzzle, _: Config, cancel: Event
    ) -> Callback:
        examined = examine(start.puzzle or shown, cancel)
        if report := self._report_errors(examined):
            return report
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
            self._session.change(start.filled(solution))
            self._solved = (self._session.state, start, number)
            if examined.status == "unique":
                self._say(Notice("This is the only solution.", "good"))
            elif len(found) > 1:
                self._say(Notice(f"Solution {number:,}. There are more.", "warning", "solve"))
            else:
                self._say(Notice(f"Solution {number:,}, the last from this position.", "warning"))

        return fill
