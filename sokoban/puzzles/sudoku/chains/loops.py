"""X-Chains, XY-Chains, Nice Loops and Alternating Inference Chains."""

from __future__ import annotations

from collections.abc import Iterator

from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Step, removals
from sokoban.puzzles.sudoku.chains.alternating import (
    CLOSED,
    OPEN,
    START_FALSE,
    START_TRUE,
    AlternatingSearch,
)
from sokoban.puzzles.sudoku.chains.link_graph import CELLS, GROUPS, HOUSES, SET_LINKS, LinkGraph
from sokoban.puzzles.sudoku.chains.options import build_graph, longest_chain, proofs_per_result
from sokoban.puzzles.sudoku.chains.proof_store import ProofStore
from sokoban.puzzles.sudoku.chains.proof_text import ProofText, digits_in
from sokoban.puzzles.sudoku.options import SudokuContext

# The name of each kind of step, its code, and its code when grouped.
_KINDS = {
    CLOSED: ("Continuous Nice Loop", "0706", "0709"),
    START_TRUE: ("Discontinuous Nice Loop", "0707", "0710"),
    START_FALSE: ("Discontinuous Nice Loop", "0707", "0710"),
    OPEN: ("AIC", "0708", "0711"),
}


def x_chain(position: Position, context: SudokuContext) -> Iterator[Step]:
    return _digit_chains(position, context, HOUSES, 3, "X-Chain", "0701")


def xy_chain(position: Position, context: SudokuContext) -> Iterator[Step]:
    return _digit_chains(position, context, CELLS, 5, "XY-Chain", "0702")


def nice_loop(position: Position, context: SudokuContext) -> Iterator[Step]:
    return _loops(position, context, [CELLS | HOUSES])


def grouped_nice_loop(position: Position, context: SudokuContext) -> Iterator[Step]:
    parts = [CELLS | HOUSES | GROUPS]
    if context.options.als_in_chains:
        # Search both graphs: shorter chains through sets would hide those that need only groups.
        parts.append(parts[0] | SET_LINKS)
    return _loops(position, context, parts)


def _store(graph: LinkGraph, context: SudokuContext) -> ProofStore:
    return ProofStore(graph, proofs_per_result(context.options.chain_one_per_elimination, context))


def _digit_chains(
    position: Position, context: SudokuContext, parts: int, shortest: int, name: str, code: str
) -> Iterator[Step]:
    graph = build_graph(position, context, parts)
    store = _store(graph, context)
    search = AlternatingSearch(graph, store, False, context.check)
    search.digit_chains(shortest, longest_chain(context))
    for kind, numbers, (nodes, reasons) in store.ranked():
        proof = ProofText(position, graph)
        victims = proof.candidates(numbers)
        text = f"{_reasoning(proof, kind, nodes, reasons)} {removals(proof.grid, victims)}."
        yield proof.step(
            technique=name, code=code, text=text, eliminations=victims, digits=digits_in(victims)
        )


def _loops(position: Position, context: SudokuContext, variants: list[int]) -> Iterator[Step]:
    grouped = bool(variants[0] & GROUPS)
    filtered = context.options.chain_one_per_elimination
    graphs = [build_graph(position, context, parts) for parts in variants]
    # Nodes keep their numbers when a graph gains parts, so the last graph has every chain's nodes.
    shared = _store(graphs[-1], context)
    stores = [
        shared if filtered or graph is graphs[-1] else _store(graph, context) for graph in graphs
    ]
    thorough = context.listing and not filtered
    for graph, store in zip(graphs, stores, strict=True):
        AlternatingSearch(graph, store, grouped, context.check).loops(thorough)
    reported = set()
    for store in dict.fromkeys(stores):
        for kind, numbers, (nodes, reasons) in store.ranked():
            context.check()
            if (identity := (kind, tuple(numbers), frozenset(nodes))) not in reported:
                reported.add(identity)
                proof = ProofText(position, graphs[-1])
                yield _loop_step(proof, grouped, kind, numbers, nodes, reasons)


def _loop_step(
    proof: ProofText,
    grouped: bool,
    kind: int,
    numbers: list[int],
    nodes: list[int],
    reasons: list[int],
) -> Step:
    victims = proof.candidates(numbers)
    digits = digits_in(victims)
    text = f"{_reasoning(proof, kind, nodes, reasons)} {removals(proof.grid, victims)}."
    name, code, grouped_code = _KINDS[kind]
    if kind == CLOSED:
        variant = grouped + bool(proof.sets)
    else:
        second = kind == START_FALSE or (kind == OPEN and len(digits) > 1)
        variant = 1 + second + 2 * bool(proof.sets)
    return proof.step(
        technique=f"Grouped {name}" if grouped else name,
        code=grouped_code if grouped else code,
        variant=variant,
        text=text,
        eliminations=victims,
        digits=digits,
    )


def _reasoning(proof: ProofText, kind: int, nodes: list[int], reasons: list[int]) -> str:
    """The reasoning, up to where the eliminations are named."""
    chain = proof.chain(nodes, reasons)
    start, end = proof.claim(2 * nodes[0] + 1), proof.claim(2 * nodes[-1] + 1)
    if kind == OPEN and start != end:
        return f"{chain} So either {start}, or {end}. Either way"
    if kind in (OPEN, START_TRUE):
        return f"{chain} That contradicts itself, so {start}, and"
    if kind == START_FALSE:
        return f"{chain} That contradicts itself, so"
    sets = ", and each set holds all its digits that the loop does not use" if proof.sets else ""
    return f"{chain} The loop closes, so exactly one end of every link is true{sets}. Therefore"
