"""Skyscraper, 2-String Kite, Turbot Fish and Empty Rectangle: two strong links on one digit."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from sokoban.puzzles.common.masks import mask_of, members
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Link, Mark, Step
from sokoban.puzzles.sudoku.options import SudokuContext
from sokoban.puzzles.sudoku.patterns.board import (
    BOX,
    COLUMN,
    GRID,
    HOUSES,
    PEERS,
    ROW,
    alternating_links,
    conjugate_pairs,
    digit_in,
)
from sokoban.puzzles.sudoku.patterns.templates import eliminable_places
from sokoban.puzzles.sudoku.patterns.words import cell_text, conclusion, house_text


class _Turbot(NamedTuple):
    """Two conjugate pairs, `start`-`near` and `far`-`end`, where `near` sees `far`."""

    houses: tuple[int, int]
    start: int
    near: int
    far: int
    end: int
    victims: int

    def is_skyscraper(self) -> bool:
        kind = self.houses[0] // 9
        if kind == BOX or kind != self.houses[1] // 9:
            return False
        across = COLUMN if kind == ROW else ROW
        return _share(self.near, self.far, across) and not _share(self.start, self.end, across)

    def kite_tip(self) -> int:
        """The victim in line with both ends, if this is a row and a column tied in a box."""
        kinds = self.houses[0] // 9, self.houses[1] // 9
        if kinds != (ROW, COLUMN) or not _share(self.near, self.far, BOX):
            return 0
        return self.victims & 1 << self.end // 9 * 9 + self.start % 9

    def step(self, digit: int, name: str, code: str) -> Step:
        cells = self.start, self.near, self.far, self.end
        start, near, far, end = map(cell_text, cells)
        first, second = map(house_text, self.houses)
        eliminations = digit_in(self.victims, digit)
        return Step(
            technique=name,
            text=f"The {digit} of {first} is in {start} or {near}, and that of {second} in {far} "
            f"or {end}. As {near} sees {far}, they are not both {digit}, which puts {digit} in "
            f"{start} or {end}. {conclusion(eliminations)}",
            eliminations=eliminations,
            code=code,
            digits=(digit,),
            cells=cells,
            houses=self.houses,
            marks=(Mark("pattern", digit_in(mask_of(cells), digit)),),
            links=alternating_links(*((cell, digit) for cell in cells)),
        )


def _share(one: int, other: int, kind: int) -> bool:
    return GRID.houses_of[one][kind] == GRID.houses_of[other][kind]


@lru_cache(maxsize=256)
def _turbots_among(places: int) -> tuple[_Turbot, ...]:
    found = []
    for (first, a, b), (second, c, d) in combinations(conjugate_pairs(places), 2):
        if a in (c, d) or b in (c, d):
            continue
        for start, near, far, end in ((a, b, c, d), (a, b, d, c), (b, a, c, d), (b, a, d, c)):
            if PEERS[near] >> far & 1 and (victims := places & PEERS[start] & PEERS[end]):
                found.append(_Turbot((first, second), start, near, far, end, victims))
    return tuple(found)


def _turbots(position: Position) -> Iterator[tuple[int, _Turbot]]:
    for digit in eliminable_places(position):
        for turbot in _turbots_among(position.places[digit]):
            yield digit, turbot


def skyscraper(position: Position, context: SudokuContext) -> Iterator[Step]:
    for digit, turbot in _turbots(position):
        if turbot.is_skyscraper():
            yield turbot.step(digit, "Skyscraper", "0400")


def two_string_kite(position: Position, context: SudokuContext) -> Iterator[Step]:
    kites = (
        turbot._replace(victims=tip).step(digit, "2-String Kite", "0401")
        for digit, turbot in _turbots(position)
        if (tip := turbot.kite_tip())
    )
    # Dual kites are tied to the same two cells of a box.
    return _with_duals(kites, context, "0404", lambda kite: frozenset(kite.cells[1:3]))


def turbot_fish(position: Position, context: SudokuContext) -> Iterator[Step]:
    seen = set()
    for digit, turbot in _turbots(position):
        # A pair may be conjugate in both a line and a box.
        cells = turbot.start, turbot.near, turbot.far, turbot.end
        if (key := (digit, min(cells, cells[::-1]))) not in seen:
            seen.add(key)
            yield turbot.step(digit, "Turbot Fish", "0403")


def empty_rectangle(position: Position, context: SudokuContext) -> Iterator[Step]:
    fewest = 2 if context.options.empty_rectangle_two_candidates else 3
    steps = (
        step
        for digit, eliminable in eliminable_places(position).items()
        for step in _empty_rectangles(digit, position.places[digit], eliminable, fewest)
    )
    return _with_duals(steps, context, "0405", lambda step: (step.digits, step.houses[0]))


def _empty_rectangles(digit: int, places: int, eliminable: int, fewest: int) -> Iterator[Step]:
    """Boxes whose places lie in one row and one column, one of them in line with a conjugate pair.

    The victim is where the box's other line meets the line through the pair's other end.
    """
    for line, one, other in conjugate_pairs(places):
        kind = line // 9
        if kind == BOX:
            return
        across = COLUMN if kind == ROW else ROW
        for near, far in ((one, other), (other, one)):
            far_line = GRID.houses_of[far][across]
            near_line = GRID.houses_of[near][across]
            if far_line // 3 == near_line // 3:
                continue
            for victim in members(eliminable & HOUSES[near_line] & ~(1 << near)):
                victim_line = GRID.houses_of[victim][kind]
                if victim_line // 3 == line // 3:
                    continue
                (centre,) = members(HOUSES[victim_line] & HOUSES[far_line])
                box = GRID.houses_of[centre][BOX]
                inside = places & HOUSES[box]
                arm, rest = inside & HOUSES[far_line], inside & ~HOUSES[far_line]
                if (
                    inside.bit_count() >= fewest
                    and rest
                    and arm & ~(1 << centre)
                    and not rest & ~HOUSES[victim_line]
                ):
                    houses = box, line, far_line, victim_line
                    yield _empty_rectangle_step(digit, houses, near, far, arm, rest, victim)


def _empty_rectangle_step(
    digit: int, houses: tuple[int, ...], near: int, far: int, arm: int, rest: int, victim: int
) -> Step:
    box, line, far_line, victim_line = map(house_text, houses)
    eliminations = ((victim, digit),)
    return Step(
        technique="Empty Rectangle",
        text=f"The {digit} of {box} lies in {far_line} or {victim_line}, and that of {line} in "
        f"{cell_text(near)} or {cell_text(far)}. Either {cell_text(near)} is {digit}, or "
        f"{cell_text(far)} is and the box has its {digit} in {victim_line}. "
        f"{conclusion(eliminations)}",
        eliminations=eliminations,
        code="0402",
        digits=(digit,),
        cells=(near, far, *members(arm | rest)),
        houses=houses[:2],
        cover=houses[2:],
        marks=(
            Mark("pattern", ((near, digit), (far, digit))),
            Mark("group", digit_in(arm | rest, digit)),
        ),
        links=(
            Link(((near, digit),), ((far, digit),), True),
            Link(((far, digit),), digit_in(arm, digit), False),
            Link(digit_in(arm, digit), digit_in(rest, digit), True),
        ),
    )


def _with_duals(
    steps: Iterable[Step], context: SudokuContext, code: str, hub: Callable[[Step], Hashable]
) -> Iterator[Step]:
    """The steps, preceded if the options ask for duals by each pair with one `hub`, merged."""
    if context.options.duals_and_siamese:
        steps = list(steps)
        for one, other in combinations(steps, 2):
            if hub(one) == hub(other) and one.eliminations != other.eliminations:
                yield Step(
                    technique=f"Dual {one.technique}",
                    text=f"{one.text} Likewise: {other.text}",
                    eliminations=tuple(sorted({*one.eliminations, *other.eliminations})),
                    code=code,
                    digits=tuple(sorted({*one.digits, *other.digits})),
                    cells=tuple(dict.fromkeys(one.cells + other.cells)),
                    houses=tuple(dict.fromkeys(one.houses + other.houses)),
                    cover=tuple(dict.fromkeys(one.cover + other.cover)),
                    marks=tuple(dict.fromkeys(one.marks + other.marks)),
                    links=tuple(dict.fromkeys(one.links + other.links)),
                )
    yield from steps
