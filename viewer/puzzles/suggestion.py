"""What the assistant shows and then waits on: a step, some mistakes, or the end of a trial."""

from __future__ import annotations

from dataclasses import dataclass
from threading import Event

from sokoban.puzzles.common.faults import Fault
from sokoban.puzzles.common.step import Step
from sokoban.puzzles.common.verdict import Mistake, examine

from .grid_state import GridState
from .trials import Trials


@dataclass(frozen=True)
class Suggestion:
    heading: str
    text: str
    step: Step | None = None
    mistakes: tuple[Mistake, ...] = ()
    contradiction: Fault | None = None

    @property
    def verb(self) -> str:
        """What accepting it does."""
        return "Apply" if self.step else "Take back" if self.mistakes else "Reload"

    @staticmethod
    def of(step: Step) -> Suggestion:
        return Suggestion(step.technique, step.text, step)

    @staticmethod
    def against(mistakes: tuple[Mistake, ...], preface: str = "") -> Suggestion:
        heading = "A mistake" if len(mistakes) == 1 else f"{len(mistakes)} mistakes"
        text = preface + " ".join(each.text for each in mistakes)
        return Suggestion(heading, text, mistakes=mistakes)


def obstacle(
    state: GridState, trials: Trials, mistakes: tuple[Mistake, ...], cancel: Event
) -> Suggestion | None:
    """What must be shown before any step. Wrong choices on trial wait for their contradiction."""
    if not mistakes:
        return None
    # Checked apart, since with several solutions a guess can make an earlier digit look wrong.
    before = state.without(trials.assumed(state)).puzzle
    if before and (earlier := examine(before, cancel).mistakes):
        return Suggestion.against(earlier)
    if not state.faults:
        return None
    fault = state.faults[0]
    if trials.is_blameless(state, frozenset((each.cell, each.digit) for each in mistakes)):
        return Suggestion.against(mistakes, f"{fault.text} The guess is not to blame. ")
    verdict = "So this trial fails."
    if guess := trials.guess(state):
        cell = state.shape.cell_name(guess[0])
        verdict = f"So in position {len(trials)}, {cell} cannot be {guess[1]}."
    return Suggestion("Contradiction", f"{fault.text} {verdict}", contradiction=fault)
