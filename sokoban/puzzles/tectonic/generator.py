"""New puzzles: fill a grid, keep as few givens as leave it unique, then steer towards a level.

A puzzle that is too hard gets more givens. One that is too easy has a few exchanged, again and
again, and a change is kept unless it lowers the score.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

from sokoban.errors import InvalidConfig, NotGenerated
from sokoban.puzzles.common import training
from sokoban.puzzles.common.config import Config
from sokoban.puzzles.common.kind import Check, Kind
from sokoban.puzzles.common.masks import members
from sokoban.puzzles.common.path import usable, walk
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.common.rating import level_of
from sokoban.puzzles.common.technique import (
    BRUTE_FORCE,
    LEVELS,
    FinderContext,
    Technique,
    level_named,
)
from sokoban.puzzles.common.training import FullGrid, Training
from sokoban.puzzles.tectonic.grid import LARGEST_BLOCK, TectonicGrid, check_size
from sokoban.puzzles.tectonic.options import TectonicOptions
from sokoban.puzzles.tectonic.tiling import Tiling
from sokoban.runtime.randomness import SeededRandom, check_seed

if TYPE_CHECKING:
    from threading import Event

# The length of the random walk. A longer one leaves less trace of its regular start.
_MOVES_PER_CELL = 150
# The sets of givens tried on one grid. More reach harder levels, but waste time on an easy grid.
_ROUNDS = 150
# The grids tried, times their cells. More fail less often, but take longer to give up.
_CELL_BUDGET = 4000
# From this many cells, a round costs as much as a new grid, which is likelier to be hard enough.
# So `_LARGE_GRIDS` grids get one round each.
_LARGE = 400
_LARGE_GRIDS = 200


def generate(
    config: Config,
    rows: int,
    columns: int,
    largest_block: int,
    level: str,
    seed: int,
    cancel: Event | None = None,
) -> Puzzle:
    _check_request(rows, columns, largest_block, seed)
    level = level_named(level)
    allowed = LEVELS[: LEVELS.index(level) + 1]
    techniques = [each for each in usable(config, "unique") if each.id != BRUTE_FORCE]
    if not any(each.level == level for each in techniques):
        raise InvalidConfig(f"no technique of level {level} is switched on")
    # A harder technique that comes earlier on the list would be used, so it must be tried too.
    while techniques[-1].level not in allowed:
        techniques.pop()

    rng, context = SeededRandom(seed), FinderContext(config.options, cancel=cancel)
    cells = rows * columns
    grids, rounds = (
        (_LARGE_GRIDS, 1) if cells >= _LARGE else (min(_CELL_BUDGET // cells, 100), _ROUNDS)
    )
    for _ in range(grids):
        search = _GivensSearch(config.kind, rows, columns, largest_block, rng, context)
        for givens, used in islice(search.hill_climb(techniques), rounds):
            if level_of(used, config, search.grid) == level:
                title = f"{level}, seed {seed}"
                return Puzzle(
                    config.kind, search.grid, givens, title=title, notes=(("level", level),)
                )
    raise NotGenerated(f"no {level} {rows}x{columns} puzzle turned up on {grids} grids")


def from_options(
    config: Config, level: str, seed: int, options: Mapping[str, str], cancel: Event | None = None
) -> Puzzle:
    """`generate`, with the kind's `generator_options` as the user typed them."""
    return generate(config, *_read_options(options, "5"), level, seed, cancel)


def train(wanted: Training, rows: int, columns: int, largest_block: int, seed: int) -> Puzzle:
    _check_request(rows, columns, largest_block, seed)
    if largest_block < (needed := _block_needed(wanted)):
        raise InvalidConfig(
            f"Hidden Subset needs a largest block of {needed} cells or more: in a smaller one,"
            " In-Block Subset does its work"
        )

    def fill(rng: SeededRandom, check: Check) -> FullGrid:
        grid, solution = _full_grid(rows, columns, largest_block, rng, check)
        return FullGrid(grid, solution, [(cell,) for cell in grid.cells])

    return training.train(wanted, seed, fill)


def train_from_options(wanted: Training, seed: int, options: Mapping[str, str]) -> Puzzle:
    """`train`, with the kind's `generator_options` as the user typed them."""
    return train(wanted, *_read_options(options, "9" if _block_needed(wanted) > 5 else "5"), seed)


