"""Everything written on the grid at one moment. Unlike a `Puzzle`, it may break the rules."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from sokoban.errors import InvalidPuzzle
from sokoban.puzzles.common.faults import Fault, faults
from sokoban.puzzles.common.kind import Kind
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.common.step import Candidate, Step

from .shape import GridShape

Candidates = frozenset[Candidate]


@dataclass(frozen=True)
class GridState:
    kind: Kind
    shape: GridShape
    givens: bytes
    entered: Candidates = frozenset()
    """The player's digits."""
    computed: Candidates = frozenset()
    """The computer's digits."""
    struck: Candidates = frozenset()
    given_marks: Candidates = frozenset()
    """Struck candidates that are part of the puzzle, as in a bare pencil-mark grid."""
    title: str = field(default="", compare=False)
    notes: tuple[tuple[str, str], ...] = field(default=(), compare=False)

    @staticmethod
    def blank(kind: Kind, shape: GridShape | None = None) -> GridState:
        shape = shape or (GridShape.boxed(3, 3) if kind.name == "sudoku" else GridShape(6, 6))
        return GridState(kind, shape, bytes(len(shape.cells)))

    @staticmethod
    def of(puzzle: Puzzle) -> GridState:
        struck, none = frozenset(puzzle.struck), Candidates()
        return GridState(
            puzzle.kind,
            GridShape.of(puzzle.grid),
            puzzle.givens,
            entered=frozenset(puzzle.entries),
            struck=none if puzzle.marks_given else struck,
            given_marks=struck if puzzle.marks_given else none,
            title=puzzle.title,
            notes=puzzle.notes,
        )

    @cached_property
    def _reading(self) -> Puzzle | str:
        if self.shape.open_cells:
            return "Draw borders until no block has more than 9 cells."
        try:
            return Puzzle(
                self.kind,
                self.shape.grid,
                self.givens,
                tuple(sorted(self.entered | self.computed)),
                tuple(sorted(self.struck | self.given_marks)),
                self.title,
                self.notes,
                marks_given=bool(self.given_marks),
            )
        except InvalidPuzzle as error:
            return f"{error}."

    @property
    def puzzle(self) -> Puzzle | None:
        """None while there is a `problem`."""
        return None if isinstance(self._reading, str) else self._reading

    @property
    def problem(self) -> str:
        """Why the borders and givens are not a puzzle, if they are not."""
        return self._reading if isinstance(self._reading, str) else ""

    @cached_property
    def bare(self) -> GridState:
        """The puzzle alone, without entered or computed digits and struck candidates."""
        none = Candidates()
        return replace(self, entered=none, computed=none, struck=none) if self.worked else self

    @property
    def worked(self) -> bool:
        return bool(self.entered or self.computed or self.struck)

    @cached_property
    def digits(self) -> bytes:
        digits = bytearray(self.givens)
        for cell, digit in self.entered | self.computed:
            digits[cell] = digit
        return bytes(digits)

    @cached_property
    def candidates(self) -> tuple[tuple[int, ...], ...]:
        return self.puzzle.candidates if self.puzzle else ((),) * len(self.givens)

    @property
    def empty(self) -> int:
        """How many cells are still to be filled."""
        return self.digits.count(0) - len(self.shape.holes)

    @property
    def solved(self) -> bool:
        return not self.empty and self.puzzle is not None and not self.faults

    @cached_property
    def faults(self) -> tuple[Fault, ...]:
        if self.puzzle:
            return faults(self.puzzle)
        if self.shape.open_cells or not any(self.givens):
            return ()
        grid, givens = self.shape.grid, self.givens
        cells = tuple(
            cell
            for cell, digit in enumerate(givens)
            if digit > self.shape.largest[cell]
            or (digit and any(givens[peer] == digit for peer in grid.peers[cell]))
        )
        return (Fault("clash", cells, None, self.problem),)

    def with_given(self, cell: int, digit: int) -> GridState:
        """Changing a given makes another puzzle, so the work on this one is dropped."""
        givens = self.givens[:cell] + bytes([digit]) + self.givens[cell + 1 :]
        return self if givens == self.givens else self.redrawn(self.shape, givens)

    def redrawn(self, shape: GridShape, givens: bytes) -> GridState:
        if (shape, givens) == (self.shape, self.givens):
            return self
        return GridState(self.kind, shape, givens, title=self.title, notes=self.notes)

    def resized(self, rows: int, columns: int) -> GridState:
        shape, kept = self.shape.resized(rows, columns)
        givens = bytearray(len(shape.cells))
        for old, new in kept.items():
            givens[new] = self.givens[old]
        return self.redrawn(shape, bytes(givens))

    def with_entry(self, cell: int, digit: int) -> GridState:
        """0 empties the cell."""
        entered, computed = (
            frozenset(each for each in digits if each[0] != cell)
            for digits in (self.entered, self.computed)
        )
        entered = entered | {(cell, digit)} if digit else entered
        return replace(self, entered=entered, computed=computed)

    def after(self, steps: Iterable[Step]) -> GridState:
        computed, struck = set(self.computed), set(self.struck)
        for step in steps:
            computed.update(step.placements)
            struck.update(step.eliminations)
        return replace(self, computed=frozenset(computed), struck=frozenset(struck))

    def filled(self, solution: bytes) -> GridState:
        rest = {each for each in enumerate(solution) if each[1] and not self.digits[each[0]]}
        return replace(self, computed=self.computed | rest)
