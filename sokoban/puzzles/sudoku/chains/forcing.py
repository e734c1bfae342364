"""Forcing chains and nets: a premise that refutes itself, or cases that all agree."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from sokoban.puzzles.common.grid import listed
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Step
from sokoban.puzzles.sudoku.chains.consequences import Consequences
from sokoban.puzzles.sudoku.chains.options import full_graph, proofs_per_result
from sokoban.puzzles.sudoku.chains.proof_text import ProofText, branch_by_branch
from sokoban.puzzles.sudoku.options import SudokuContext

# A placement helps more than an elimination, so its proof may be this many times as long.
_WORTH_OF_PLACEMENT = 3


def forcing_chain(position: Position, context: SudokuContext) -> Iterator[Step]:
    return _forcing(position, context, 0)


def forcing_net(position: Position, context: SudokuContext) -> Iterator[Step]:
    return _forcing(position, context, context.options.net_depth)


def describe_case(
    proof: ProofText, consequences: Consequences, premise: int, goals: Sequence[int], stop: bool
) -> str:
    inferences = consequences.proof(premise, list(goals), stop)
    return proof.follow(premise, branch_by_branch(inferences, goals))


def _forcing(position: Position, context: SudokuContext, look_ahead: int) -> Iterator[Step]:
    graph = full_graph(position, context)
    consequences = Consequences(graph, look_ahead)
    found = consequences.conclusions(context.check)
    if look_ahead:
        # Proofs without a branch are chains, and count as nets only if there is nothing else.
        found = [conclusion for conclusion in found if conclusion[0] & 1] or found
    found.sort(key=lambda row: row[0] if row[1] & 1 else row[0] * _WORTH_OF_PLACEMENT)
    each = proofs_per_result(context.options.chain_one_per_elimination, context)
    reported: Counter[tuple[int, bool]] = Counter()
    for _, literal, premises, unit in found:
        verity = len(premises) > 1
        reported[literal, verity] += 1
        if reported[literal, verity] > each:
            continue
        context.check()
        proof = ProofText(position, graph)
        if verity:
            text = _verity(proof, consequences, literal, premises, unit)
        else:
            text = _contradiction(proof, consequences, literal)
        candidate = graph.candidate(literal >> 1)
        shape = "Net" if look_ahead else "Chain"
        yield proof.step(
            technique=f"Forcing {shape} {'Verity' if verity else 'Contradiction'}",
            code=str(1301 + verity + 2 * bool(look_ahead)),
            text=text,
            eliminations=() if literal & 1 else (candidate,),
            placements=(candidate,) if literal & 1 else (),
            digits=(candidate[1],),
        )


def _contradiction(proof: ProofText, consequences: Consequences, literal: int) -> str:
    goals, unit = consequences.contradiction(literal ^ 1)
    if unit < 0:
        contradiction = (
            f"It cannot be both that {proof.claim(goals[0])} and that {proof.claim(goals[1])}"
        )
    else:
        name, digit = proof.place_of(unit)
        contradiction = f"That leaves {name} no {f'place for {digit}' if digit else 'candidate'}"
    case = describe_case(proof, consequences, literal ^ 1, goals, True)
    return f"{case} {contradiction}, so {proof.claim(literal)}."


def _verity(
    proof: ProofText, consequences: Consequences, literal: int, premises: tuple[int, ...], unit: int
) -> str:
    options = proof.candidates(premise >> 1 for premise in premises)
    if unit < 0:
        opening = f"Either {proof.claim(premises[0])} or it is not."
    else:
        name, digit = proof.place_of(unit)
        places = listed((proof.grid.cell_name(cell) for cell, _ in options), "or")
        digits = listed((digit for _, digit in options), "or")
        opening = f"The {digit} of {name} is in {places}." if digit else f"{name} is {digits}."
    cases = [describe_case(proof, consequences, premise, [literal], True) for premise in premises]
    return f"{opening} {' '.join(cases)} In every case {proof.claim(literal)}."