def _block_needed(wanted: Training) -> int:
    """The rest of a hidden pair's block is a subset too, which must be too large to be found."""
    config = wanted.config
    order = config.techniques.index
    hidden, naked = config.technique("hidden-subset"), config.technique("in-block-subset")
    covered = naked.enabled and order(naked) < order(hidden)
    if config.technique(wanted.technique) != hidden or not covered:
        return 5
    assert isinstance(config.options, TectonicOptions)
    return min(LARGEST_BLOCK, config.options.subset_max_size + 3)


def _check_request(rows: int, columns: int, largest_block: int, seed: int) -> None:
    try:
        check_size(rows, columns)
        check_seed(seed)
    except ValueError as error:
        raise InvalidConfig(str(error)) from None
    if largest_block not in range(5, LARGEST_BLOCK + 1):
        raise InvalidConfig(f"the largest block must have 5 to 9 cells, not {largest_block}")


def _read_options(options: Mapping[str, str], usual_block: str) -> tuple[int, int, int]:
    """The rows, the columns and the largest block."""
    size, largest = options.get("size", "6"), options.get("largest_block", usual_block)
    if not (shape := re.fullmatch("([0-9]{1,9})(?:[xX]([0-9]{1,9}))?", size)):
        raise InvalidConfig(f"the size must be like 8 or 8x10, not {size!r}")
    if not re.fullmatch("[0-9]{1,9}", largest):
        raise InvalidConfig(f"the largest block must have 5 to 9 cells, not {largest!r}")
    return int(shape[1]), int(shape[2] or shape[1]), int(largest)


def _full_grid(
    rows: int, columns: int, largest: int, rng: SeededRandom, check: Check
) -> tuple[TectonicGrid, bytes]:
    tiling = Tiling(rows, columns, largest, rng.below(1 << 53))
    for _ in range(_MOVES_PER_CELL):
        check()
        tiling.random_walk(rows * columns)
    labels, solution = tiling.result()
    return TectonicGrid(rows, columns, labels), solution


class _GivensSearch:
    """Chooses givens for one random grid."""

    def __init__(
        self,
        kind: Kind,
        rows: int,
        columns: int,
        largest: int,
        rng: SeededRandom,
        context: FinderContext[Any],
    ) -> None:
        self._kind = kind
        self._rng = rng
        self._context = context
        self.grid, self._solution = _full_grid(rows, columns, largest, rng, context.check)

    def hill_climb(
        self, techniques: Sequence[Technique]
    ) -> Iterator[tuple[bytes, list[Technique]]]:
        """Endless puzzles that these techniques solve, each with the techniques on its path.

        Each is a mutation of the hardest one so far.
        """
        givens, best, best_score = bytearray(self._solution), b"", -1
        while True:
            self._remove_givens(givens)
            used = self._add_givens(givens, techniques)
            yield bytes(givens), used
            # Squaring makes singles count for little: there is always one for each empty cell.
            if (score := sum(technique.score**2 for technique in used)) >= best_score:
                best, best_score = bytes(givens), score
            givens = self._mutate(best)

    def _remove_givens(self, givens: bytearray) -> None:
        """Take givens away in random order, each unless another digit would then fit its cell."""
        grid, options = self.grid, list(self.grid.allowed)
        untried = [cell for cell in grid.cells if givens[cell]]
        while untried:
            cell = untried.pop(self._rng.below(len(untried)))
            digit, givens[cell] = givens[cell], 0
            options[cell] ^= 1 << digit - 1
            others = self._kind.solutions(grid, bytes(givens), "auto", options, self._context.check)
            if next(others, None):
                givens[cell] = digit
            options[cell] = grid.allowed[cell]

    def _add_givens(self, givens: bytearray, techniques: Sequence[Technique]) -> list[Technique]:
        """Add a given wherever the techniques get stuck. Returns those on the final path."""
        while True:
            position = Position(self.grid, bytes(givens))
            used = [technique for technique, _ in walk(position, techniques, self._context)]
            if not position.unsolved:
                return used
            while position.unsolved:
                cell = self._rng.pick(members(position.unsolved))
                givens[cell] = self._solution[cell]
                position.place(cell, givens[cell])
                for _ in walk(position, techniques, self._context):
                    pass

    def _mutate(self, old: bytes) -> bytearray:
        """Drop a few givens, and add others until there is one solution again, often a new one."""
        givens, cells = bytearray(old), self.grid.cells
        for _ in range(2):
            givens[self._rng.pick([cell for cell in cells if old[cell]] or cells)] = 0
        while True:
            found = self._kind.first_two(self.grid, bytes(givens), check=self._context.check)
            self._solution = self._rng.pick(found)
            if len(found) == 1:
                return givens
            cell = self._rng.pick([cell for cell in cells if found[0][cell] != found[1][cell]])
            givens[cell] = self._solution[cell]
