"""Steps that hold only because the puzzle has one solution."""

from __future__ import annotations

from collections.abc import Iterator

from sokoban.puzzles.common.grid import listed
from sokoban.puzzles.common.masks import digits_of, lowest, mask_of, members
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Link, Mark, Step
from sokoban.puzzles.sudoku.options import SudokuContext
from sokoban.puzzles.sudoku.patterns.board import (
    GRID,
    HOUSES,
    PEERS,
    bivalue_cells,
    digit_in,
    digits_in,
)
from sokoban.puzzles.sudoku.patterns.rectangles import (
    Rectangle,
    avoidable_rectangles,
    open_rectangles,
)
from sokoban.puzzles.sudoku.patterns.words import (
    cell_text,
    cells_text,
    conclusion,
    house_text,
    houses_text,
)


def type_1(position: Position, context: SudokuContext) -> Iterator[Step]:
    for rectangle in open_rectangles(position, context):
        if len(rectangle.roof) == 1:
            (cell,) = rectangle.roof
            reason = f"Only {cell_text(cell)} can hold anything else."
            eliminations = digits_in(position, 1 << cell, rectangle.pair)
            yield rectangle.step(position, "Uniqueness Test 1", "0600", reason, eliminations)


def type_2(position: Position, context: SudokuContext) -> Iterator[Step]:
    for rectangle in open_rectangles(position, context):
        if rectangle.extras.bit_count() == 1 and rectangle.shared_houses():
            yield from _single_extra_digit(position, rectangle, "Uniqueness Test 2", "0601")


def type_5(position: Position, context: SudokuContext) -> Iterator[Step]:
    for rectangle in open_rectangles(position, context):
        one_extra = rectangle.extras.bit_count() == 1
        if one_extra and len(rectangle.roof) > 1 and not rectangle.shared_houses():
            yield from _single_extra_digit(position, rectangle, "Uniqueness Test 5", "0604")


def _single_extra_digit(
    position: Position, rectangle: Rectangle, name: str, code: str
) -> Iterator[Step]:
    """The roof has only one extra digit between its cells, so one of them holds that digit."""
    digit = rectangle.extras.bit_length()
    holders = mask_of(rectangle.roof) & position.places[digit]
    if victims := position.places[digit] & GRID.seen_by_all(holders):
        reason = f"The only way out is {digit} in {cells_text(holders, 'or')}."
        eliminations, helpers = digit_in(victims, digit), digit_in(holders, digit)
        yield rectangle.step(position, name, code, reason, eliminations, helpers=helpers)


def type_3(position: Position, context: SudokuContext) -> Iterator[Step]:
    """The roof acts as one cell with its extra digits, in a naked subset."""
    for rectangle in open_rectangles(position, context):
        seen = set()
        for house in rectangle.shared_houses():
            roof = mask_of(rectangle.roof)
            others = members(HOUSES[house] & position.unsolved & ~roof)
            for cells, digits in _subsets(position.candidates, others, rectangle.extras):
                if cells in seen:
                    continue
                seen.add(cells)
                houses = [h for h in rectangle.shared_houses() if not cells & ~HOUSES[h]]
                around = (HOUSES[houses[0]] | HOUSES[houses[-1]]) & ~roof & ~cells
                if eliminations := digits_in(position, around, digits):
                    yield rectangle.step(
                        position,
                        "Uniqueness Test 3",
                        "0602",
                        f"Thus {cells_text(roof, 'or')} is "
                        f"{listed(digits_of(rectangle.extras), 'or')}, and with "
                        f"{cells_text(cells)} it uses up {listed(digits_of(digits))} in "
                        f"{houses_text(mask_of(houses))}.",
                        eliminations,
                        houses=tuple(houses),
                        helpers=digits_in(position, roof, rectangle.extras)
                        + digits_in(position, cells, digits),
                    )


def _subsets(candidates: list[int], cells: list[int], extras: int) -> list[tuple[int, int]]:
    """Sets of cells that, with `extras`, have one digit more than cells. Smallest first."""
    sets = [(0, extras)]
    for cell in cells:
        # A set of all the cells would leave none to eliminate from.
        sets += [
            (chosen | 1 << cell, joined)
            for chosen, digits in sets
            if (joined := digits | candidates[cell]).bit_count() <= len(cells)
        ]
    locked = [each for each in sets[1:] if each[1].bit_count() == each[0].bit_count() + 1]
    return sorted(locked, key=lambda each: each[0].bit_count())


def _confined(position: Position, digit: int, houses: tuple[int, ...], corners: int) -> bool:
    """Whether each of the houses has places for the digit, all of them corners."""
    places = position.places[digit]
    return all(places & HOUSES[house] and not places & HOUSES[house] & ~corners for house in houses)


def _strong_links(position: Position, digit: int, houses: tuple[int, ...]) -> tuple[Link, ...]:
    pairs = (digit_in(position.places[digit] & HOUSES[house], digit) for house in houses)
    return tuple(Link(pair[:1], pair[1:], True) for pair in pairs if len(pair) == 2)


