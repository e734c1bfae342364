"""Fish of every kind, as steps. `fish_search` does the searching."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from sokoban.puzzles.common.grid import listed
from sokoban.puzzles.common.masks import members
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Mark, Role, Step
from sokoban.puzzles.sudoku.options import SudokuContext
from sokoban.puzzles.sudoku.patterns.board import GRID, HOUSES, digit_in
from sokoban.puzzles.sudoku.patterns.fish_search import FishSearch
from sokoban.puzzles.sudoku.patterns.templates import eliminable_places
from sokoban.puzzles.sudoku.patterns.words import cells_text, conclusion, houses_text

BASIC, FRANKEN, MUTANT = range(3)
_SHAPES = ("", "Franken ", "Mutant ")
_SIZES = {2: "X-Wing", 3: "Swordfish", 4: "Jellyfish", 5: "Squirmbag", 6: "Whale", 7: "Leviathan"}
# The shape, finned and sashimi of each family, in the order of their library codes.
_FAMILIES = (
    (BASIC, False, False),
    (BASIC, True, False),
    (BASIC, True, True),
    (FRANKEN, False, False),
    (FRANKEN, True, False),
    (MUTANT, False, False),
    (MUTANT, True, False),
)


def fish_name(size: int, shape: int, finned: bool, sashimi: bool = False) -> str:
    fins = "Sashimi " if sashimi else "Finned " if finned else ""
    return f"{fins}{_SHAPES[shape]}{_SIZES[size]}"


class Fish(NamedTuple):
    """Masks of houses and of cells."""

    base: int
    cover: int
    outer_fins: int
    endo_fins: int
    victims: int

    @property
    def fins(self) -> int:
        return self.outer_fins | self.endo_fins

    def corners(self, places: int) -> int:
        """The places in the base that are no fins."""
        body = 0
        for house in members(self.base):
            body |= HOUSES[house]
        return body & places & ~self.fins

    def is_sashimi(self, places: int) -> bool:
        """Whether some base house has at most one place besides the fins."""
        corners = places & ~self.fins
        return any((corners & HOUSES[house]).bit_count() < 2 for house in members(self.base))


@dataclass(frozen=True)
class FishTechnique:
    """One of the 42 fish techniques. Calling it finds its steps."""

    size: int
    shape: int
    finned: bool
    sashimi: bool

    @property
    def name(self) -> str:
        return fish_name(self.size, self.shape, self.finned, self.sashimi)

    @property
    def code(self) -> str:
        return f"03{_FAMILIES.index((self.shape, self.finned, self.sashimi))}{self.size - 2}"

    def __call__(self, position: Position, context: SudokuContext) -> Iterator[Step]:
        options = context.options
        if options.fish_check_templates:
            targets = eliminable_places(position)
        else:
            targets = {digit: position.places[digit] for digit in GRID.digits}
        for digit, cells in targets.items():
            places = position.places[digit]
            search = FishSearch(places, cells)
            if not (found := self._find(search, self.size, context)):
                continue
            found.sort(key=lambda fish: (fish.fins.bit_count(), -fish.victims.bit_count()))
            # A group is one fish, or a Siamese pair.
            groups: list[tuple[Fish, ...]] = [(fish,) for fish in found]
            if options.duals_and_siamese:
                groups[:0] = _siamese(found)
            if self.shape == BASIC and self.finned:
                # A finned fish with a sashimi twin belongs to both techniques.
                groups = [
                    group
                    for group in groups
                    if any(fish.is_sashimi(places) == self.sashimi for fish in group)
                ]
            if options.fish_one_per_elimination and context.listing:
                groups = self._smallest(groups, search, context)
            for group in groups:
                context.check()
                yield self._step(group, digit, places, options.fish_display)

    def _find(self, search: FishSearch, size: int, context: SudokuContext) -> list[Fish]:
        limits = context.options.fish_max_fins, context.options.fish_max_endo_fins
        found = search.fish(size, self.shape, self.finned, *limits, context.check)
        return [Fish(*masks) for masks in found]

    def _smallest(
        self, groups: list[tuple[Fish, ...]], search: FishSearch, context: SudokuContext
    ) -> list[tuple[Fish, ...]]:
        """One group for each result that no smaller fish of this family has, single fish first."""
        seen = {
            fish.victims
            for size in range(2, self.size)
            for fish in self._find(search, size, context)
        }
        kept = []
        for group in sorted(groups, key=len):
            victims = group[0].victims | group[-1].victims
            if victims not in seen:
                seen.add(victims)
                kept.append(group)
        return kept

    def _step(self, group: tuple[Fish, ...], digit: int, places: int, display: str) -> Step:
        """The step of one fish, or of a Siamese pair."""
        one, other = group[0], group[-1]
        siamese = len(group) > 1
        endo_fins = one.endo_fins
        fins = one.outer_fins | other.outer_fins
        corners = one.corners(places) & ~fins
        marks: dict[Role, int] = {"pattern": corners, "fin": fins, "endo-fin": endo_fins}
        return Step(
            technique=f"Siamese {self.name}" if siamese else self.name,
            text=" Likewise: ".join(_explain(fish, digit, places, display) for fish in group),
            eliminations=digit_in(one.victims | other.victims, digit),
            code=self.code + "1" * siamese,
            digits=(digit,),
            cells=tuple(members(corners | fins | endo_fins)),
            houses=tuple(members(one.base)),
            cover=tuple(members(one.cover | other.cover)),
            marks=tuple(
                Mark(role, digit_in(cells, digit)) for role, cells in marks.items() if cells
            ),
        )


FISH_TECHNIQUES = tuple(FishTechnique(size, *family) for family in _FAMILIES for size in _SIZES)


def _siamese(found: Iterable[Fish]) -> Iterator[tuple[Fish, Fish]]:
    """Pairs that share their base, and eliminate different candidates."""
    by_base: dict[int, dict[int, Fish]] = {}
    for fish in found:
        by_base.setdefault(fish.base, {}).setdefault(fish.victims, fish)
    for by_victims in by_base.values():
        yield from combinations(by_victims.values(), 2)


def _explain(fish: Fish, digit: int, places: int, display: str) -> str:
    size = fish.base.bit_count()
    base, cover = houses_text(fish.base), houses_text(fish.cover)
    cannibals = fish.victims & fish.corners(places)
    aside = f", apart from {_fins_text(fish)}" if fish.fins else ""
    sentences = [f"In {base}, every place for {digit} lies in {cover}{aside}."]
    if fish.fins:
        sentences.append(
            f"If {'a' if fish.fins.bit_count() > 1 else 'the'} fin is {digit}, no cell that sees "
            f"it can be. If not, the first {size} houses use up the {digit}s of the other {size}."
        )
    else:
        sentences.append(f"The first {size} houses thus use up the {digit}s of the other {size}.")
    if cannibals:
        sentences.append(
            f"Putting {digit} in {cells_text(cannibals, 'or')} would use up two of those at once, "
            "leaving too few."
        )
    sentences.append(conclusion(digit_in(fish.victims, digit)))
    if display != "normal":
        parts = {
            "corners": fish.corners(places),
            "fins": fish.outer_fins,
            "endo-fins": fish.endo_fins,
            "eliminations": fish.victims,
            "cannibalistic": cannibals,
        }
        details = (
            f"{part}: {cells.bit_count() if display == 'numbers' else cells_text(cells) or 'none'}"
            for part, cells in parts.items()
        )
        sentences.append(f"({'; '.join(details).capitalize()}.)")
    return " ".join(sentences)


def _fins_text(fish: Fish) -> str:
    phrases = []
    if fins := fish.outer_fins:
        phrases.append(f"the fin{'s' * (fins.bit_count() > 1)} {cells_text(fins)}")
    if fins := fish.endo_fins:
        phrases.append(
            f"the endo-fin{'s' * (fins.bit_count() > 1)} {cells_text(fins)}, "
            "where those first houses overlap"
        )
    return listed(phrases)
