"""Trying digits from stored positions. The first digit entered after storing one is the guess."""

from __future__ import annotations

from dataclasses import dataclass

from sokoban.puzzles.common.grid import listed
from sokoban.puzzles.common.step import Candidate

from ..common.notice import Notice
from .grid_state import Candidates, GridState


@dataclass(frozen=True)
class Trials:
    stored: tuple[GridState, ...] = ()
    """Each usually continues the one before it."""
    failed: tuple[Candidates, ...] = ()
    """For each stored position, the guesses that led from it to a contradiction."""

    def __len__(self) -> int:
        return len(self.stored)

    def pushed(self, state: GridState) -> Trials:
        return Trials((*self.stored, state), (*self.failed, Candidates()))

    def popped(self) -> Trials:
        return Trials(self.stored[:-1], self.failed[:-1])

    def with_failure(self, state: GridState) -> Trials:
        """With the guess that led to this state noted as failed."""
        guess = self.guess(state)
        return (
            Trials(self.stored, (*self.failed[:-1], self.failed[-1] | {guess})) if guess else self
        )

    def is_open(self, state: GridState) -> bool:
        """Whether a state continues the position stored last."""
        return bool(self.stored) and state.continues(self.stored[-1])

    def guess(self, state: GridState) -> Candidate | None:
        return state.first_entered_after(self.stored[-1]) if self.is_open(state) else None

    def guesses(self, state: GridState) -> Candidates:
        """Those of all the levels that a state continues."""
        bases = (base for base in self.stored if state.continues(base))
        return frozenset(filter(None, map(state.first_entered_after, bases)))

    def failures(self, state: GridState) -> Candidates:
        return self.failed[-1] if self.is_open(state) else Candidates()

    def assumed(self, state: GridState) -> Candidates:
        """The digits and struck candidates that are on trial, and so are no mistakes if wrong."""
        base = next((base for base in self.stored if state.continues(base)), state)
        return state.choices - base.choices

    def is_blameless(self, state: GridState, wrong: Candidates) -> bool:
        """Whether the guess could stand, because every `wrong` choice was made after it."""
        guess = self.guess(state)
        return guess is not None and not wrong & (self.stored[-1].choices | {guess})

    def untried(self) -> dict[int, list[int]]:
        """For each cell in which a guess has failed, the candidates that have not."""
        base, failed = self.stored[-1], self.failed[-1]
        return {
            cell: [digit for digit in base.candidates[cell] if (cell, digit) not in failed]
            for cell in sorted({cell for cell, _ in failed})
        }

    @property
    def exhausted(self) -> bool:
        """Whether every candidate of some cell has failed, which refutes the position."""
        return bool(self.stored) and not all(self.untried().values())

    def status(self, state: GridState) -> Notice:
        """Where the trial stands, for a state that `is_open`."""
        name, level, untried = state.shape.cell_name, len(self), self.untried()
        if guess := self.guess(state):
            return Notice(f"Trying {name(guess[0])} = {guess[1]} from position {level}.")
        if not untried:
            return Notice(f"Position {level} is stored. Enter a digit to try it.")
        cell = min(untried, key=lambda each: len(untried[each]))
        if untried[cell]:
            failed = listed(digit for at, digit in sorted(self.failed[-1]) if at == cell)
            left = listed(untried[cell], "or")
            return Notice(f"Position {level}: {failed} failed in {name(cell)}. Try {left}.")
        text = f"Every digit has failed in {name(cell)}, so position {level} is wrong."
        return Notice(text, "warning", "go up" if level > 1 else "hint")
