"""All the steps of a position, and how far each of them leads."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from sokoban.puzzles.common.config import Config, config_for
from sokoban.puzzles.common.masks import members
from sokoban.puzzles.common.path import walk
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.common.step import Step
from sokoban.puzzles.common.technique import BRUTE_FORCE, FinderContext, Technique
from sokoban.puzzles.common.verdict import examine

if TYPE_CHECKING:
    from threading import Event

    from sokoban.puzzles.common.kind import Selector


def steps(
    puzzle: Puzzle,
    config: Config | None = None,
    *,
    technique: str | Sequence[str] = (),
    exhaustive: bool = False,
    cancel: Event | None = None,
) -> list[Step]:
    """Every step that applies where the puzzle stands, in the order of the technique list.

    `technique` narrows them to techniques, categories or library codes, switched on or not.
    `exhaustive` switches every optional form on, and every one-per-elimination filter off.
    """
    config = config_for(puzzle.kind, config)
    chosen = selectors(config, [technique] if isinstance(technique, str) else technique)
    options = config.options.exhaustive() if exhaustive else config.options.for_listing()
    position = examine(puzzle, cancel).position
    if _is_broken(position):
        return []
    found: dict[Step, None] = {}
    for entry, adjust, meant in chosen:
        context = FinderContext(adjust(options), listing=True, cancel=cancel)
        context.check()
        found |= dict.fromkeys(filter(meant, entry.steps(position, context)))
    return list(found)


def selectors(config: Config, names: Sequence[str]) -> list[Selector]:
    """What the names stand for. With none, every enabled technique that does not guess."""

    def whole(techniques: Iterable[Technique]) -> list[Selector]:
        return [(each, lambda options: options, lambda step: True) for each in techniques]

    if not names:
        return whole(each for each in config.techniques if each.enabled and each.id != BRUTE_FORCE)
    chosen = []
    for name in names:
        selector = config.kind.selector(name)
        chosen += [selector] if selector else whole(config.select(name))
    return chosen


def _is_broken(position: Position) -> bool:
    """Whether digits clash, a cell has no candidate, or a house has no place for a digit."""
    grid, values, candidates = position.grid, position.values, position.candidates
    if not all(candidates[cell] for cell in members(position.unsolved)):
        return True
    for house in grid.houses:
        possible = 0
        for cell in house.cells:
            possible |= candidates[cell] | 1 << values[cell] >> 1
        if possible != (1 << len(house.cells)) - 1:
            return True
    return any(
        values[cell] == values[peer] != 0 for cell in grid.cells for peer in grid.peers[cell]
    )


@dataclass(frozen=True)
class RankedStep:
    """A step, and what the progress list achieves after it."""

    step: Step
    direct_singles: int
    """The singles that follow before any other technique is needed."""
    singles: int
    """All the singles that follow."""
    score: int
    """The score of the steps that follow."""


def rank(
    puzzle: Puzzle,
    steps: Iterable[Step],
    config: Config | None = None,
    *,
    preset: str | None = None,
    cancel: Event | None = None,
) -> list[RankedStep]:
    """Order steps by most singles, then most direct singles, then lowest score.

    The continuation uses a `preset`, or else the configuration's progress list.
    """
    config = config_for(puzzle.kind, config)
    techniques, context = config.preset(preset), FinderContext(config.options, cancel=cancel)
    position = examine(puzzle, cancel).position
    # Progress is cached by position, because many steps lead to the same one.
    known: dict[tuple[int, ...], tuple[int, int, int]] = {}
    ranked = []
    for step in steps:
        after = position.copy()
        after.apply(step)
        progress = _progress(after, techniques, context, config.kind.singles, known)
        ranked.append(RankedStep(step, *progress))
    return sorted(ranked, key=lambda each: (-each.singles, -each.direct_singles, each.score))


def _progress(
    position: Position,
    techniques: Sequence[Technique],
    context: FinderContext[Any],
    single_ids: Sequence[str],
    known: dict[tuple[int, ...], tuple[int, int, int]],
) -> tuple[int, int, int]:
    """The direct singles, all singles and score that follow from a position, which it changes."""
    path = walk(position, techniques, context)
    passed = []
    state = tuple(position.places)
    while state not in known:
        found = next(path, None)
        state = tuple(position.places)
        if found is None:
            known[state] = (0, 0, 0)
        elif state not in known:
            passed.append((state, found[0]))
            state = ()
    direct, singles, score = known[state]
    for state, technique in reversed(passed):
        is_single = technique.id in single_ids
        direct = direct + 1 if is_single else 0
        singles += is_single
        score += technique.score
        known[state] = (direct, singles, score)
    return direct, singles, score
