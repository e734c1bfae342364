"""Training in the window: a new puzzle, played up to the position where a technique is next."""

from __future__ import annotations

from dataclasses import dataclass
from importlib import import_module

from sokoban.puzzles.common import listing
from sokoban.puzzles.common.step import Step
from sokoban.puzzles.common.training import Training, steps_before
from sokoban.runtime.randomness import fresh_seed

from ..common.notice import Notice
from .grid_state import GridState


@dataclass(frozen=True)
class Exercise:
    technique: str
    start: GridState
    answers: tuple[Step, ...]
    """Every step of the technique in that position."""

    @staticmethod
    def make(wanted: Training) -> Exercise:
        config, name, cancel = wanted.config, wanted.technique, wanted.cancel
        generator = import_module(f"sokoban.puzzles.{config.kind.name}.generator")
        puzzle = generator.train_from_options(wanted, fresh_seed(), {})
        steps = steps_before(puzzle, config, name, cancel)
        answers = listing.steps(puzzle.after(*steps), config, technique=name, cancel=cancel)
        return Exercise(name, GridState.of(puzzle).after(steps), tuple(answers))

    def status(self, state: GridState) -> Notice | None:
        """None once the player has gone on to other things."""
        if not state.continues(self.start):
            return None
        name = self.technique
        placed = (state.entered | state.computed) - self.start.choices
        struck = state.struck - self.start.struck
        if not (placed or struck):
            return Notice(f"{name} applies here. Can you find it?", command="hint")
        results = [
            (frozenset(step.placements), frozenset(step.eliminations)) for step in self.answers
        ]
        if (placed, struck) in results:
            return Notice(f"That is the {name}.", "good", "train again")
        if any(placed <= digits and struck <= removed for digits, removed in results):
            return Notice(f"That is part of what the {name} proves.")
        if len(placed) + len(struck) == 1:
            return Notice(f"No {name} proves that here. Z takes it back.", "warning")
        return None