def _both_orders(pair: int) -> tuple[tuple[int, int], tuple[int, int]]:
    a, b = digits_of(pair)
    return (a, b), (b, a)


def type_4(position: Position, context: SudokuContext) -> Iterator[Step]:
    for rectangle in open_rectangles(position, context):
        if not (shared := rectangle.shared_houses()):
            continue
        roof = mask_of(rectangle.roof)
        for kept, lost in _both_orders(rectangle.pair):
            houses = tuple(house for house in shared if _confined(position, kept, (house,), roof))
            if houses and (victims := roof & position.places[lost]):
                yield rectangle.step(
                    position,
                    "Uniqueness Test 4",
                    "0603",
                    f"The {kept} of {house_text(houses[0])} is in {cells_text(roof, 'or')}, and "
                    f"{lost} in the other would complete that pattern.",
                    digit_in(victims, lost),
                    houses=houses[:1],
                    links=_strong_links(position, kept, houses[:1]),
                )


def type_6(position: Position, context: SudokuContext) -> Iterator[Step]:
    for rectangle in open_rectangles(position, context):
        if len(rectangle.roof) != 2 or rectangle.shared_houses():
            continue
        roof = mask_of(rectangle.roof)
        rows, columns, _ = zip(*(GRID.houses_of[cell] for cell in rectangle.roof), strict=True)
        for digit in digits_of(rectangle.pair):
            victims = roof & position.places[digit]
            for lines in (rows, columns):
                if victims and _confined(position, digit, lines, rectangle.corners):
                    yield rectangle.step(
                        position,
                        "Uniqueness Test 6",
                        "0605",
                        f"In {houses_text(mask_of(lines))}, {digit} fits only the corners. Putting "
                        f"{digit} in {cells_text(roof, 'or')} would put one in the other too, "
                        "and complete that pattern.",
                        digit_in(victims, digit),
                        houses=lines,
                        links=_strong_links(position, digit, lines),
                    )
                    break


def hidden_rectangle(position: Position, context: SudokuContext) -> Iterator[Step]:
    for rectangle in open_rectangles(position, context):
        corners = members(rectangle.corners)
        for cell, opposite in zip(corners, reversed(corners), strict=True):
            if opposite in rectangle.roof:
                continue
            lines = GRID.houses_of[cell][:2]
            outside = (HOUSES[lines[0]] | HOUSES[lines[1]]) & ~rectangle.corners
            for kept, lost in _both_orders(rectangle.pair):
                if position.places[kept] & outside or not position.places[lost] >> cell & 1:
                    continue
                if _confined(position, kept, lines, rectangle.corners):
                    yield rectangle.step(
                        position,
                        "Hidden Rectangle",
                        "0606",
                        f"In {houses_text(mask_of(lines))}, {kept} fits only the corners. If "
                        f"{cell_text(cell)} were {lost}, {kept} would be in both corners beside "
                        f"it, and {lost} in {cell_text(opposite)}.",
                        ((cell, lost),),
                        houses=lines,
                        links=_strong_links(position, kept, lines),
                    )


def avoidable_1(position: Position, context: SudokuContext) -> Iterator[Step]:
    for rectangle in avoidable_rectangles(position):
        if len(rectangle.roof) == 1:
            (cell,) = rectangle.roof
            reason = f"All but {cell_text(cell)} already do."
            eliminations = digits_in(position, 1 << cell, rectangle.pair)
            yield rectangle.step(
                position, "Avoidable Rectangle Type 1", "0607", reason, eliminations
            )


def avoidable_2(position: Position, context: SudokuContext) -> Iterator[Step]:
    for rectangle in avoidable_rectangles(position):
        if len(rectangle.roof) == 2 and rectangle.extras.bit_count() == 1:
            yield from _single_extra_digit(
                position, rectangle, "Avoidable Rectangle Type 2", "0608"
            )


def bug_plus_1(position: Position, context: SudokuContext) -> Iterator[Step]:
    """Without one candidate, every cell would have two, and each digit two places in a house."""
    odd = position.unsolved & ~bivalue_cells(position)
    if odd.bit_count() != 1 or position.candidates[cell := lowest(odd)].bit_count() != 3:
        return
    for digit in digits_of(position.candidates[cell]):
        grave = position.places.copy()
        grave[digit] ^= odd
        if all((places & house).bit_count() in (0, 2) for places in grave for house in HOUSES):
            eliminations = digits_in(position, odd, ~(1 << digit - 1))
            yield Step(
                technique="Bivalue Universal Grave + 1",
                text=f"Without the {digit} in {cell_text(cell)}, every empty cell would have two "
                "candidates, and every candidate two places in each of its houses. The solutions "
                f"of such a grid come in pairs, and this puzzle has one. "
                f"{conclusion(eliminations)}",
                eliminations=eliminations,
                code="0610",
                digits=(digit,),
                cells=(cell,),
                houses=GRID.houses_of[cell],
                marks=(
                    Mark("on", ((cell, digit),)),
                    Mark("pattern", digit_in(position.places[digit] & PEERS[cell], digit)),
                ),
            )
