"""Puzzles for training: their path uses a chosen technique, and no step of a higher level.

Few random puzzles need a given technique, so the search changes a few givens at a time, and keeps
a change unless it leads further from the technique. A puzzle that uses it then gets more givens
wherever the rest of its path is too hard.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from threading import Event
from time import monotonic
from typing import NamedTuple

from sokoban.errors import Cancelled, InvalidConfig, NotGenerated
from sokoban.puzzles.common.config import Config
from sokoban.puzzles.common.grid import Grid
from sokoban.puzzles.common.kind import Check
from sokoban.puzzles.common.masks import digits_of, members
from sokoban.puzzles.common.path import first_step, usable, walk
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.propagation import Propagator
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.common.rating import level_of
from sokoban.puzzles.common.step import Step
from sokoban.puzzles.common.technique import (
    BRUTE_FORCE,
    LEVELS,
    FinderContext,
    Technique,
    level_named,
)
from sokoban.runtime.randomness import SeededRandom, check_seed

TIME_LIMIT = 60.0
# Changes without a gain before a new grid is taken. More climb higher, but linger in dead ends.
_PATIENCE = 60
# The places tried for each given that eases a puzzle. More save a rare find more often.
_EASING_TRIES = 12


@dataclass(frozen=True)
class Training:
    """What to look for, and for how long."""

    config: Config
    technique: str
    level: str | None = None
    """The puzzle's rating. Without one, no step is of a higher level than the technique."""
    time_limit: float = TIME_LIMIT
    cancel: Event | None = None
    progress: Callable[[int], None] = lambda tried: None
    """Told how many puzzles have been tried, after each."""


class FullGrid(NamedTuple):
    grid: Grid
    solution: bytes
    groups: Sequence[tuple[int, ...]]
    """The cells that are given together or not at all, for the sake of symmetry."""


def train(training: Training, seed: int, fill: Callable[[SeededRandom, Check], FullGrid]) -> Puzzle:
    """`fill` makes a random full grid. Raises `NotGenerated` at the time limit."""
    try:
        check_seed(seed)
    except ValueError as error:
        raise InvalidConfig(str(error)) from None
    search, tried = _Search(training, SeededRandom(seed)), 0
    try:
        attempts = search.attempts(fill)
        while (found := next(attempts)) is None:
            tried += 1
            training.progress(tried)
    except Cancelled:
        if training.cancel is not None and training.cancel.is_set():
            raise
        raise NotGenerated(
            f"no puzzle that needs {search.technique.name} turned up in {training.time_limit:g} s,"
            f" among {tried:,} tried. It is rare, or earlier techniques do its work: try again,"
            " or move it up the list of techniques"
        ) from None
    grid, givens, level = found
    title = f"{search.technique.name}, seed {seed}"
    return Puzzle(training.config.kind, grid, givens, title=title, notes=(("level", level),))


def steps_before(puzzle: Puzzle, config: Config, name: str, cancel: Event | None) -> list[Step]:
    """The path of a training puzzle, up to the position in which its technique is next."""
    position, technique = puzzle.position(), config.technique(name)
    position.solution = puzzle.kind.first_two(puzzle.grid, puzzle.givens)[0]
    position.unique = True
    path = walk(position, usable(config, "unique"), FinderContext(config.options, cancel=cancel))
    return [step for _, step in takewhile(lambda found: found[0] != technique, path)]


class _Stop(Event):
    """Set by the caller's event, or by the time limit."""

    def __init__(self, training: Training) -> None:
        super().__init__()
        self._cancel = training.cancel or Event()
        self._end = monotonic() + training.time_limit

    def is_set(self) -> bool:
        return self._cancel.is_set() or monotonic() >= self._end


class _Closeness(NamedTuple):
    """How near a path comes to the technique. The first two are places on the technique list."""

    forestalled_by: int
    """The latest that was taken in a position where the technique applied too."""
    hardest: int
    """The latest that was taken at all, up to the technique's own."""
    effort: int
    """It grows with each step, and most with a late technique."""


