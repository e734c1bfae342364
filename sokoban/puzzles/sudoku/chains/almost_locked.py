"""Steps made of almost locked sets: N cells of a house with N + 1 candidates between them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from string import ascii_uppercase

from sokoban.puzzles.common.grid import listed
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Step, removals
from sokoban.puzzles.sudoku.chains.link_graph import SETS, LinkGraph
from sokoban.puzzles.sudoku.chains.options import build_graph, proofs_per_result
from sokoban.puzzles.sudoku.chains.proof_store import ProofStore
from sokoban.puzzles.sudoku.chains.proof_text import ProofText, digits_in
from sokoban.puzzles.sudoku.chains.set_chains import DOUBLY, SetChains
from sokoban.puzzles.sudoku.options import SudokuContext


def als_xz(position: Position, context: SudokuContext) -> Iterator[Step]:
    graph, store, chains = _prepare(position, context)
    chains.pairs(context.listing and not context.options.als_one_per_elimination)
    for kind, victims, (sets, digits) in store.ranked():
        proof = ProofText(position, graph)
        name = "Almost Locked Set XZ-Rule"
        if kind == DOUBLY:
            yield set_step(proof, name, "0901", 2, _doubly_linked(proof, sets, digits), victims)
        else:
            yield set_step(proof, name, "0901", 1, _chain(proof, sets, digits, victims), victims)


def als_xy_wing(position: Position, context: SudokuContext) -> Iterator[Step]:
    return _chains(position, context, 3, 3, "Almost Locked Set XY-Wing", "0902")


def als_chain(position: Position, context: SudokuContext) -> Iterator[Step]:
    return _chains(position, context, 4, 1 << 20, "Almost Locked Set Chain", "0903")


def letter(index: int) -> str:
    lap, place = divmod(index, len(ascii_uppercase))
    return ascii_uppercase[place] + "'" * lap


def introduce(proof: ProofText, sets: Sequence[int]) -> str:
    """Mark the sets, and name them A, B, and so on."""
    named = [
        f"{letter(at)} ({proof.mark_set(number)}: {listed(proof.graph.almost_locked(number)[2])})"
        for at, number in enumerate(sets)
    ]
    if len(named) == 1:
        return f"The set {named[0]} holds all but one of its digits."
    return f"The sets {listed(named)} each hold all but one of their digits."


def set_step(
    proof: ProofText, name: str, code: str, variant: int, argument: str, numbers: list[int]
) -> Step:
    victims = proof.candidates(numbers)
    return proof.step(
        technique=name,
        code=code,
        variant=variant,
        text=f"{argument} Therefore {removals(proof.grid, victims)}.",
        eliminations=victims,
        digits=digits_in(victims),
        houses=tuple(dict.fromkeys(proof.graph.almost_locked(number)[0] for number in proof.sets)),
    )


def _prepare(position: Position, context: SudokuContext) -> tuple[LinkGraph, ProofStore, SetChains]:
    graph = build_graph(position, context, SETS)
    store = ProofStore(graph, proofs_per_result(context.options.als_one_per_elimination, context))
    return graph, store, SetChains(graph, store, context.options.als_overlap, context.check)


def _chains(
    position: Position, context: SudokuContext, shortest: int, longest: int, name: str, code: str
) -> Iterator[Step]:
    graph, store, chains = _prepare(position, context)
    chains.chains(shortest, longest)
    for _, victims, (sets, digits) in store.ranked():
        context.check()
        proof = ProofText(position, graph)
        yield set_step(proof, name, code, 0, _chain(proof, sets, digits, victims), victims)


def _chain(proof: ProofText, sets: list[int], commons: list[int], victims: list[int]) -> str:
    opening = introduce(proof, sets)
    parts = [proof.graph.almost_locked(number)[2] for number in sets]
    digits = digits_in(proof.candidates(victims))
    for digit in digits:
        proof.mark(2 * parts[0][digit])
    clauses = []
    lost = [2 * parts[0][digit] for digit in digits]
    for at, digit in enumerate(commons):
        held, barred = 2 * parts[at][digit] + 1, 2 * parts[at + 1][digit]
        proof.mark(held, lost)
        proof.mark(barred, [held])
        lost = [barred]
        clauses.append(f"{letter(at)} holds {digit}, which {letter(at + 1)} then lacks")
    for digit in digits:
        proof.mark(2 * parts[-1][digit] + 1, lost)
    last = letter(len(commons))
    return (
        f"{opening} If A lacks {listed(digits, 'or')}, then {', so '.join(clauses)}, so {last} "
        f"holds {listed(digits)}. So {'each of ' * (len(digits) > 1)}{listed(digits)} is in A or "
        f"{last}, and in no cell that sees all its places in both."
    )


def _doubly_linked(proof: ProofText, sets: list[int], commons: list[int]) -> str:
    opening = introduce(proof, sets)
    one, other = (proof.graph.almost_locked(number)[2] for number in sets)
    x, y = commons
    loop = [2 * one[y], 2 * one[x] + 1, 2 * other[x], 2 * other[y] + 1]
    for at, literal in enumerate(loop):
        proof.mark(literal, [loop[at - 1]])
    return (
        f"{opening} Neither {x} nor {y} can be in both, as their places see each other. So one "
        f"set holds {x}, the other holds {y}, and each holds all its other digits."
    )
