"""How hard a puzzle is."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sokoban.puzzles.common.backdoors import fewest_guesses
from sokoban.puzzles.common.config import Config, config_for
from sokoban.puzzles.common.grid import Grid
from sokoban.puzzles.common.path import GIVE_UP, usable, walk
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.common.technique import BRUTE_FORCE, LEVELS, FinderContext, Technique
from sokoban.puzzles.common.verdict import Status, examine

if TYPE_CHECKING:
    from threading import Event


@dataclass(frozen=True, kw_only=True)
class Rating:
    """Only a puzzle with one solution is rated. For any other, all but `status` is None."""

    status: Status
    level: str | None = None
    score: int | None = None
    guessed: bool | None = None
    """Whether brute force was needed."""
    hardest: str | None = None
    """The technique of the highest level, and among those of the highest score."""
    fewest_guesses: int | None = None
    """The right guesses needed besides singles, overlap and subsets. None: too many to find."""


def rate(puzzle: Puzzle, config: Config | None = None, *, cancel: Event | None = None) -> Rating:
    """Rate a puzzle by its path from the givens."""
    config = config_for(puzzle.kind, config)
    status, _, position = examine(puzzle.restarted(), cancel)
    if status != "unique":
        return Rating(status=status)
    if position.solution is None:  # The pencil marks are wrong, so rate the givens alone.
        position = examine(Puzzle(puzzle.kind, puzzle.grid, puzzle.givens), cancel).position
    context = FinderContext(config.options, cancel=cancel)
    guesses = fewest_guesses(position, context)
    used = [technique for technique, _ in walk(position, usable(config, status), context)]
    if position.unsolved:
        used.append(GIVE_UP)
    hardest = max(used, key=lambda each: (LEVELS.index(each.level), each.score), default=None)
    return Rating(
        status=status,
        level=level_of(used, config, puzzle.grid),
        score=sum(technique.score for technique in used),
        guessed=any(technique.id == BRUTE_FORCE for technique in used),
        hardest=hardest.name if hardest else None,
        fewest_guesses=guesses,
    )


def level_of(used: Sequence[Technique], config: Config, grid: Grid) -> str:
    """The level of the hardest step, raised while the score exceeds that level's ceiling.

    The ceilings grow with a grid of more than 81 cells, whose singles alone would exceed them.
    """
    level = max((LEVELS.index(technique.level) for technique in used), default=0)
    score = sum(technique.score for technique in used) * 81 / max(81, grid.playable.bit_count())
    while level < len(config.ceilings) and score > config.ceilings[level]:
        level += 1
    return LEVELS[level]


def level_within(
    position: Position, config: Config, ceiling: str, cancel: Event | None = None
) -> str | None:
    """The level of a position with one solution, or None if it needs steps above `ceiling`.

    It spares a generator the costly searches in puzzles that it would throw away.
    """
    levels = LEVELS[: LEVELS.index(ceiling) + 1]
    techniques = usable(config, "unique")
    while techniques and techniques[-1].level not in levels:
        techniques.pop()
    used = [
        each for each, _ in walk(position, techniques, FinderContext(config.options, cancel=cancel))
    ]
    level = level_of([*used, GIVE_UP] if position.unsolved else used, config, position.grid)
    return level if level in levels else None
