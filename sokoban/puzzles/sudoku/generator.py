"""New puzzles: fill a grid at random, empty cells while it stays unique, and check its level."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from sokoban.errors import InvalidConfig, NotGenerated
from sokoban.puzzles.common import training
from sokoban.puzzles.common.config import Config
from sokoban.puzzles.common.kind import Check
from sokoban.puzzles.common.names import look_up
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.propagation import Propagator
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.common.rating import level_within
from sokoban.puzzles.common.technique import LEVELS, FinderContext, level_named
from sokoban.puzzles.common.training import FullGrid, Training
from sokoban.puzzles.sudoku import exact
from sokoban.puzzles.sudoku.grid import SudokuGrid, grid_named
from sokoban.runtime.randomness import SeededRandom, check_seed

if TYPE_CHECKING:
    from threading import Event

# The cell that is emptied together with (row, column). `last` is the number of the last row.
_Partner = Callable[[int, int, int], tuple[int, int]]
SYMMETRIES: dict[str, _Partner] = {
    "rotational": lambda row, column, last: (last - row, last - column),
    "mirror": lambda row, column, last: (row, last - column),
    "diagonal": lambda row, column, last: (column, row),
    "none": lambda row, column, last: (row, column),
}
# The attempts on a grid of up to 81 cells; larger grids get fewer, as each costs more. More would
# reach rarer levels, and take longer to refuse an impossible one.
_ATTEMPTS = 2000
# While a puzzle is too hard, this many of the last removals are undone in turn. Doubling needs
# few ratings, but can step over the wanted level.
_RESTORED = (0, 1, 2, 4, 8, 16)
_LARGE_SUBSET = "large-subset"


def generate(
    config: Config,
    grid: SudokuGrid,
    level: str,
    seed: int,
    symmetry: str = "rotational",
    cancel: Event | None = None,
) -> Puzzle:
    level = level_named(level)
    try:
        check_seed(seed)
    except ValueError as error:
        raise InvalidConfig(str(error)) from None
    # With the seed alone, every level would start from the same full grid.
    rng = SeededRandom(seed * len(LEVELS) + LEVELS.index(level))
    generator = _SudokuGenerator(
        config, grid, rng, look_up(symmetry, SYMMETRIES, "symmetry"), cancel
    )
    attempts = _ATTEMPTS * 81**2 // max(81, len(grid.cells)) ** 2
    for _ in range(attempts):
        if givens := generator.attempt(level):
            title = f"{level}, seed {seed}"
            return Puzzle(config.kind, grid, givens, title=title, notes=(("level", level),))
    size = f"{grid.size}x{grid.size}"
    raise NotGenerated(f"no {level} {size} puzzle turned up in {attempts:,} attempts")


def from_options(
    config: Config, level: str, seed: int, options: Mapping[str, str], cancel: Event | None = None
) -> Puzzle:
    """`generate`, with the kind's `generator_options` as the user typed them."""
    grid = grid_named(options.get("size", "9"))
    return generate(config, grid, level, seed, options.get("symmetry", "rotational"), cancel)


def train(wanted: Training, grid: SudokuGrid, seed: int, symmetry: str = "rotational") -> Puzzle:
    technique = wanted.config.technique(wanted.technique)
    if technique.only_9x9 and grid.size != 9:
        raise InvalidConfig(f"{technique.name} is used only in a 9x9 sudoku")
    if technique.id == _LARGE_SUBSET and grid.size <= 9:
        raise InvalidConfig(f"{technique.name} needs a sudoku larger than 9x9")
    groups = _groups(grid, look_up(symmetry, SYMMETRIES, "symmetry"))
    return training.train(
        wanted, seed, lambda rng, check: FullGrid(grid, _full_grid(grid, rng, check), groups)
    )


def train_from_options(wanted: Training, seed: int, options: Mapping[str, str]) -> Puzzle:
    """`train`, with the kind's `generator_options` as the user typed them."""
    large = wanted.config.technique(wanted.technique).id == _LARGE_SUBSET
    grid = grid_named(options.get("size", "12" if large else "9"))
    return train(wanted, grid, seed, options.get("symmetry", "rotational"))


def _groups(grid: SudokuGrid, partner: _Partner) -> list[tuple[int, ...]]:
    pairs = ((cell, partner(*divmod(cell, grid.size), grid.size - 1)) for cell in grid.cells)
    return sorted({tuple(sorted({i, r * grid.size + c})) for i, (r, c) in pairs})


def _full_grid(grid: SudokuGrid, rng: SeededRandom, check: Check) -> bytes:
    empty, box = bytes(len(grid.cells)), (grid.box_rows, grid.box_columns)
    return next(exact.solutions(empty, *box, seed=rng.below(1 << 31), check=check))


class _SudokuGenerator:
    def __init__(
        self,
        config: Config,
        grid: SudokuGrid,
        rng: SeededRandom,
        partner: _Partner,
        cancel: Event | None,
    ) -> None:
        self._config = config
        self._grid = grid
        self._rng = rng
        self._cancel = cancel
        self._check = FinderContext(config.options, cancel=cancel).check
        self._groups = _groups(grid, partner)

    def attempt(self, level: str) -> bytes | None:
        solution = _full_grid(self._grid, self._rng, self._check)
        puzzles = self._remove_givens(solution, level)
        for givens in (puzzles[-1 - back] for back in _RESTORED if back < len(puzzles)):
            position = Position(self._grid, givens)
            position.solution, position.unique = solution, True
            if found := level_within(position, self._config, level, self._cancel):
                return givens if found == level else None
        return None

    def _remove_givens(self, solution: bytes, level: str) -> list[bytes]:
        """Ever emptier puzzles, each with this solution alone.

        Only the harder 9x9 levels are proved unique by search. The others use propagation, which is
        faster, and keeps them within reach of singles or subsets.
        """
        searched = self._grid.size == 9 and level in LEVELS[2:]
        waiting, puzzles, kept = list(self._groups), [solution], []
        while waiting:
            self._check()
            group = waiting.pop(self._rng.below(len(waiting)))
            givens = _without(puzzles[-1], group)
            if (
                self._is_unique(givens)
                if searched
                else self._propagates(givens, level != LEVELS[0])
            ):
                puzzles.append(givens)
            else:
                kept.append(group)
        if not searched and level == LEVELS[-1]:
            # One more removal makes subsets fail, but keeps the proof of uniqueness quick.
            harder = (_without(puzzles[-1], group) for group in kept)
            puzzles.append(next(filter(self._is_unique, harder), puzzles[-1]))
        return puzzles

    def _is_unique(self, givens: bytes) -> bool:
        return len(self._config.kind.first_two(self._grid, givens, check=self._check)) == 1

    def _propagates(self, givens: bytes, basics: bool) -> bool:
        position = Position(self._grid, givens)
        return Propagator(position, overlap=basics, subsets=basics).settle() == 0


def _without(givens: bytes, cells: tuple[int, ...]) -> bytes:
    fewer = bytearray(givens)
    for cell in cells:
        fewer[cell] = 0
    return bytes(fewer)
