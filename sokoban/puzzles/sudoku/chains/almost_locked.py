"""Steps made of almost locked sets: N cells of a house with N + 1 candidates between them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from string import ascii_uppercase

from sokoban.puzzles.common.grid import listed
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Step, removals
from sokoban.puzzles.sudoku.chains.harvest import Harvest
from sokoban.puzzles.sudoku.chains.set_chains import DOUBLY, SetChains
from sokoban.puzzles.sudoku.chains.story import Story, digits_in, proofs_per_result, weave
from sokoban.puzzles.sudoku.chains.web import SETS, Web
from sokoban.puzzles.sudoku.options import SudokuSearch


def als_xz(position: Position, search: SudokuSearch) -> Iterator[Step]:
    web, harvest, chains = _prepare(position, search)
    chains.pairs(search.listing and not search.options.als_one_per_elimination)
    for kind, victims, (sets, digits) in harvest.ranked():
        story = Story(position, web)
        name = "Almost Locked Set XZ-Rule"
        if kind == DOUBLY:
            yield set_step(story, name, "0901", 2, _doubly_linked(story, sets, digits), victims)
        else:
            yield set_step(story, name, "0901", 1, _chain(story, sets, digits, victims), victims)


def als_xy_wing(position: Position, search: SudokuSearch) -> Iterator[Step]:
    return _chains(position, search, 3, 3, "Almost Locked Set XY-Wing", "0902")


def als_chain(position: Position, search: SudokuSearch) -> Iterator[Step]:
    return _chains(position, search, 4, 1 << 20, "Almost Locked Set Chain", "0903")


def letter(index: int) -> str:
    lap, place = divmod(index, len(ascii_uppercase))
    return ascii_uppercase[place] + "'" * lap


def introduce(story: Story, sets: Sequence[int]) -> str:
    """Mark the sets, and name them A, B, and so on."""
    named = [
        f"{letter(at)} ({story.show_set(number)}: {listed(story.web.almost_locked(number)[2])})"
        for at, number in enumerate(sets)
    ]
    if len(named) == 1:
        return f"The set {named[0]} holds all but one of its digits."
    return f"The sets {listed(named)} each hold all but one of their digits."


def set_step(
    story: Story, name: str, code: str, variant: int, argument: str, numbers: list[int]
) -> Step:
    victims = story.candidates(numbers)
    return story.step(
        technique=name,
        code=code,
        variant=variant,
        text=f"{argument} Therefore {removals(story.grid, victims)}.",
        eliminations=victims,
        digits=digits_in(victims),
        houses=tuple(dict.fromkeys(story.web.almost_locked(number)[0] for number in story.sets)),
    )


def _prepare(position: Position, search: SudokuSearch) -> tuple[Web, Harvest, SetChains]:
    web = weave(position, search, SETS)
    harvest = Harvest(web, proofs_per_result(search.options.als_one_per_elimination, search))
    return web, harvest, SetChains(web, harvest, search.options.als_overlap, search.check)


def _chains(
    position: Position, search: SudokuSearch, shortest: int, longest: int, name: str, code: str
) -> Iterator[Step]:
    web, harvest, chains = _prepare(position, search)
    chains.chains(shortest, longest)
    for _, victims, (sets, digits) in harvest.ranked():
        search.check()
        story = Story(position, web)
        yield set_step(story, name, code, 0, _chain(story, sets, digits, victims), victims)


def _chain(story: Story, sets: list[int], commons: list[int], victims: list[int]) -> str:
    opening = introduce(story, sets)
    parts = [story.web.almost_locked(number)[2] for number in sets]
    digits = digits_in(story.candidates(victims))
    for digit in digits:
        story.show(2 * parts[0][digit])
    clauses = []
    lost = [2 * parts[0][digit] for digit in digits]
    for at, digit in enumerate(commons):
        held, barred = 2 * parts[at][digit] + 1, 2 * parts[at + 1][digit]
        story.show(held, lost)
        story.show(barred, [held])
        lost = [barred]
        clauses.append(f"{letter(at)} holds {digit}, which {letter(at + 1)} then lacks")
    for digit in digits:
        story.show(2 * parts[-1][digit] + 1, lost)
    last = letter(len(commons))
    return (
        f"{opening} If A lacks {listed(digits, 'or')}, then {', so '.join(clauses)}, so {last} "
        f"holds {listed(digits)}. So {'each of ' * (len(digits) > 1)}{listed(digits)} is in A or "
        f"{last}, and in no cell that sees all its places in both."
    )


def _doubly_linked(story: Story, sets: list[int], commons: list[int]) -> str:
    opening = introduce(story, sets)
    one, other = (story.web.almost_locked(number)[2] for number in sets)
    x, y = commons
    loop = [2 * one[y], 2 * one[x] + 1, 2 * other[x], 2 * other[y] + 1]
    for at, literal in enumerate(loop):
        story.show(literal, [loop[at - 1]])
    return (
        f"{opening} Neither {x} nor {y} can be in both, as their places see each other. So one "
        f"set holds {x}, the other holds {y}, and each holds all its other digits."
    )
