"""Making a puzzle from its parts."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence

from sokoban.errors import InvalidPuzzle
from sokoban.puzzles.common.kind import kind_named
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.common.step import Candidate
from sokoban.puzzles.tectonic.grid import LARGEST_BLOCK, Border, TectonicGrid, cell_name, enclosed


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
    return assemble(grid, _flat(givens, grid))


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
    return assemble(grid, _flat(givens, grid))


def _flat(givens: Sequence[Sequence[int]] | None, grid: TectonicGrid) -> list[int]:
    if givens is None:
        return [0] * len(grid.cells)
    if len(givens) != grid.rows:
        raise InvalidPuzzle(f"expected {grid.rows} rows of givens, not {len(givens)}")
    for index, row in enumerate(givens):
        check_row(index, len(row), grid.columns)
    return [digit for row in givens for digit in row]


def check_row(row: int, length: int, columns: int) -> None:
    if length != columns:
        width = max(length, columns)
        name = cell_name(row * width + min(length, columns), width)
        problem = "is missing" if length < columns else "is outside the grid"
        raise InvalidPuzzle(
            f"{name} {problem}: row {row + 1} should have {columns} cells, not {length}"
        )


def assemble(
    grid: TectonicGrid,
    givens: Sequence[int],
    entries: Sequence[int] = (),
    struck: Iterable[Candidate] = (),
    notes: Iterable[tuple[str, str]] = (),
) -> Puzzle:
    """`givens` and `entries` have a digit or 0 for each cell. A note "title" is the title."""
    for digits in givens, entries:
        for cell, digit in enumerate(digits):
            if digit not in range(LARGEST_BLOCK + 1):
                raise InvalidPuzzle(
                    f"{grid.cell_name(cell)} cannot be {digit!r}: no block holds it"
                )
    notes = tuple(notes)
    return Puzzle(
        kind_named("tectonic"),
        grid,
        bytes(givens),
        tuple((cell, digit) for cell, digit in enumerate(entries) if digit),
        tuple(
            sorted({(cell, digit) for cell, digit in struck if grid.allowed[cell] >> digit - 1 & 1})
        ),
        title=dict(notes).get("title", ""),
        notes=tuple(note for note in notes if note[0] != "title"),
    )
