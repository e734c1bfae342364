"""A sudoku or a tectonic, with whatever a player has done to it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, TypeAlias

from sokoban.errors import InvalidPuzzle
from sokoban.puzzles.common.grid import Grid, House
from sokoban.puzzles.common.masks import digits_of, members
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.propagation import grid_tables
from sokoban.puzzles.common.step import Candidate, Step

if TYPE_CHECKING:
    from sokoban.puzzles.common.kind import Kind

Rows: TypeAlias = tuple[tuple[int, ...], ...]


@dataclass(frozen=True, slots=True, repr=False)
class Puzzle:
    """Givens that do not clash, and a player's entries and struck candidates, right or wrong.

    Cells are numbered from 0 in reading order.
    """

    kind: Kind
    grid: Grid
    givens: bytes
    """For each cell its given digit, or 0."""
    entries: tuple[Candidate, ...] = ()
    struck: tuple[Candidate, ...] = ()
    title: str = field(default="", compare=False)
    notes: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    """Pairs such as ("author", "A. Name")."""
    marks_given: bool = False
    """Whether the struck candidates may be part of the puzzle, as in a bare pencil-mark grid."""

    def __post_init__(self) -> None:
        if clash := grid_tables(self.grid).clash(self.givens):
            raise InvalidPuzzle(self._describe_clash(*clash))
        if self.entries or self.struck:
            self._check_work()

    def _check_work(self) -> None:
        for cell, digit in (*self.entries, *self.struck):
            if cell not in self.grid.cells or digit < 1:
                raise InvalidPuzzle(f"{cell} and {digit} are not a cell and a digit")
        filled = set()
        for cell, digit in self.entries:
            if not self.grid.allowed[cell] >> digit - 1 & 1:
                raise InvalidPuzzle(self._describe_misfit(cell, digit))
            if self.givens[cell] or cell in filled:
                raise InvalidPuzzle(f"{self.grid.cell_name(cell)} is filled twice")
            filled.add(cell)

    def _describe_misfit(self, cell: int, digit: int) -> str:
        largest = self.grid.allowed[cell].bit_length()
        reason = f"its digits run from 1 to {largest}" if largest else "it is a hole"
        return f"{self.grid.cell_name(cell)} cannot be {digit}: {reason}"

    def _describe_clash(self, one: int, other: int) -> str:
        grid = self.grid
        if one == other:
            return self._describe_misfit(one, self.givens[one])
        shared = members(grid.house_masks[one] & grid.house_masks[other])
        reason = f"share {grid.houses[shared[0]].name}" if shared else "touch"
        return f"{grid.cell_names((one, other))} are both {self.givens[one]}, but {reason}"

    @property
    def digits(self) -> bytes:
        """For each cell its given or entered digit, or 0."""
        digits = bytearray(self.givens)
        for cell, digit in self.entries:
            digits[cell] = digit
        return bytes(digits)

    @property
    def rows(self) -> Rows:
        """`digits`, row by row."""
        return self.grid.as_rows(self.digits)

    @property
    def candidates(self) -> tuple[tuple[int, ...], ...]:
        """For each cell the digits still open to it; none if it is filled."""
        return tuple(map(digits_of, self.position().candidates))

    @property
    def houses(self) -> tuple[House, ...]:
        """The rows, columns and boxes, or the blocks. A step names them by index."""
        return self.grid.houses

    @property
    def blocks(self) -> tuple[tuple[int | None, ...], ...]:
        """Row by row, the index in `houses` of each cell's box or block. None is a hole."""
        last = [houses[-1] if houses else None for houses in self.grid.houses_of]
        return tuple(zip(*[iter(last)] * self.grid.columns, strict=True))

    def cell_name(self, cell: int) -> str:
        """As steps name it: "r2c3" in a sudoku, "C2" in a tectonic."""
        return self.grid.cell_name(cell)

    def square(self, cell: int) -> tuple[int, int]:
        """The row and column of a cell, from 0."""
        return divmod(cell, self.grid.columns)

    def after(self, *steps: Step) -> Puzzle:
        """The puzzle once these steps are applied."""
        entries = {*self.entries, *(placed for step in steps for placed in step.placements)}
        struck = {*self.struck, *(removed for step in steps for removed in step.eliminations)}
        return replace(self, entries=tuple(sorted(entries)), struck=tuple(sorted(struck)))

    def restarted(self) -> Puzzle:
        """The puzzle without the player's work."""
        return replace(self, entries=(), struck=self.struck if self.marks_given else ())

    def to_text(self, format: str | None = None, *, zeros: bool = False) -> str:
        """The puzzle in one of its kind's formats; by default, one that keeps everything."""
        return self.kind.write(self, format or self.kind.saved_format, zeros=zeros)

    def position(self) -> Position:
        """A fresh position to work on. Nothing is proved about it; see `verdict.examine`."""
        return Position(self.grid, self.givens, self.entries, self.struck)

    def __str__(self) -> str:
        return self.kind.draw(self.grid, self.digits)

    def __repr__(self) -> str:
        givens = len(self.givens) - self.givens.count(0)
        return f"<{self.kind.name} {self.grid.rows}x{self.grid.columns}, {givens} givens>"
