"""Hints, steps, solutions and ratings for one session, computed on background threads."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from threading import Event
from typing import NamedTuple

from sokoban.puzzles.common import listing, path
from sokoban.puzzles.common.backdoors import backdoors
from sokoban.puzzles.common.config import Config
from sokoban.puzzles.common.faults import faults
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.common.rating import Rating, rate
from sokoban.puzzles.common.step import Step
from sokoban.puzzles.common.technique import FinderContext
from sokoban.puzzles.common.verdict import Examined, Status, Verdict, checker, examine, solve

from ..common.notice import Notice, counted
from ..common.task_runner import Callback, TaskRunner
from ..common.tasks import LatestAnswer
from .grid_state import Candidates, GridState
from .session import PuzzleSession
from .step_list import StepList
from .suggestion import Suggestion, obstacle

_STUCK = "No technique that is switched on applies here."


class _Question(NamedTuple):
    """What a search on another thread is given. Any mistakes in it are on trial."""

    puzzle: Puzzle
    examined: Examined
    config: Config
    cancel: Event

    def path(self, allowed: set[str] | None = None) -> Iterator[Step]:
        """The solver's steps, as far as they are `allowed`. It changes `examined.position`."""
        techniques = path.usable(self.config, self.examined.status)
        context = FinderContext(self.config.options, cancel=self.cancel)
        for _, step in path.walk_within(self.examined.position, techniques, allowed, context):
            yield step


