"""Solving as a person would: take the first step on the list, then start again from the top."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from sokoban.puzzles.common.config import Config, config_for
from sokoban.puzzles.common.faults import faults
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.common.step import Step
from sokoban.puzzles.common.technique import BRUTE_FORCE, LEVELS, FinderContext, Technique
from sokoban.puzzles.common.verdict import Mistake, Status, examine

if TYPE_CHECKING:
    from threading import Event

GIVE_UP = Technique("give-up", "Give Up", "Last Resort", LEVELS[-1], 20_000, True, module="")
_STUCK = {
    "unique": "No technique that is switched on applies here.",
    "multiple": "No technique applies here, and the puzzle has several solutions.",
}


def first_step(
    position: Position, techniques: Sequence[Technique], context: FinderContext[Any]
) -> tuple[Technique, Step] | None:
    for technique in techniques:
        context.check()
        if step := next(technique.steps(position, context), None):
            return technique, step
    return None


def walk(
    position: Position, techniques: Sequence[Technique], context: FinderContext[Any]
) -> Iterator[tuple[Technique, Step]]:
    """Yield steps until the position is solved or stuck, applying each once it is consumed."""
    while position.unsolved and (found := first_step(position, techniques, context)):
        yield found
        position.apply(found[1])


def walk_within(
    position: Position,
    techniques: Sequence[Technique],
    allowed: set[str] | None,
    context: FinderContext[Any],
) -> Iterator[tuple[Technique, Step]]:
    """Like `walk`, but it halts before a step whose technique's id is not `allowed`."""
    # A step of a technique after the last allowed one would only end the path, so skip them.
    while allowed is not None and techniques and techniques[-1].id not in allowed:
        techniques = techniques[:-1]
    path = walk(position, techniques, context)
    return takewhile(lambda found: allowed is None or found[0].id in allowed, path)


def usable(config: Config, status: Status) -> list[Technique]:
    """The enabled techniques, without brute force unless there is only one solution to copy."""
    return [
        technique
        for technique in config.techniques
        if technique.enabled and (status == "unique" or technique.id != BRUTE_FORCE)
    ]


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """A solving path. It is empty if the puzzle is unsolvable or the player has made mistakes."""

    status: Status
    mistakes: tuple[Mistake, ...]
    steps: tuple[Step, ...]
    """If no technique applies before the grid is full, the last is named "Give Up"."""
    techniques: tuple[Technique, ...]
    """For each step, the entry of the list that found it."""
    reached: Puzzle
    """The puzzle after the steps."""
    solved: bool

    @property
    def score(self) -> int:
        return sum(technique.score for technique in self.techniques)

    @property
    def guessed(self) -> bool:
        """Whether brute force was needed."""
        return any(technique.id == BRUTE_FORCE for technique in self.techniques)


def explain(
    puzzle: Puzzle,
    config: Config | None = None,
    *,
    up_to: str | None = None,
    cancel: Event | None = None,
) -> Explanation:
    """The steps that solve a puzzle from where it stands.

    `up_to` names a preset, or "progress": the path halts before the first step outside it.
    """
    config = config_for(puzzle.kind, config)
    allowed = None if up_to is None else {technique.id for technique in config.preset(up_to)}
    status, mistakes, position = examine(puzzle, cancel)
    path: list[tuple[Technique, Step]] = []
    if position.solution is not None:
        context = FinderContext(config.options, cancel=cancel)
        path += walk_within(position, usable(config, status), allowed, context)
        if position.unsolved and allowed is None:
            path.append((GIVE_UP, Step(technique=GIVE_UP.name, text=_STUCK[status])))
    steps = tuple(step for _, step in path)
    return Explanation(
        status=status,
        mistakes=mistakes,
        steps=steps,
        techniques=tuple(technique for technique, _ in path),
        reached=puzzle.after(*steps),
        solved=position.solution is not None and not position.unsolved,
    )


@dataclass(frozen=True, kw_only=True)
class Hint:
    status: Status
    mistakes: tuple[Mistake, ...]
    step: Step | None
    """None if there are mistakes, or nothing to do."""
    text: str
    """What to tell the player, in every case."""


def hint(puzzle: Puzzle, config: Config | None = None, *, cancel: Event | None = None) -> Hint:
    """The next step. Wrong entries and wrongly struck candidates are pointed out instead."""
    config = config_for(puzzle.kind, config)
    status, mistakes, position = examine(puzzle, cancel)
    context, step = FinderContext(config.options, cancel=cancel), None
    if status == "unsolvable":
        seen = (fault.text for fault in faults(puzzle.restarted()))
        text = " ".join(("The givens have no solution.", *seen))
    elif mistakes:
        text = " ".join(mistake.text for mistake in mistakes)
    elif not position.unsolved:
        text = "The puzzle is solved."
    elif found := first_step(position, usable(config, status), context):
        step = found[1]
        text = f"{step.technique}: {step.text}"
    else:
        text = _STUCK[status]
    return Hint(status=status, mistakes=mistakes, step=step, text=text)
