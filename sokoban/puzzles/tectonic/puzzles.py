"""Making a puzzle from rows of Python values."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence

from sokoban.errors import InvalidPuzzle
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.tectonic.grid import Border, TectonicGrid, check_row, enclosed
from sokoban.puzzles.tectonic.kind import KIND
from sokoban.puzzles.tectonic.parts import PuzzleParts


def from_blocks(
    blocks: Sequence[Sequence[Hashable]], givens: Sequence[Sequence[int]] | None = None
) -> Puzzle:
    """A puzzle from rows of block labels and rows of givens, with 0 for an empty cell.

    Cells with equal labels form a block, and None is a hole. Raises `InvalidPuzzle`.
    """
    rows, columns = len(blocks), len(blocks[0]) if blocks else 0
    for index, row in enumerate(blocks):
        check_row(index, len(row), columns)
    grid = TectonicGrid(rows, columns, [label for row in blocks for label in row])
    return PuzzleParts(grid, _flat(givens, grid)).assemble(KIND)


def from_borders(
    rows: int,
    columns: int,
    borders: Iterable[Border],
    givens: Sequence[Sequence[int]] | None = None,
    *,
    holes: Iterable[int] = (),
) -> Puzzle:
    """A puzzle whose blocks these borders enclose. A border that encloses nothing is ignored.

    A border is two cells side by side, numbered from 0 in reading order. Raises `InvalidPuzzle`.
    """
    grid = enclosed(rows, columns, borders, holes)
    return PuzzleParts(grid, _flat(givens, grid)).assemble(KIND)


def _flat(givens: Sequence[Sequence[int]] | None, grid: TectonicGrid) -> list[int]:
    if givens is None:
        return [0] * len(grid.cells)
    if len(givens) != grid.rows:
        raise InvalidPuzzle(f"expected {grid.rows} rows of givens, not {len(givens)}")
    for index, row in enumerate(givens):
        check_row(index, len(row), grid.columns)
    return [digit for row in givens for digit in row]
