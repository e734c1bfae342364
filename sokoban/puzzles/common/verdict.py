"""How many solutions a puzzle has, and whether the player's work agrees with them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from sokoban.puzzles.common.options import Options
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.puzzle import Puzzle, Rows
from sokoban.puzzles.common.technique import FinderContext

if TYPE_CHECKING:
    from threading import Event

    from sokoban.puzzles.common.grid import Grid
    from sokoban.puzzles.common.kind import Check

Status: TypeAlias = Literal["unsolvable", "unique", "multiple"]
STATUSES: tuple[Status, ...] = ("unsolvable", "unique", "multiple")
"""By the number of solutions found, of at most two."""


@dataclass(slots=True)
class Verdict:
    """The outcome of a complete search."""

    status: Status
    found: tuple[bytes, ...] = field(repr=False)
    """No solution, the only one, or two of several; each is its digits in reading order."""
    _grid: Grid = field(repr=False)

    @property
    def solution(self) -> Rows | None:
        return self._grid.as_rows(self.found[0]) if self.found else None

    @property
    def second(self) -> Rows | None:
        """Another solution, if there are several."""
        return self._grid.as_rows(self.found[1]) if len(self.found) > 1 else None


@dataclass(frozen=True)
class Mistake:
    """An entry, or a struck candidate, that leaves no solution."""

    kind: Literal["entry", "struck"]
    cell: int
    digit: int
    text: str


def solve(puzzle: Puzzle, *, method: str = "auto", cancel: Event | None = None) -> Verdict:
    """Solve from the givens, and prove whether that solution is the only one.

    `method` is "auto" or "dlx". A player's entries, which may be wrong, are ignored.
    """
    check = checker(cancel)
    found = puzzle.kind.first_two(puzzle.grid, puzzle.givens, method, None, check)
    if puzzle.marks_given and len(found) > 1:
        marks = puzzle.restarted().position().candidates
        found = puzzle.kind.first_two(puzzle.grid, puzzle.givens, method, marks, check)
    return Verdict(STATUSES[len(found)], found, puzzle.grid)


def solutions(
    puzzle: Puzzle, *, method: str = "auto", cancel: Event | None = None
) -> Iterator[Rows]:
    """Every solution once, each found when it is asked for."""
    return map(puzzle.grid.as_rows, solution_digits(puzzle, method, cancel))


def solution_digits(puzzle: Puzzle, method: str, cancel: Event | None) -> Iterator[bytes]:
    check, marks = checker(cancel), None
    if puzzle.marks_given and not _givens_suffice(puzzle, check):
        marks = puzzle.restarted().position().candidates
    found = puzzle.kind.solutions(puzzle.grid, puzzle.givens, method, marks, check)
    # Solutions can come so fast that the search itself never pauses to check.
    return found if check is None else _checked(found, check)


def _checked(found: Iterator[bytes], check: Check) -> Iterator[bytes]:
    for digits in found:
        check()
        yield digits


def checker(cancel: Event | None) -> Check | None:
    return None if cancel is None else FinderContext(Options(), cancel=cancel).check


def _givens_suffice(puzzle: Puzzle, check: Check | None) -> bool:
    return len(puzzle.kind.first_two(puzzle.grid, puzzle.givens, check=check)) < 2


class Examined(NamedTuple):
    status: Status
    mistakes: tuple[Mistake, ...]
    position: Position
    """It has a `solution` unless the puzzle is unsolvable or there are mistakes."""


def examine(puzzle: Puzzle, cancel: Event | None = None) -> Examined:
    """Solve the puzzle, and check the player's work, as techniques need before they run."""
    verdict, position = solve(puzzle, cancel=cancel), puzzle.position()
    if not verdict.found:
        return Examined(verdict.status, (), position)
    check = checker(cancel)
    mistakes, solution = _find_mistakes(puzzle, verdict, check)
    if not mistakes:
        position.solution = solution
        position.unique = verdict.status == "unique" and (
            not puzzle.marks_given or _givens_suffice(puzzle, check)
        )
    return Examined(verdict.status, mistakes, position)


def _find_mistakes(
    puzzle: Puzzle, verdict: Verdict, check: Check | None
) -> tuple[tuple[Mistake, ...], bytes]:
    """The player's choices that leave no solution, and a solution that agrees with the others.

    Choices are taken in order, so of two that exclude each other the later is the mistake.
    """
    grid, solution = puzzle.grid, verdict.found[0]
    allowed = list(grid.allowed)

    def allows(cell: int, mask: int) -> bool:
        nonlocal solution
        before = allowed[cell]
        allowed[cell] &= mask
        if not allowed[cell] >> solution[cell] - 1 & 1:
            others = puzzle.kind.solutions(grid, puzzle.givens, candidates=allowed, check=check)
            if verdict.status == "unique" or (other := next(others, None)) is None:
                allowed[cell] = before
                return False
            solution = other
        return True

    mistakes = []
    for cell, digit in puzzle.entries:
        if not allows(cell, 1 << digit - 1):
            text = f"The {digit} in {grid.cell_name(cell)} is wrong: it leaves no solution."
            mistakes.append(Mistake("entry", cell, digit, text))
    digits = puzzle.digits
    for cell, digit in puzzle.struck:
        if not digits[cell] and not allows(cell, ~(1 << digit - 1)):
            text = f"Candidate {digit} in {grid.cell_name(cell)} should not be struck out."
            mistakes.append(Mistake("struck", cell, digit, text))
    return tuple(mistakes), solution
