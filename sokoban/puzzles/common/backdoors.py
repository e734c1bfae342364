"""Backdoors: a few right guesses, or removed candidates, after which easy steps finish a puzzle."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from math import comb
from typing import TYPE_CHECKING, Any

from sokoban.errors import InvalidConfig
from sokoban.puzzles.common.config import Config, config_for
from sokoban.puzzles.common.masks import digits_of, members
from sokoban.puzzles.common.path import walk
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.propagation import Propagator
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.common.step import Candidate
from sokoban.puzzles.common.technique import FinderContext, Technique
from sokoban.puzzles.common.verdict import Mistake, Status, examine

if TYPE_CHECKING:
    from threading import Event

LARGEST = 3
# The most sets that a rating tries, times the cells of the grid. It covers every triple of a 9x9
# puzzle; more would find the backdoors of larger grids, and rate them more slowly.
_GUESS_BUDGET = 4_000_000


@dataclass(frozen=True, kw_only=True)
class Backdoors:
    """The smallest backdoors. Only a puzzle with one solution and no mistakes is searched."""

    status: Status
    mistakes: tuple[Mistake, ...] = ()
    size: int | None = None
    """0 if none is needed; None if there is none within the size searched."""
    found: tuple[tuple[Candidate, ...], ...] = ()
    """Each is the cells to fill with their digits, or the candidates to remove."""
    truncated: bool = False
    """Whether there are more of this size than the option `backdoor_limit` lists."""


def backdoors(
    puzzle: Puzzle,
    config: Config | None = None,
    *,
    candidates: bool = False,
    using: str = "singles",
    max_size: int | None = None,
    cancel: Event | None = None,
) -> Backdoors:
    """The smallest sets of cells, or of false `candidates`, that let a preset finish the puzzle.

    `using` names the preset, or "progress". `max_size` is at most 3. That is its default for
    cells; for candidates it is the option `backdoor_candidate_size`.
    """
    config = config_for(puzzle.kind, config)
    techniques = config.preset(using)
    if max_size is None:
        max_size = config.options.backdoor_candidate_size if candidates else LARGEST
    if not 1 <= max_size <= LARGEST:
        raise InvalidConfig(f"the size of a backdoor must be from 1 to {LARGEST}, not {max_size}")
    status, mistakes, position = examine(puzzle, cancel)
    if status != "unique" or mistakes:
        return Backdoors(status=status, mistakes=mistakes)

    context = FinderContext(config.options, cancel=cancel)
    ids = {technique.id for technique in techniques}
    has_basics = ids >= set(puzzle.kind.basics)
    compiled = set(puzzle.kind.basics if has_basics else puzzle.kind.singles)
    if ids == compiled:
        search = _BackdoorSearch(position, context, candidates, basics=has_basics)
    else:
        search = _TechniqueBackdoorSearch(
            position, context, candidates, has_basics, ids > compiled, techniques
        )
    limit = config.options.backdoor_limit
    for size in range(max_size + 1):
        if found := tuple(islice(search.sets(size), limit + 1)):
            listed = found[:limit] if size else ()
            return Backdoors(status=status, size=size, found=listed, truncated=len(found) > limit)
    return Backdoors(status=status)


def fewest_guesses(position: Position, context: FinderContext[Any]) -> int | None:
    """How many right guesses let singles, overlap and subsets finish. None if too slow to find."""
    search = _BackdoorSearch(position, context, candidates=False, basics=True)
    budget = _GUESS_BUDGET // len(position.grid.cells)
    for size in range(LARGEST + 1):
        if comb(len(search.choices), size) > budget:
            break
        if next(search.sets(size), None) is not None:
            return size
    return None


class _BackdoorSearch:
    """Tries sets of choices depth first, so that sets with a common start share its propagation."""

    def __init__(
        self, position: Position, context: FinderContext[Any], candidates: bool, basics: bool
    ) -> None:
        assert position.solution is not None
        self._context = context
        self._solution = solution = position.solution
        self._propagator = Propagator(position, overlap=basics, subsets=basics)
        self._empty = self._start()
        masks = self._masks(0)
        # Each choice, with the mask of the candidates that it leaves in its cell.
        self.choices = [
            ((cell, digit), ~(1 << digit - 1) if candidates else 1 << digit - 1)
            for cell in members(position.unsolved)
            for digit in digits_of(masks[cell])
            if (digit != solution[cell]) == candidates
        ]

    def _start(self) -> int:
        return self._propagator.settle()

    def _narrow(self, depth: int, cell: int, mask: int) -> int:
        return self._propagator.narrow(depth, cell, mask)

    def _masks(self, depth: int) -> list[int]:
        return self._propagator.candidates(depth)

    def sets(self, size: int) -> Iterator[tuple[Candidate, ...]]:
        """The backdoors of one size, provided that there is no smaller one."""
        if size:
            yield from self._extend((), 0, size)
        elif not self._empty:
            yield ()

    def _extend(
        self, chosen: tuple[Candidate, ...], start: int, size: int
    ) -> Iterator[tuple[Candidate, ...]]:
        depth = len(chosen)
        masks = self._masks(depth)
        for index in range(start, len(self.choices)):
            choice, kept = self.choices[index]
            # Skip a choice that the earlier ones imply: the set without it was tried before.
            if not masks[choice[0]] & ~kept:
                continue
            self._context.check()
            empty = self._narrow(depth, choice[0], kept)
            if depth + 1 < size:
                yield from self._extend((*chosen, choice), index + 1, size)
            elif not empty:
                yield (*chosen, choice)


class _TechniqueBackdoorSearch(_BackdoorSearch):
    """The same search, finishing with any list of techniques.

    With `propagate`, the list includes all that the faster `Propagator` does, so that runs first.
    """

    def __init__(
        self,
        position: Position,
        context: FinderContext[Any],
        candidates: bool,
        basics: bool,
        propagate: bool,
        techniques: Sequence[Technique],
    ) -> None:
        self._techniques = techniques
        self._propagate = propagate
        self._positions = {0: position}
        super().__init__(position, context, candidates, basics)

    def _start(self) -> int:
        return self._finish(self._positions[0])

    def _narrow(self, depth: int, cell: int, mask: int) -> int:
        position = self._positions[depth + 1] = self._positions[depth].copy()
        if mask > 0:
            position.place(cell, mask.bit_length())
        else:
            position.eliminate(cell, (~mask).bit_length())
        return self._finish(position)

    def _masks(self, depth: int) -> list[int]:
        return self._positions[depth].candidates

    def _finish(self, position: Position) -> int:
        if self._propagate:
            self._propagator.load(position.candidates, position.values)
            if not self._propagator.settle():
                return 0
            for cell, digit in self._propagator.trail():
                position.place(cell, digit)
            for cell, mask in enumerate(self._propagator.candidates(0)):
                for digit in digits_of(position.candidates[cell] & ~mask):
                    position.eliminate(cell, digit)
        for _ in walk(position, self._techniques, self._context):
            pass
        return position.unsolved.bit_count()