class _Search:
    def __init__(self, training: Training, rng: SeededRandom) -> None:
        self._config = config = training.config
        self._rng = rng
        if not training.time_limit > 0:
            raise InvalidConfig(f"the time limit must be positive, not {training.time_limit}")
        self._context = FinderContext(config.options, cancel=_Stop(training))
        self.technique = technique = config.technique(training.technique)
        self._level = training.level and level_named(training.level)
        if not technique.enabled:
            raise InvalidConfig(
                f"{technique.name} is switched off, so no path uses it;"
                f" `sokoban {config.kind.name} config enable {technique.id}` switches it on"
            )
        self._levels = LEVELS[: LEVELS.index(self._level or technique.level) + 1]
        if technique.level not in self._levels:
            raise InvalidConfig(
                f"{technique.name} is {technique.level}, so no {self._level} puzzle uses it"
            )
        self._techniques = [
            each for each in usable(config, "unique") if each.id != BRUTE_FORCE or each == technique
        ]
        while self._techniques[-1].level not in self._levels:
            self._techniques.pop()
        earlier = self._techniques[: self._techniques.index(technique)]
        # The compiled propagator stands in for the singles, or all the basics, if they come first.
        self._compiled = next(
            ids
            for ids in (config.kind.basics, config.kind.singles, ())
            if {each.id for each in earlier[: len(ids)]} == set(ids)
        )
        self._stepwise = self._techniques[len(self._compiled) :]

    def attempts(
        self, fill: Callable[[SeededRandom, Check], FullGrid]
    ) -> Iterator[tuple[Grid, bytes, str] | None]:
        """For each puzzle tried, None or the grid, givens and level of one that will do."""
        while True:
            full = fill(self._rng, self._context.check)
            givens, solution = bytearray(full.solution), full.solution
            best, closest, stale = givens, _Closeness(-1, -1, -1), 0
            while stale < _PATIENCE:
                self._remove_givens(full, givens)
                closeness = self._closeness(self._position(full.grid, givens, solution))
                if closeness is None:
                    yield self._eased(full._replace(solution=solution), givens)
                    best, stale = givens, stale + 1
                else:
                    yield None
                    stale = 0 if closeness > closest else stale + 1
                    if closeness >= closest:
                        best, closest = givens, closeness
                givens, solution = self._mutated(full, best)

    def _solutions(self, grid: Grid, givens: bytearray) -> tuple[bytes, ...]:
        self._context.check()
        return self._config.kind.first_two(grid, bytes(givens), check=self._context.check)

    def _remove_givens(self, full: FullGrid, givens: bytearray) -> None:
        """In random order, as long as one solution is left."""
        untried = [group for group in full.groups if givens[group[0]]]
        while untried:
            before = bytes(givens)
            for cell in untried.pop(self._rng.below(len(untried))):
                givens[cell] = 0
            if len(self._solutions(full.grid, givens)) > 1:
                givens[:] = before

    def _mutated(self, full: FullGrid, old: bytearray) -> tuple[bytearray, bytes]:
        """Drop some givens, and add others until there is one solution again, often a new one."""
        givens, pick = old.copy(), self._rng.pick
        for cell in pick([group for group in full.groups if old[group[0]]] or full.groups):
            givens[cell] = 0
        while len(found := self._solutions(full.grid, givens)) > 1:
            solution = pick(found)
            differing = [g for g in full.groups if any(found[0][c] != found[1][c] for c in g)]
            for cell in pick(differing):
                givens[cell] = solution[cell]
        return givens, found[0]

    @staticmethod
    def _position(grid: Grid, givens: bytearray, solution: bytes) -> Position:
        position = Position(grid, bytes(givens))
        position.solution, position.unique = solution, True
        return position

    def _closeness(self, position: Position) -> _Closeness | None:
        """None if the path reaches the technique."""
        forestalled_by = hardest = effort = 0
        goal = 1 + self._stepwise.index(self.technique)
        while self._propagate(position):
            found = first_step(position, self._stepwise, self._context)
            if found and found[0] == self.technique:
                return None
            place = min(goal, 1 + self._stepwise.index(found[0])) if found else goal
            hardest, effort = max(hardest, place), effort + place**2
            if forestalled_by < place < goal and self._applies(position):
                forestalled_by = place
            if found is None or found[0].level not in self._levels:
                break
            position.apply(found[1])
        return _Closeness(forestalled_by, hardest, effort)

    def _applies(self, position: Position) -> bool:
        return first_step(position, [self.technique], self._context) is not None

    def _propagate(self, position: Position) -> bool:
        """Returns whether any cell is still empty."""
        if self._compiled:
            basics = self._compiled == self._config.kind.basics
            propagator = Propagator(position, overlap=basics, subsets=basics)
            if not propagator.settle():
                return False
            for cell, digit in propagator.trail():
                position.place(cell, digit)
            for cell, mask in enumerate(propagator.candidates(0)):
                for digit in digits_of(position.candidates[cell] & ~mask):
                    position.eliminate(cell, digit)
        return bool(position.unsolved)

    def _path(self, full: FullGrid, givens: bytearray) -> tuple[list[Technique], list[int]]:
        """The techniques on the path until one is too hard, and the cells that are then empty."""
        position = self._position(full.grid, givens, full.solution)
        path = (technique for technique, _ in walk(position, self._techniques, self._context))
        used = list(takewhile(lambda technique: technique.level in self._levels, path))
        return used, members(position.unsolved)

    def _eased(self, full: FullGrid, givens: bytearray) -> tuple[Grid, bytes, str] | None:
        """Add givens where the path is too hard, as long as it still uses the technique."""
        used, empty = self._path(full, givens)
        tries = 0
        while empty and self.technique in used and tries < _EASING_TRIES:
            easier, stuck = givens.copy(), self._rng.pick(empty)
            for cell in next(group for group in full.groups if stuck in group):
                easier[cell] = full.solution[cell]
            path = self._path(full, easier)
            tries += 1
            if self.technique in path[0]:
                givens, (used, empty), tries = easier, path, 0
        level = level_of(used, self._config, full.grid)
        if empty or self.technique not in used or self._level not in (None, level):
            return None
        return full.grid, bytes(givens), level
