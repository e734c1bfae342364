"""The search behind every fish: N base houses whose places lie in N cover houses, fins aside.

Cells and houses are bit sets. The search keeps the places that the fish could still eliminate,
and turns back as soon as there are none.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from cython.cimports.sokoban.native.bits import lowest, popcount
from cython.cimports.sokoban.puzzles.sudoku.patterns.cells import (
    Cells,
    both,
    but_first,
    either,
    first_cell,
    from_int,
    houses_through,
    how_many,
    nothing,
    only,
    some,
    to_int,
    without,
)

_ROWS, _COLUMNS, _BOXES = 0x1FF, 0x1FF << 9, 0x1FF << 18
# The houses that may serve as base and as cover in a basic, a franken and a mutant fish.
_HOUSE_CHOICES = (
    ((_ROWS, _COLUMNS), (_COLUMNS, _ROWS)),
    ((_ROWS | _BOXES, _COLUMNS | _BOXES), (_COLUMNS | _BOXES, _ROWS | _BOXES)),
    ((_ROWS | _COLUMNS | _BOXES, _ROWS | _COLUMNS | _BOXES),),
)

FoundFish = tuple[int, int, int, int, int]
"""Base houses, cover houses, fins outside the cover, endo-fins, and the places eliminated."""


def _shape_of(base: int, cover: int) -> int:
    """0 for a basic fish, 1 for a franken and 2 for a mutant one."""
    if not ((base >> 9 | cover) & 0x1FF) or not ((base | cover >> 9) & 0x1FF):
        return 1 if (base | cover) >> 18 else 0
    return 2


class FishSearch:
    """Finds fish among the places of one digit, for eliminations among `targets`.

    It chooses the base houses and then the cover, depth first, and records each `FoundFish`.
    `reach[cell]` holds the places that lose the digit if that cell takes it: by default its peers,
    and for a Kraken Fish all that chains reach.
    """

    def __init__(self, places: int, targets: int, reach: Sequence[int] | None = None) -> None:
        everywhere = from_int(places)
        self._places = everywhere
        self._targets = both(everywhere, from_int(targets))
        rest = everywhere
        while some(rest):
            cell = first_cell(rest)
            rest = but_first(rest)
            houses = houses_through(cell)
            while houses:
                self._house[lowest(houses)] = either(self._house[lowest(houses)], only(cell))
                houses &= houses - 1
        rest = everywhere
        while some(rest):
            cell = first_cell(rest)
            rest = but_first(rest)
            seen = nothing() if reach is None else both(everywhere, from_int(reach[cell]))
            houses = houses_through(cell)
            while houses:
                seen = either(seen, self._house[lowest(houses)])
                houses &= houses - 1
            self._reach[cell] = without(seen, only(cell))
            while some(seen):
                other = first_cell(seen)
                seen = but_first(seen)
                self._reached_by[other] = either(self._reached_by[other], only(cell))

    def fish(
        self,
        size: int,
        shape: int,
        finned: bool,
        max_fins: int,
        max_endo_fins: int,
        check: Callable[[], None] | None = None,
    ) -> Iterator[FoundFish]:
        """Every fish of this size and shape (0 basic, 1 franken, 2 mutant).

        `check` is called now and then, and may raise to give up. Run one search at a time.
        """
        self._size, self._shape, self._finned = size, shape, finned
        self._max_fins = min(max_fins, 81) if finned else 0
        self._max_endo_fins = min(max_endo_fins, 81) if finned else 0
        open_houses = self._houses_meeting(self._places)
        for bases, covers in _HOUSE_CHOICES[shape]:
            self._bases, self._covers = bases & open_houses, covers & open_houses
            while self._bases:
                if check is not None:
                    check()
                first = lowest(self._bases)
                self._bases &= self._bases - 1
                self._found: list[FoundFish] = []
                self._grow_base(0, self._bases, first, nothing(), nothing(), self._targets)
                yield from self._found

    def _houses_meeting(self, cells: Cells) -> int:
        houses = 0
        for house in range(27):
            if some(both(cells, self._house[house])):
                houses |= 1 << house
        return houses

    def _grow_base(
        self, base: int, offered: int, house: int, body: Cells, endo_fins: Cells, targets: Cells
    ) -> int:
        """Add `house` to the base, and go on with those of `offered`."""
        base |= 1 << house
        shared = both(body, self._house[house])
        endo_fins = either(endo_fins, shared)
        if how_many(endo_fins) > self._max_endo_fins:
            return 0
        while some(shared):
            targets = both(targets, self._reach[first_cell(shared)])
            shared = but_first(shared)
        body = either(body, self._house[house])
        targets = self._within_reach(targets, body, self._covers & ~base)
        if not some(targets):
            return 0
        missing = self._size - popcount(base)
        if missing:
            while popcount(offered) >= missing:
                house = lowest(offered)
                offered &= offered - 1
                self._grow_base(base, offered, house, body, endo_fins, targets)
            return 0
        self._base, self._body, self._endo_fins = base, body, endo_fins
        offered = self._covers & self._houses_meeting(body) & ~base
        return self._cover(0, offered, without(body, endo_fins), nothing(), targets)

    def _within_reach(self, targets: Cells, body: Cells, offered: int) -> Cells:
        """Drop the targets for which the body needs too many cover houses.

        One cover house passes through the target. The others must hold every place that cannot
        be a fin, and places of which no two share a house need one each.
        """
        rest = targets
        while some(rest):
            target = first_cell(rest)
            rest = but_first(rest)
            uncovered = without(body, self._reached_by[target])
            spare = self._size - 1 if houses_through(target) & offered else -1
            while some(uncovered) and spare >= 0:
                houses = houses_through(first_cell(uncovered)) & offered
                spare = spare - 1 if houses else -1
                while houses:
                    uncovered = without(uncovered, self._house[lowest(houses)])
                    houses &= houses - 1
            if spare < 0:
                targets = without(targets, only(target))
        return targets

    def _cover(
        self, cover: int, offered: int, uncovered: Cells, fins: Cells, targets: Cells
    ) -> int:
        """Branch on the first uncovered place: one of its houses covers it, or it is a fin."""
        if not some(uncovered):
            return self._fill(cover, offered, fins, targets)
        cell = first_cell(uncovered)
        if popcount(cover) < self._size:
            houses = houses_through(cell) & offered
            while houses:
                house = lowest(houses)
                houses &= houses - 1
                offered &= ~(1 << house)
                left = without(uncovered, self._house[house])
                self._cover(cover | 1 << house, offered, left, fins, targets)
        elif how_many(fins) + how_many(uncovered) > self._max_fins:
            return 0
        targets = both(targets, self._reach[cell])
        if some(targets) and how_many(fins) < self._max_fins:
            self._cover(cover, offered, but_first(uncovered), either(fins, only(cell)), targets)
        return 0

    def _fill(self, cover: int, offered: int, fins: Cells, targets: Cells) -> int:
        """Add further houses, in every way, to a cover that has fewer than the base."""
        if popcount(cover) == self._size:
            return self._report(cover, fins, targets)
        while offered:
            house = lowest(offered)
            offered &= offered - 1
            self._fill(cover | 1 << house, offered, fins, targets)
        return 0

    def _report(self, cover: int, fins: Cells, targets: Cells) -> int:
        """Record a complete fish, if it has the wanted shape and eliminates something."""
        if self._finned and not some(either(fins, self._endo_fins)):
            return 0
        if _shape_of(self._base, cover) != self._shape:
            return 0
        once, twice = nothing(), nothing()
        houses = cover
        while houses:
            places = self._house[lowest(houses)]
            houses &= houses - 1
            twice = either(twice, both(once, places))
            once = either(once, places)
        targets = both(targets, either(without(once, self._body), twice))
        if some(targets):
            self._found.append(
                (self._base, cover, to_int(fins), to_int(self._endo_fins), to_int(targets))
            )
        return 0
