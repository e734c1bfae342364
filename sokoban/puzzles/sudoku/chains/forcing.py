"""Forcing chains and nets: a premise that refutes itself, or cases that all agree."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from sokoban.puzzles.common.grid import listed
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Step
from sokoban.puzzles.sudoku.chains.consequences import Consequences
from sokoban.puzzles.sudoku.chains.story import Story, branch_by_branch, proofs_per_result, weave
from sokoban.puzzles.sudoku.chains.web import CELLS, GROUPS, HOUSES, SET_LINKS, Web
from sokoban.puzzles.sudoku.options import SudokuSearch

# A placement helps more than an elimination, so its proof may be this many times as long.
_WORTH_OF_PLACEMENT = 3


def forcing_chain(position: Position, search: SudokuSearch) -> Iterator[Step]:
    return _forcing(position, search, 0)


def forcing_net(position: Position, search: SudokuSearch) -> Iterator[Step]:
    return _forcing(position, search, search.options.net_depth)


def full_web(position: Position, search: SudokuSearch) -> Web:
    sets = SET_LINKS if search.options.als_in_chains else 0
    return weave(position, search, CELLS | HOUSES | GROUPS | sets)


def tell_case(
    story: Story, consequences: Consequences, premise: int, goals: Sequence[int], stop: bool
) -> str:
    proof = consequences.proof(premise, list(goals), stop)
    return story.follow(premise, branch_by_branch(proof, goals))


def _forcing(position: Position, search: SudokuSearch, look_ahead: int) -> Iterator[Step]:
    web = full_web(position, search)
    consequences = Consequences(web, look_ahead)
    found = consequences.conclusions(search.check)
    if look_ahead:
        # Proofs without a branch are chains, and count as nets only if there is nothing else.
        found = [conclusion for conclusion in found if conclusion[0] & 1] or found
    found.sort(key=lambda row: row[0] if row[1] & 1 else row[0] * _WORTH_OF_PLACEMENT)
    each = proofs_per_result(search.options.chain_one_per_elimination, search)
    told: Counter[tuple[int, bool]] = Counter()
    for _, literal, premises, unit in found:
        verity = len(premises) > 1
        told[literal, verity] += 1
        if told[literal, verity] > each:
            continue
        search.check()
        story = Story(position, web)
        if verity:
            text = _verity(story, consequences, literal, premises, unit)
        else:
            text = _contradiction(story, consequences, literal)
        candidate = web.candidate(literal >> 1)
        shape = "Net" if look_ahead else "Chain"
        yield story.step(
            technique=f"Forcing {shape} {'Verity' if verity else 'Contradiction'}",
            code=str(1301 + verity + 2 * bool(look_ahead)),
            text=text,
            eliminations=() if literal & 1 else (candidate,),
            placements=(candidate,) if literal & 1 else (),
            digits=(candidate[1],),
        )


def _contradiction(story: Story, consequences: Consequences, literal: int) -> str:
    goals, unit = consequences.contradiction(literal ^ 1)
    if unit < 0:
        absurd = f"It cannot be both that {story.claim(goals[0])} and that {story.claim(goals[1])}"
    else:
        name, digit = story.place_of(unit)
        absurd = f"That leaves {name} no {f'place for {digit}' if digit else 'candidate'}"
    case = tell_case(story, consequences, literal ^ 1, goals, True)
    return f"{case} {absurd}, so {story.claim(literal)}."


def _verity(
    story: Story, consequences: Consequences, literal: int, premises: tuple[int, ...], unit: int
) -> str:
    options = story.candidates(premise >> 1 for premise in premises)
    if unit < 0:
        opening = f"Either {story.claim(premises[0])} or it is not."
    else:
        name, digit = story.place_of(unit)
        places = listed((story.grid.cell_name(cell) for cell, _ in options), "or")
        digits = listed((digit for _, digit in options), "or")
        opening = f"The {digit} of {name} is in {places}." if digit else f"{name} is {digits}."
    cases = [tell_case(story, consequences, premise, [literal], True) for premise in premises]
    return f"{opening} {' '.join(cases)} In every case {story.claim(literal)}."
