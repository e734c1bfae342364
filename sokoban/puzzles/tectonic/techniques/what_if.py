"""Steps that assume an option: to refute it, or to see what both sides of a choice agree on."""

from __future__ import annotations

from collections.abc import Iterator

from sokoban.puzzles.common.grid import Grid, listed
from sokoban.puzzles.common.masks import digits_of, members
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Candidate, Link, Mark, Step, removals
from sokoban.puzzles.tectonic.options import TectonicContext
from sokoban.puzzles.tectonic.techniques.chains import either_or
from sokoban.puzzles.tectonic.techniques.implications import Implication, ImplicationTrace, Reach

_NAMES = {"digit": "Single-Digit What-If", "singles": "What-If", "groups": "Deep What-If"}
# The implications followed in a first pass. Fewer make it quicker, but it finds fewer steps.
_SHORT_TRACE = 12
_UNLIMITED = 1 << 30


def refutations(position: Position, context: TectonicContext, *, reach: Reach) -> Iterator[Step]:
    """Options that lead to a contradiction: quick ones first, and then by length of proof."""
    untried = [
        (cell, digit)
        for cell in members(position.unsolved)
        for digit in digits_of(position.candidates[cell])
    ]
    for limit in (_SHORT_TRACE, _UNLIMITED):
        steps, unfinished = [], []
        for option in untried:
            context.check()
            trace = ImplicationTrace(position, option, reach, limit)
            if trace.refuted:
                steps.append(_refutation(position.grid, _NAMES[reach], option, trace))
            elif len(trace.implications) >= limit:
                unfinished.append(option)
        yield from sorted(steps, key=lambda step: len(step.text))
        untried = unfinished


def _refutation(grid: Grid, name: str, option: Candidate, trace: ImplicationTrace) -> Step:
    proof = trace.proof(len(trace.implications) - 1)
    end = trace.implications[-1]
    return Step(
        technique=name,
        text=f"{_proof_text(grid, trace, proof)}. So {removals(grid, [option])}.",
        eliminations=(option,),
        digits=(option[1],),
        cells=tuple(dict.fromkeys((option[0], *members(end.cells)))),
        houses=(end.block,) if end.about == "block" else (),
        marks=(Mark("on", _placed(trace, proof)[1:]),),
        links=_links(trace, proof),
    )


def both_ways(position: Position, context: TectonicContext) -> Iterator[Step]:
    """Each step takes one consequence that a few singles reach on both sides."""
    shortest: dict[Candidate, Step] = {}
    for pair in either_or(position):
        context.check()
        traces = [ImplicationTrace(position, option, "singles", _SHORT_TRACE) for option in pair]
        if any(trace.refuted for trace in traces):
            continue  # A What-If refutes that side more simply.
        for victim in sorted(traces[0].cause.keys() & traces[1].cause.keys()):
            step = _agreement(position.grid, pair, traces, victim)
            if victim not in shortest or len(step.text) < len(shortest[victim].text):
                shortest[victim] = step
    yield from sorted(shortest.values(), key=lambda step: len(step.text))


def _agreement(
    grid: Grid, pair: tuple[Candidate, Candidate], traces: list[ImplicationTrace], victim: Candidate
) -> Step:
    (cell, digit), (other_cell, other_digit) = pair
    names = grid.cell_name(cell), grid.cell_name(other_cell)
    if cell == other_cell:
        choice = f"{names[0]} is {digit} or {other_digit}."
    else:
        block = grid.houses[grid.houses_of[cell][0]]
        choice = f"In {block.name}, {digit} is in {names[0]} or {names[1]}."
    ways = [(trace, trace.proof(trace.cause[victim])) for trace in traces]
    ending = f", which rules out {victim[1]} in {grid.cell_name(victim[0])}."
    cases = " ".join(_proof_text(grid, *way) + ending for way in ways)
    return Step(
        technique="Both Ways",
        text=f"{choice} {cases} Either way, {removals(grid, [victim])}.",
        eliminations=(victim,),
        digits=(victim[1],),
        cells=tuple(dict.fromkeys((cell, other_cell))),
        marks=tuple(Mark("on", _placed(*way), group) for group, way in enumerate(ways)),
        links=(Link(pair[:1], pair[1:], strong=True), *_links(*ways[0]), *_links(*ways[1])),
    )


def _placed(trace: ImplicationTrace, proof: list[int]) -> tuple[Candidate, ...]:
    return tuple(placed for index in proof if (placed := trace.implications[index].placed))


def _links(trace: ImplicationTrace, proof: list[int]) -> tuple[Link, ...]:
    """From each placement to an option that it strikes on the way to a later implication."""
    used = [option for index in proof for option in trace.premises(index)]
    return tuple(
        Link((placed,), (option,), strong=False)
        for option in dict.fromkeys(used)
        if (placed := trace.implications[trace.cause[option]].placed) and placed[0] != option[0]
    )


def _proof_text(grid: Grid, trace: ImplicationTrace, proof: list[int]) -> str:
    used = {option for index in proof for option in trace.premises(index)}
    first, *rest = (_clause(grid, trace.implications[index], used) for index in proof)
    return f"Suppose that {first}" + (f". Then {'; '.join(rest)}" if rest else "")


def _clause(grid: Grid, implication: Implication, used: set[Candidate]) -> str:
    """`used` are the struck options that the proof goes on to need."""
    cells, digits = (
        grid.cell_names(members(implication.cells)),
        listed(digits_of(implication.digits)),
    )
    block = grid.houses[implication.block].name
    if implication.placed:
        reasons = {"cell": " (its last option)", "block": f" (the last place in {block})"}
        return f"{cells} is {digits}{reasons.get(implication.about, '')}"
    if implication.about == "cell":
        return f"{cells} has no option left"
    if implication.about == "block" and not implication.cells:
        return f"{block} has no place for {digits}"
    if implication.about == "block":
        reason = f"{block} has {digits} only in {cells}"
    else:
        reason = f"{cells} must differ and have only {digits}"
    if not implication.struck:
        return f"{reason}, which is too few"
    return f"{reason}, so {removals(grid, used.intersection(implication.struck))}"
