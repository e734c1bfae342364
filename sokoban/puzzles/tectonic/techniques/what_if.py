"""Steps that assume an option: to refute it, or to see what both sides of a choice agree on."""

from __future__ import annotations

from collections.abc import Iterator

from sokoban.puzzles.common.grid import Grid, listed
from sokoban.puzzles.common.masks import digits_of, members
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Candidate, Link, Mark, Step, removals
from sokoban.puzzles.tectonic.options import TectonicSearch
from sokoban.puzzles.tectonic.techniques.chains import either_or
from sokoban.puzzles.tectonic.techniques.trial import Move, Reach, Trial

_NAMES = {"digit": "Single-Digit What-If", "singles": "What-If", "groups": "Deep What-If"}
_SHORT_TRIAL = 12
_UNLIMITED = 1 << 30


def refutations(position: Position, search: TectonicSearch, *, reach: Reach) -> Iterator[Step]:
    """Those found within a few moves come first, and the shortest proofs first among them."""
    untried = [
        (cell, digit)
        for cell in members(position.unsolved)
        for digit in digits_of(position.candidates[cell])
    ]
    for limit in (_SHORT_TRIAL, _UNLIMITED):
        steps, unfinished = [], []
        for option in untried:
            search.check()
            trial = Trial(position, option, reach, limit)
            if trial.refuted:
                steps.append(_refutation(position.grid, _NAMES[reach], option, trial))
            elif len(trial.moves) >= limit:
                unfinished.append(option)
        yield from sorted(steps, key=lambda step: len(step.text))
        untried = unfinished


def _refutation(grid: Grid, name: str, option: Candidate, trial: Trial) -> Step:
    proof = trial.proof(len(trial.moves) - 1)
    end = trial.moves[-1]
    return Step(
        technique=name,
        text=f"{_story(grid, trial, proof)}. So {removals(grid, [option])}.",
        eliminations=(option,),
        digits=(option[1],),
        cells=tuple(dict.fromkeys((option[0], *members(end.cells)))),
        houses=(end.block,) if end.about == "block" else (),
        marks=(Mark("on", _placed(trial, proof)[1:]),),
        links=_links(trial, proof),
    )


def both_ways(position: Position, search: TectonicSearch) -> Iterator[Step]:
    """Each step takes one consequence that a few singles reach on both sides."""
    shortest: dict[Candidate, Step] = {}
    for pair in either_or(position):
        search.check()
        trials = [Trial(position, option, "singles", _SHORT_TRIAL) for option in pair]
        if any(trial.refuted for trial in trials):
            continue  # A what-if says it better.
        for victim in sorted(trials[0].cause.keys() & trials[1].cause.keys()):
            step = _agreement(position.grid, pair, trials, victim)
            if victim not in shortest or len(step.text) < len(shortest[victim].text):
                shortest[victim] = step
    yield from sorted(shortest.values(), key=lambda step: len(step.text))


def _agreement(
    grid: Grid, pair: tuple[Candidate, Candidate], trials: list[Trial], victim: Candidate
) -> Step:
    (cell, digit), (other_cell, other_digit) = pair
    names = grid.cell_name(cell), grid.cell_name(other_cell)
    if cell == other_cell:
        choice = f"{names[0]} is {digit} or {other_digit}."
    else:
        block = grid.houses[grid.houses_of[cell][0]]
        choice = f"In {block.name}, {digit} is in {names[0]} or {names[1]}."
    ways = [(trial, trial.proof(trial.cause[victim])) for trial in trials]
    ending = f", which rules out {victim[1]} in {grid.cell_name(victim[0])}."
    stories = " ".join(_story(grid, *way) + ending for way in ways)
    return Step(
        technique="Both Ways",
        text=f"{choice} {stories} Either way, {removals(grid, [victim])}.",
        eliminations=(victim,),
        digits=(victim[1],),
        cells=tuple(dict.fromkeys((cell, other_cell))),
        marks=tuple(Mark("on", _placed(*way), group) for group, way in enumerate(ways)),
        links=(Link(pair[:1], pair[1:], strong=True), *_links(*ways[0]), *_links(*ways[1])),
    )


def _placed(trial: Trial, proof: list[int]) -> tuple[Candidate, ...]:
    return tuple(placed for index in proof if (placed := trial.moves[index].placed))


def _links(trial: Trial, proof: list[int]) -> tuple[Link, ...]:
    """From each placement to an option that it strikes on the way to a later move."""
    used = [option for index in proof for option in trial.grounds(index)]
    return tuple(
        Link((placed,), (option,), strong=False)
        for option in dict.fromkeys(used)
        if (placed := trial.moves[trial.cause[option]].placed) and placed[0] != option[0]
    )


def _story(grid: Grid, trial: Trial, proof: list[int]) -> str:
    used = {option for index in proof for option in trial.grounds(index)}
    first, *rest = (_clause(grid, trial.moves[index], used) for index in proof)
    return f"Suppose that {first}" + (f". Then {'; '.join(rest)}" if rest else "")


def _clause(grid: Grid, move: Move, used: set[Candidate]) -> str:
    """`used` are the struck options that the proof goes on to need."""
    cells, digits = grid.cell_names(members(move.cells)), listed(digits_of(move.digits))
    block = grid.houses[move.block].name
    if move.placed:
        reasons = {"cell": " (its last option)", "block": f" (the last place in {block})"}
        return f"{cells} is {digits}{reasons.get(move.about, '')}"
    if move.about == "cell":
        return f"{cells} has no option left"
    if move.about == "block" and not move.cells:
        return f"{block} has no place for {digits}"
    if move.about == "block":
        ground = f"{block} has {digits} only in {cells}"
    else:
        ground = f"{cells} must differ and have only {digits}"
    if not move.struck:
        return f"{ground}, which is too few"
    return f"{ground}, so {removals(grid, used.intersection(move.struck))}"