class Assistant:
    def __init__(self, session: PuzzleSession, config: Callable[[], Config]) -> None:
        self._session = session
        self._config = config
        self.tasks = TaskRunner(self._say)
        self.suggestion: Suggestion | None = None
        self.steps: StepList | None = None
        """The list of all steps, or of backdoors, while it is shown."""
        self._about = (session.state, session.mode, session.trials)
        self._status: LatestAnswer[Verdict] = LatestAnswer()
        self._rating: LatestAnswer[Rating] = LatestAnswer()
        # The last solution shown, the state that it was filled in from, and its number.
        self._solved: tuple[GridState, GridState, int] | None = None
        self._refuted: GridState | None = None  # the player has been told that it has no solution

    @property
    def busy(self) -> bool:
        return self.tasks.busy or self._status.busy or self._rating.busy

    @property
    def status(self) -> Status | None:
        """How many solutions the givens have. None until that is known."""
        bare = self._session.state.bare
        if bare.shape.open_cells:
            return None
        verdict = self._status.answer(bare)
        return "unsolvable" if bare.problem else verdict.status if verdict else None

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
            self._status.ask(bare, lambda: lambda cancel: solve(puzzle, cancel=cancel))
            if self.status == "unique":
                rating = partial(rate, puzzle, config)
                self._rating.ask((bare, config), lambda: lambda cancel: rating(cancel=cancel))

    def drop_stale(self) -> None:
        """Cancel any search or suggestion if the session has changed since it began."""
        about = (self._session.state, self._session.mode, self._session.trials)
        if self._about != about:
            self._about = about
            self.cancel()

    def cancel(self) -> bool:
        """Returns whether there was a search to stop or a suggestion to hide."""
        anything = self.tasks.cancel() or bool(self.suggestion or self.steps)
        self.suggestion = self.steps = None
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
        """Apply the step that is shown, if any, and show the next. It halts at anything else."""
        if self.suggestion and not self.suggestion.step:
            return
        if self.suggestion:
            self._apply(self.suggestion)
        self.hint()

    def list_steps(self) -> None:
        if self.steps and not self.steps.using:
            self.cancel()
        else:
            self._start("Listing the steps", self._find_steps)

    def list_backdoors(self, using: str) -> None:
        """Without a preset, it opens or closes the list for singles."""
        if self.steps and self.steps.using and not using:
            self.cancel()
        else:
            self._start("Looking for backdoors", partial(self._find_backdoors, using or "singles"))

    def show_list(self, steps: StepList) -> None:
        """Show a list, and its chosen step."""
        self.steps, self.suggestion = steps, Suggestion.of(steps.step) if steps.step else None

    def reload(self) -> None:
        state, wrong = self._session.state, None
        verdict = self._status.answer(state.bare)
        if verdict and verdict.status == "unique":
            right = frozenset(enumerate(verdict.found[0]))
            wrong = (state.entered | state.computed) - right | state.struck & right
        self._session.reload(bool(state.faults) or state == self._refuted, wrong)

    def solve_up_to(self) -> None:
        self._start("Solving", self._find_path)

    def solve(self) -> None:
        """Fill the grid. Asked again, find the next solution that keeps the player's digits."""
        if not self._session.set_mode("play"):
            return
        start, skip = self._session.state, 0
        if self._solved and self._solved[0] == start:
            _, start, skip = self._solved
        elif not start.empty:
            start = replace(start, computed=Candidates())
        shown = self._session.state.digits
        self._start("Solving", partial(self._find_solution, start, skip, shown), start)

    def _start(
        self, doing: str, find: Callable[[_Question], Callback], start: GridState | None = None
    ) -> None:
        """Search from `start`, or from the grid, unless a mistake or contradiction comes first."""
        session, config = self._session, self._config()
        if not session.set_mode("play"):
            return
        shown, trials, puzzle = session.state, session.trials, (start or session.state).puzzle

        def work(cancel: Event) -> Callback:
            assert puzzle is not None
            examined = examine(puzzle, cancel)
            if examined.status == "unsolvable":
                return partial(self._say, Notice("The givens have no solution.", "bad"))
            if found := obstacle(shown, trials, examined.mistakes, cancel):
                return partial(self._show, found)
            return find(_Question(puzzle, examined, config, cancel))

        self.drop_stale()
        self.cancel()
        session.notice = None
        self.tasks.start(doing, work)

    def _say(self, notice: Notice) -> None:
        self._session.notice = notice

    def _refute(self) -> None:
        self._refuted = self._session.state
        self._say(Notice("No solution agrees with this trial.", "warning", "reload"))

    def _show(self, suggestion: Suggestion) -> None:
        self.suggestion = suggestion

    def _apply(self, suggestion: Suggestion) -> None:
        if suggestion.contradiction:
            self.reload()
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

    # These run on another thread. Each returns a callback that applies its result.

    def _find_hint(self, question: _Question) -> Callback:
        if step := next(question.path(), None):
            return partial(self._show, Suggestion.of(step))
        if not question.examined.position.unsolved:
            return lambda: None
        if question.examined.mistakes:
            return partial(self._say, Notice(f"{_STUCK} Try another digit.", "warning", "store"))
        several = "No technique applies here, and the puzzle has several solutions."
        text = several if question.examined.status == "multiple" else _STUCK
        return partial(self._say, Notice(text, "warning"))

    def _find_steps(self, question: _Question) -> Callback:
        puzzle, _, config, cancel = question
        found = listing.steps(puzzle, config, cancel=cancel)
        if not found:
            return partial(self._say, Notice(_STUCK))
        ranked = listing.rank(puzzle, found, config, cancel=cancel)
        return partial(self.show_list, StepList.of_steps(puzzle.grid, ranked))

    def _find_backdoors(self, using: str, question: _Question) -> Callback:
        puzzle, examined, config, cancel = question
        if examined.mistakes:
            return self._refute
        if examined.status != "unique":
            return partial(self._say, Notice("Only a puzzle with one solution has backdoors."))
        options = config.options
        sorts = {"cells": options.backdoor_cells, "candidates": options.backdoor_candidates}
        if not any(sorts.values()):
            text = "Both searches for backdoors are switched off, under Techniques and Options."
            return partial(self._say, Notice(text, "warning"))
        found = {
            sort: backdoors(puzzle, config, candidates=sort != "cells", using=using, cancel=cancel)
            for sort in filter(sorts.__getitem__, sorts)
        }
        return partial(self.show_list, StepList.of_backdoors(puzzle.grid, found, using))

    def _find_path(self, question: _Question) -> Callback:
        steps: list[Step] = []
        for step in question.path({each.id for each in question.config.preset("progress")}):
            steps.append(step)
            if question.examined.mistakes and faults(question.puzzle.after(*steps)):
                break

        def apply() -> None:
            self._session.change(self._session.state.after(steps))
            made = f"Made {counted(len(steps), 'step')}."
            if self._session.state.faults:
                self._start("Looking for a hint", self._find_hint)
            elif self._session.state.solved:
                self._say(Notice(f"{made} That solves it.", "good"))
            else:
                self._say(Notice(f"{made} The next is not on the progress list.", command="hint"))

        return apply

    def _find_solution(
        self, start: GridState, skip: int, shown: bytes, question: _Question
    ) -> Callback:
        puzzle, examined, _, cancel = question
        if examined.mistakes:
            return self._refute
        solutions = puzzle.kind.solutions(
            puzzle.grid, start.digits, "auto", examined.position.candidates, checker(cancel)
        )
        others = (each for each in enumerate(solutions, 1) if each[0] > skip)
        found = list(islice((each for each in others if each[1] != shown), 2))
        if not found:
            text = "There is no other solution."
            if examined.status == "multiple" and start.choices:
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
