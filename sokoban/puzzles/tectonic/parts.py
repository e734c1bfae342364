"""What a reader finds in a text, before it is checked and becomes a `Puzzle`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sokoban.errors import InvalidPuzzle
from sokoban.puzzles.common.kind import Kind
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.common.step import Candidate
from sokoban.puzzles.tectonic.grid import LARGEST_BLOCK, TectonicGrid
from sokoban.runtime.text import clean_line


class PuzzleParts(NamedTuple):
    """`givens` and `entries` have a digit or 0 for each cell. A note "title" is the title."""

    grid: TectonicGrid
    givens: Sequence[int]
    entries: Sequence[int] = ()
    struck: Iterable[Candidate] = ()
    notes: Sequence[tuple[str, str]] = ()

    def assemble(self, kind: Kind) -> Puzzle:
        grid = self.grid
        for digits in self.givens, self.entries:
            for cell, digit in enumerate(digits):
                if digit not in range(LARGEST_BLOCK + 1):
                    raise InvalidPuzzle(
                        f"{grid.cell_name(cell)} cannot be {digit!r}: no block holds it"
                    )
        struck = {(cell, d) for cell, d in self.struck if grid.allowed[cell] >> d - 1 & 1}
        notes = [(clean_line(name), clean_line(text)) for name, text in self.notes]
        return Puzzle(
            kind,
            grid,
            bytes(self.givens),
            tuple((cell, digit) for cell, digit in enumerate(self.entries) if digit),
            tuple(sorted(struck)),
            title=dict(notes).get("title", ""),
            notes=tuple(note for note in notes if note[0] != "title"),
        )
