"""Sudoku, as the shared machinery sees it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sokoban.errors import InvalidConfig
from sokoban.puzzles.common.grid import Grid
from sokoban.puzzles.common.kind import Check, Kind, Selector
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.sudoku import exact
from sokoban.puzzles.sudoku.catalogue import ALIASES, CATALOGUE
from sokoban.puzzles.sudoku.formats import reading, splitting, writing
from sokoban.puzzles.sudoku.formats.lines import resembles
from sokoban.puzzles.sudoku.grid import SudokuGrid
from sokoban.puzzles.sudoku.library import Code
from sokoban.puzzles.sudoku.options import SudokuOptions

_SSTS = """
    full-house naked-single hidden-single locked-pair naked-pair pointing claiming locked-triple
    naked-triple naked-quadruple hidden-pair x-wing swordfish simple-colors multi-colors
    hidden-triple xy-wing hidden-quadruple
"""


def _ids(*categories: str) -> tuple[str, ...]:
    return tuple(technique.id for technique in CATALOGUE if technique.category in categories)


class Sudoku(Kind):
    def __init__(self) -> None:
        self.name = "sudoku"
        self.catalogue = CATALOGUE
        self.aliases = ALIASES
        self.options = SudokuOptions()
        self.ceilings = (800, 1000, 1600, 1800)
        self.singles = _ids("Singles")
        self.basics = _ids("Singles", "Intersections", "Subsets")
        self.presets = {"ssts": tuple(_SSTS.split())}
        self.formats = writing.FORMATS
        self.saved_format = "sdk"
        self.suffixes = (".sdm", ".sdk", ".ss", ".sdx")
        self.generator_options = {
            "size": "The side, from 4 to 25, or the rows and columns of a box: 3x2.  [default: 9]",
            "symmetry": "Of the givens: rotational (the default), mirror, diagonal or none.",
        }

    def split(self, lines: Iterable[str]) -> Iterator[tuple[int, str]]:
        return splitting.split(lines)

    def resembles(self, text: str) -> bool:
        return resembles(text)

    def parse(self, text: str, line: int) -> Puzzle:
        return reading.read(self, text, line)

    def plain_givens(self, text: str) -> tuple[Grid, bytes] | None:
        return reading.plain_givens(text)

    def write(self, puzzle: Puzzle, format: str, *, zeros: bool = False) -> str:
        return writing.write(puzzle, format, zeros)

    def draw(self, grid: Grid, digits: bytes) -> str:
        assert isinstance(grid, SudokuGrid)
        return "\n".join(writing.draw(grid, writing.numbers(digits)))

    def solutions(
        self,
        grid: Any,
        digits: bytes,
        method: str = "auto",
        candidates: Sequence[int] | None = None,
        check: Check | None = None,
    ) -> Iterator[bytes]:
        return exact.solutions(
            digits, grid.box_rows, grid.box_columns, method, candidates=candidates, check=check
        )

    def selector(self, name: str) -> Selector | None:
        code = Code.parse(name)
        if code is None and name.strip()[:4].isdigit():
            raise InvalidConfig(f"no technique has the library code {name!r:.60}")
        return None if code is None else (code.technique, code.adjust, code.matches)


KIND = Sudoku()
