"""Lines of HoDoKu's regression library, and the codes by which they name techniques.

:technique:digits:grid:deleted:eliminations:placements:extra
"""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import Any

from sokoban.errors import InvalidPuzzle
from sokoban.puzzles.common.names import plain
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Candidate, Step
from sokoban.puzzles.common.technique import Technique
from sokoban.puzzles.sudoku.catalogue import CATALOGUE
from sokoban.puzzles.sudoku.grid import sudoku_grid
from sokoban.puzzles.sudoku.options import SudokuOptions

_CODE = re.compile(r"([0-9]{4})(1?)(?:-([0-9]|x))?", re.IGNORECASE)
# Steps whose name is narrower than their technique's, and can be asked for by it.
_NARROW_NAMES = {
    "Dual 2-String Kite": "0404",
    "Dual Empty Rectangle": "0405",
    "Simple Colors Trap": "0500",
    "Simple Colors Wrap": "0501",
    "Continuous Nice Loop": "0706",
    "Discontinuous Nice Loop": "0707",
    "AIC": "0708",
    "Grouped Continuous Nice Loop": "0709",
    "Grouped Discontinuous Nice Loop": "0710",
    "Grouped AIC": "0711",
    "Multi Colors 1": "0502",
    "Multi Colors 2": "0503",
    "Kraken Fish Type 1": "0371",
    "Kraken Fish Type 2": "0372",
    "Forcing Chain Contradiction": "1301",
    "Forcing Chain Verity": "1302",
    "Forcing Net Contradiction": "1303",
    "Forcing Net Verity": "1304",
}
_DUALS = ("0404", "0405")
# The option that each variant of a code sets, and to what.
_VARIANT_OPTIONS: dict[str, tuple[str, dict[int, bool]]] = {
    "0402": ("empty_rectangle_two_candidates", {1: True}),
    **{f"060{i}": ("uniqueness_missing_candidates", {1: False, 2: True}) for i in range(9)},
    "0709": ("als_in_chains", {1: False, 2: True}),
    "0710": ("als_in_chains", {1: False, 2: False, 3: True, 4: True}),
    "0711": ("als_in_chains", {1: False, 2: False, 3: True, 4: True}),
    **{f"090{i}": ("als_overlap", {1: False, 2: True}) for i in (2, 3, 4)},
}


@dataclass(frozen=True)
class Code:
    """A library code such as 0402, 03111 (Siamese) or 0707-2 (a variant)."""

    technique: Technique
    base: str
    siamese: bool
    variant: int

    @classmethod
    def parse(cls, text: str) -> Code | None:
        """None if it is no code, or names no technique."""
        text = next((c for name, c in _NARROW_NAMES.items() if plain(name) == plain(text)), text)
        if not (found := _CODE.fullmatch(text.strip())):
            return None
        base, siamese, variant = found.groups("")
        for technique in CATALOGUE:
            if base in technique.codes:
                return cls(technique, base, bool(siamese), int(variant) if variant.isdigit() else 0)
        return None

    def adjust(self, options: SudokuOptions) -> SudokuOptions:
        """The options under which steps of this code are found."""
        changes: dict[str, Any] = {}
        if self.siamese or self.base in _DUALS:
            changes["duals_and_siamese"] = True
        name, values = _VARIANT_OPTIONS.get(self.base, ("", {}))
        if self.variant in values:
            changes[name] = values[self.variant]
        return replace(options, **changes)

    def matches(self, step: Step) -> bool:
        """Whether a step has this code. A plain code also matches Siamese steps and variants."""
        if self.variant and step.variant and self.variant != step.variant:
            return False
        return step.code.startswith(self.base + "1" * self.siamese)


@dataclass(frozen=True, kw_only=True)
class LibraryLine:
    """A position, and the step that is expected in it."""

    code: str
    digits: tuple[int, ...]
    givens: bytes
    entries: tuple[Candidate, ...]
    struck: tuple[Candidate, ...]
    eliminations: tuple[Candidate, ...]
    placements: tuple[Candidate, ...]
    extra: str

    @classmethod
    def parse(cls, line: str) -> LibraryLine:
        fields = [field.strip() for field in line.split(":")[1:]]
        if len(fields) < 3:
            raise InvalidPuzzle("a library line starts :technique:digits:grid:")
        code, digits, grid, struck, eliminations, placements, extra = [*fields, *[""] * 4][:7]
        cells = re.findall(r"\+[1-9]|.", grid)
        for cell, symbol in enumerate(cells):
            if symbol[-1] not in ".0123456789":
                raise InvalidPuzzle(f"cell {cell + 1} is {symbol!r}, not a digit or a dot")
        if len(cells) != 81:
            raise InvalidPuzzle(f"the grid has {len(cells)} cells, not 81")
        return cls(
            code=code,
            digits=tuple(int(digit) for digit in re.findall("[1-9]", digits)),
            givens=bytes(int(symbol) if symbol.isdigit() else 0 for symbol in cells),
            entries=tuple((i, int(symbol)) for i, symbol in enumerate(cells) if symbol[0] == "+"),
            struck=_triples(struck),
            eliminations=_triples(eliminations),
            placements=_triples(placements),
            extra=extra,
        )

    def position(self) -> Position:
        """Nothing is proved about it: its `solution` and `unique` are not set."""
        return Position(sudoku_grid(3, 3), self.givens, self.entries, self.struck)


def _triples(field: str) -> tuple[Candidate, ...]:
    found = []
    for triple in field.split():
        if not re.fullmatch("[1-9]{3}", triple):
            raise InvalidPuzzle(f"{triple[:20]!r} is not a digit, a row and a column, as in 359")
        digit, row, column = map(int, triple)
        found.append((9 * (row - 1) + column - 1, digit))
    return tuple(sorted(found))
