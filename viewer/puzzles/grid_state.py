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
Coloring = frozenset[tuple[int, int, int]]
"""Each is a cell, a candidate's digit or 0 for the cell itself, and the number of a colour."""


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
    pencilled: Candidates = frozenset()
    """The player's own pencil marks. They are notes: the solver does not read them."""
    coloring: Coloring = frozenset()
    order: tuple[int, ...] = field(default=(), compare=False)
    """The cells of the player's digits, as far as it is known in which order they came."""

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
        """The puzzle alone, without any of the work on it."""
        if not self.worked:
            return self
        puzzle = GridState(self.kind, self.shape, self.givens, given_marks=self.given_marks)
        return replace(puzzle, title=self.title, notes=self.notes)

    @property
    def worked(self) -> bool:
        return bool(self.entered or self.computed or self.struck or self.pencilled or self.coloring)

    @cached_property
    def choices(self) -> Candidates:
        """The digits and struck candidates that have been added to the puzzle."""
        return self.entered | self.computed | self.struck

    def continues(self, other: GridState) -> bool:
        """Whether it is the same puzzle, and still has all the other's digits."""
        mine, theirs = self.entered | self.computed, other.entered | other.computed
        return self.bare == other.bare and theirs <= mine

    def first_entered_after(self, earlier: GridState) -> Candidate | None:
        fresh = {cell: digit for cell, digit in self.entered if not earlier.digits[cell]}
        cell = next((cell for cell in (*self.order, *sorted(fresh)) if cell in fresh), None)
        return None if cell is None else (cell, fresh[cell])

    @cached_property
    def digits(self) -> bytes:
        digits = bytearray(self.givens)
        for cell, digit in self.entered | self.computed:
            digits[cell] = digit
        return bytes(digits)

    @cached_property
    def candidates(self) -> tuple[tuple[int, ...], ...]:
        return self.puzzle.candidates if self.puzzle else ((),) * len(self.givens)

    @cached_property
    def pencil_marks(self) -> tuple[tuple[int, ...], ...]:
        """`pencilled`, cell by cell. Those under a digit wait there in case it is taken out."""
        marks: list[tuple[int, ...]] = [()] * len(self.givens)
        for cell, digit in sorted(self.pencilled):
            marks[cell] += () if self.digits[cell] else (digit,)
        return tuple(marks)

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
        order = tuple(each for each in self.order if each != cell)
        if digit:
            # A digit that replaces another takes its place in the order.
            entered |= {(cell, digit)}
            order = self.order if cell in self.order and self.digits[cell] else (*order, cell)
        pencilled = self.pencilled - self._ruled_out([(cell, digit)])
        return replace(self, entered=entered, computed=computed, pencilled=pencilled, order=order)

    def without(self, choices: Candidates) -> GridState:
        entered, computed = self.entered - choices, self.computed - choices
        return replace(self, entered=entered, computed=computed, struck=self.struck - choices)

    def with_color(self, cell: int, digit: int, color: int) -> GridState:
        """Colour a candidate, or with digit 0 the cell. The same colour again takes it off."""
        others = frozenset(each for each in self.coloring if each[:2] != (cell, digit))
        return replace(self, coloring=others | {(cell, digit, color)} - self.coloring)

    def _ruled_out(self, placed: Iterable[Candidate]) -> set[Candidate]:
        peers = self.shape.grid.peers
        return {(peer, digit) for cell, digit in placed for peer in peers[cell]}

    def after(self, steps: Iterable[Step]) -> GridState:
        placed: set[Candidate] = set()
        struck: set[Candidate] = set()
        for step in steps:
            placed.update(step.placements)
            struck.update(step.eliminations)
        return replace(
            self,
            computed=self.computed | placed,
            struck=self.struck | struck,
            pencilled=self.pencilled - struck - self._ruled_out(placed),
        )

    def filled(self, solution: bytes) -> GridState:
        rest = {each for each in enumerate(solution) if each[1] and not self.digits[each[0]]}
        return replace(self, computed=self.computed | rest)
