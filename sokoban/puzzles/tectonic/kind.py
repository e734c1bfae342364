"""Tectonic, as the shared machinery sees it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from sokoban.puzzles.common.covering import filled_grids
from sokoban.puzzles.common.grid import Grid
from sokoban.puzzles.common.kind import Check, Kind
from sokoban.puzzles.common.names import look_up
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.tectonic.catalogue import ALIASES, CATALOGUE
from sokoban.puzzles.tectonic.cover import cover_matrix
from sokoban.puzzles.tectonic.drawing import draw
from sokoban.puzzles.tectonic.formats import files
from sokoban.puzzles.tectonic.grid import LARGEST_BLOCK, TectonicGrid
from sokoban.puzzles.tectonic.options import TectonicOptions

_IDS = tuple(technique.id for technique in CATALOGUE)


class Tectonic(Kind):
    def __init__(self) -> None:
        self.name = "tectonic"
        self.catalogue = CATALOGUE
        self.aliases = ALIASES
        self.options = TectonicOptions()
        # Out of reach, so that the hardest step alone decides the level.
        self.ceilings = (1_000_000,) * 4
        self.singles = _IDS[:2]
        self.basics = (*_IDS[:4], "hidden-subset")
        self.presets = {"dirkse": _IDS[:6]}
        self.formats = dict.fromkeys(files.WRITERS, ".txt") | {"tect": ".tect"}
        self.saved_format = "tect"
        self.suffixes = (".tect",)
        self.generator_options = {
            "size": "The side, or the rows and columns: 8x10.  [default: 6]",
            "largest_block": "Most cells of a block, from 5 to 9.  [default: 5]",
        }

    def split(self, lines: Iterable[str]) -> Iterator[tuple[int, str]]:
        return files.split(lines)

    def parse(self, text: str, line: int) -> Puzzle:
        return files.parse(text, line).assemble(self)

    def foreign(self, file_name: str, head: bytes) -> str | None:
        return files.foreign(file_name, head)

    def resembles(self, text: str) -> bool:
        return files.resembles(text)

    def write(self, puzzle: Puzzle, format: str, *, zeros: bool = False) -> str:
        return "\n".join(look_up(format, files.WRITERS, "format")(puzzle)) + "\n"

    def draw(self, grid: Grid, digits: bytes) -> str:
        assert isinstance(grid, TectonicGrid)
        return draw(grid, digits)

    def solutions(
        self,
        grid: Grid,
        digits: bytes,
        method: str = "auto",
        candidates: Sequence[int] | None = None,
        check: Check | None = None,
    ) -> Iterator[bytes]:
        assert isinstance(grid, TectonicGrid)
        if len(digits) != len(grid.cells) or max(digits) > LARGEST_BLOCK:
            raise ValueError(f"expected {len(grid.cells)} digits from 0 to {LARGEST_BLOCK}")
        matrix = cover_matrix(grid.columns, grid.blocks, bytes(digits), candidates)
        return filled_grids(matrix, len(digits), method, None, check)


KIND = Tectonic()
