"""One application of a technique: what it proves, why, and what to draw."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from sokoban.puzzles.common.grid import listed

if TYPE_CHECKING:
    from sokoban.puzzles.common.grid import Grid

Candidate: TypeAlias = tuple[int, int]
"""A cell, numbered from 0 in reading order, and a digit."""

Role: TypeAlias = Literal["pattern", "fin", "endo-fin", "on", "off", "group"]


class Mark(NamedTuple):
    """Candidates to colour alike. `group` tells apart colours, or sets, that have one role."""

    role: Role
    candidates: tuple[Candidate, ...]
    group: int = 0


class Link(NamedTuple):
    """An inference between two nodes, each one candidate or several that act as one.

    A strong link says that at least one end is true, and a weak one that at most one is.
    """

    start: tuple[Candidate, ...]
    end: tuple[Candidate, ...]
    strong: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    """A deduction. Cells are numbered from 0 in reading order."""

    technique: str
    """Its name, which may be narrower than that of the technique which found it."""
    text: str
    """Why it holds, in whole sentences."""
    eliminations: tuple[Candidate, ...] = ()
    placements: tuple[Candidate, ...] = ()
    code: str = ""
    """For sudoku, its code in HoDoKu's library: "0404", or "03111" for a Siamese fish."""
    variant: int = 0
    """The library's variant of that code, where the step itself decides it; else 0."""
    digits: tuple[int, ...] = ()
    """The digits that it is about, ascending."""
    cells: tuple[int, ...] = ()
    """The cells of the pattern."""
    houses: tuple[int, ...] = ()
    """The houses that the reasoning starts from, such as the base of a fish."""
    cover: tuple[int, ...] = ()
    """The houses that it acts on."""
    marks: tuple[Mark, ...] = ()
    links: tuple[Link, ...] = ()


def removals(grid: Grid, eliminations: Iterable[Candidate]) -> str:
    """As a clause: "r1c1 and r1c2 cannot be 3, and r2c2 cannot be 4 or 5"."""
    digits_by_cell: dict[int, list[int]] = {}
    for cell, digit in sorted(eliminations):
        digits_by_cell.setdefault(cell, []).append(digit)
    cells_by_digits: dict[str, list[int]] = {}
    for cell, digits in digits_by_cell.items():
        cells_by_digits.setdefault(listed(digits, "or"), []).append(cell)
    clauses = [
        f"{grid.cell_names(cells)} cannot be {digits}" for digits, cells in cells_by_digits.items()
    ]
    if len(clauses) > 1:
        clauses[-1] = f"and {clauses[-1]}"
    return ", ".join(clauses)
