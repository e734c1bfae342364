"""Death Blossom: whichever digit a stem cell takes, an almost locked set, its petal, loses it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import NamedTuple

from sokoban.puzzles.common.grid import listed
from sokoban.puzzles.common.masks import mask_of, members
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Step
from sokoban.puzzles.sudoku.chains.almost_locked import introduce, letter, set_step
from sokoban.puzzles.sudoku.chains.link_graph import SETS, LinkGraph
from sokoban.puzzles.sudoku.chains.options import build_graph, proofs_per_result
from sokoban.puzzles.sudoku.chains.proof_text import ProofText, digits_in
from sokoban.puzzles.sudoku.options import SudokuContext

_Partial = dict[tuple[int, int], list[tuple[int, tuple[int, ...]]]]
"""From victims and barred cells to the size and the sets of each unfinished blossom."""


class _Petal(NamedTuple):
    number: int
    cells: int
    victims: int
    """The candidates that are false once the set has lost the stem's digit."""


class _Blossom(NamedTuple):
    size: int
    stem: int
    sets: tuple[int, ...]


def death_blossom(position: Position, context: SudokuContext) -> Iterator[Step]:
    graph = build_graph(position, context, SETS)
    petals = _petals(graph)
    each = proofs_per_result(context.options.als_one_per_elimination, context)
    found: dict[int, list[_Blossom]] = defaultdict(list)
    for stem in members(position.unsolved):
        choices = [petals[candidate] for candidate in graph.unit(stem)]
        if len(choices) > 1:
            for victims, size, sets in _blossoms(choices, each, context):
                found[victims].append(_Blossom(size, stem, sets))
    steps = [(victims, one) for victims, many in found.items() for one in sorted(many)[:each]]
    for victims, blossom in sorted(steps, key=lambda step: (-step[0].bit_count(), step[1])):
        context.check()
        yield _step(ProofText(position, graph), blossom, members(victims))


def _petals(graph: LinkGraph) -> list[list[_Petal]]:
    """For each candidate, the sets that it takes its digit from, smallest first."""
    digits = [graph.candidate(number)[1] for number in range(graph.count)]
    petals: list[list[_Petal]] = [[] for _ in digits]
    for number in range(graph.sets):
        _, cells, parts = graph.almost_locked(number)
        seen = [
            [c for c in graph.seen(node) if digits[c] == digit] for digit, node in parts.items()
        ]
        masks = [mask_of(candidates) for candidates in seen]
        for stems, own in zip(seen, masks, strict=True):
            if victims := sum(masks) - own:
                for stem in stems:
                    petals[stem].append(_Petal(number, mask_of(cells), victims))
    return petals


def _blossoms(
    choices: list[list[_Petal]], each: int, context: SudokuContext
) -> Iterator[tuple[int, int, tuple[int, ...]]]:
    """The victims, size and sets of the smallest ways to pick one petal for each digit."""
    possible = -1
    for petals in choices:
        possible &= reduce(or_, (petal.victims for petal in petals), 0)
    # Partial blossoms with the same victims and barred cells can be finished in the same ways, so
    # only the smallest few are kept.
    partial: _Partial = {(possible, 0): [(0, ())]}
    barring = 0 if context.options.als_overlap else -1
    for petals in choices:
        useful = [petal for petal in petals if petal.victims & possible]
        grown: _Partial = defaultdict(list)
        for (victims, barred), ways in partial.items():
            context.check()
            for number, cells, hit in useful:
                if victims & hit and not barred & cells:
                    grown[victims & hit, barred | cells & barring] += [
                        (size + cells.bit_count(), (*sets, number)) for size, sets in ways
                    ]
        partial = {key: sorted(ways)[:each] for key, ways in grown.items()}
    for (victims, _), ways in partial.items():
        for size, sets in ways:
            yield victims, size, sets


def _step(proof: ProofText, blossom: _Blossom, victims: list[int]) -> Step:
    graph = proof.graph
    sets = list(dict.fromkeys(blossom.sets))
    opening = introduce(proof, sets)
    digits = digits_in(proof.candidates(victims))
    cases = []
    for candidate, number in zip(graph.unit(blossom.stem), blossom.sets, strict=True):
        digit = graph.candidate(candidate)[1]
        parts = graph.almost_locked(number)[2]
        proof.mark(2 * candidate + 1)
        proof.mark(2 * parts[digit], [2 * candidate + 1])
        for held in digits:
            proof.mark(2 * parts[held] + 1, [2 * parts[digit]])
        cases.append(f"{digit} from {letter(sets.index(number))}")
    argument = (
        f"{opening} Whatever {proof.grid.cell_name(blossom.stem)} is, it takes a digit from one of "
        f"them: {listed(cases, 'or')}. That set then holds {listed(digits)}, which no cell can be "
        "that sees all the digit's places in these sets."
    )
    return set_step(proof, "Death Blossom", "0904", 0, argument, victims)
