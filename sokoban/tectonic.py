"""Tectonic (Suguru): solving, explaining, rating and generating.

>>> from sokoban import tectonic
>>> puzzle = tectonic.from_blocks(["aab", "aab"], [[0, 3, 0], [2, 0, 1]])
>>> tectonic.solve(puzzle).solution
((1, 3, 2), (2, 4, 1))

Functions that take a `config` use the defaults without one. Those that take `cancel`, a
`threading.Event`, raise `Cancelled` soon after it is set.
"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from sokoban.errors import Cancelled, InvalidConfig, InvalidPuzzle, NotGenerated
from sokoban.puzzles.common import config as _config
from sokoban.puzzles.common import files as _files
from sokoban.puzzles.common.backdoors import Backdoors, backdoors
from sokoban.puzzles.common.config import Config
from sokoban.puzzles.common.faults import Fault, faults
from sokoban.puzzles.common.files import save
from sokoban.puzzles.common.listing import RankedStep, rank, steps
from sokoban.puzzles.common.path import Explanation, Hint, explain, hint
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.common.rating import Rating, rate
from sokoban.puzzles.common.step import Link, Mark, Step
from sokoban.puzzles.common.technique import LEVELS, Technique
from sokoban.puzzles.common.verdict import Mistake, Verdict, solutions, solve
from sokoban.puzzles.tectonic.kind import KIND as _KIND
from sokoban.puzzles.tectonic.patterns import GroupPattern, group_patterns
from sokoban.puzzles.tectonic.puzzles import from_blocks, from_borders

if TYPE_CHECKING:
    from threading import Event

__all__ = [
    "LEVELS",
    "Backdoors",
    "Cancelled",
    "Config",
    "Explanation",
    "Fault",
    "GroupPattern",
    "Hint",
    "InvalidConfig",
    "InvalidPuzzle",
    "Link",
    "Mark",
    "Mistake",
    "NotGenerated",
    "Puzzle",
    "RankedStep",
    "Rating",
    "Step",
    "Technique",
    "Verdict",
    "backdoors",
    "default_config",
    "explain",
    "faults",
    "from_blocks",
    "from_borders",
    "generate",
    "group_patterns",
    "hint",
    "load",
    "load_config",
    "parse",
    "rank",
    "rate",
    "save",
    "solutions",
    "solve",
    "steps",
]


def parse(text: str) -> Puzzle:
    """Read one puzzle in any of the formats."""
    return _files.parse(_KIND, text)


def load(source: str | os.PathLike[str]) -> list[Puzzle]:
    """Read every puzzle of a file, a folder or a bundled collection."""
    return _files.load(_KIND, source)


def default_config() -> Config:
    """Every technique on, the easiest first."""
    return _config.default_config(_KIND)


def load_config(path: str | os.PathLike[str] | None = None) -> Config:
    """Read a TOML file; by default the user's own, which the commands read."""
    return _config.load_config(_KIND, path)


def generate(
    level: str = "Easy",
    config: Config | None = None,
    *,
    seed: int | None = None,
    size: int | tuple[int, int] = 6,
    largest_block: int = 5,
    technique: str | None = None,
    time_limit: float = 60,
    cancel: Event | None = None,
) -> Puzzle:
    """A new puzzle with one solution, which needs no guess and which `rate` puts at `level`.

    `size` is the side, or the rows and columns. `largest_block` is from 5 to 9. Raises
    `NotGenerated` if no such puzzle turns up.

    With a `technique`, the puzzle's path uses it, and the search ends after `time_limit` seconds.
    Easy, the default `level`, then stands for no step of a higher level than that technique.
    """
    from sokoban.puzzles.common.training import Training
    from sokoban.puzzles.tectonic import generator
    from sokoban.runtime.randomness import fresh_seed

    rows, columns = (size, size) if isinstance(size, int) else size
    chosen = fresh_seed() if seed is None else seed
    settings = _config.config_for(_KIND, config)
    if technique is None:
        return generator.generate(settings, rows, columns, largest_block, level, chosen, cancel)
    wanted = Training(settings, technique, None if level == "Easy" else level, time_limit, cancel)
    return generator.train(wanted, rows, columns, largest_block, chosen)
