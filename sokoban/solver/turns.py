"""The two ends take turns, each searching for the best position of the other's last turn.

A round begins by opening the board up from one end, since a roomy position is easy to aim at. Where
the two best positions differ, the square gets dearer for the end that has a box there and cheaper
for the other, so that they stop repeating one difference. These prices are the multipliers of the
alternating direction method. Each round starts afresh, in other configurations.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import count

from sokoban.solver.configurations import Configuration, Objective
from sokoban.solver.joining import Frontier, pursue_while_gaining
from sokoban.solver.relays import relay
from sokoban.solver.runner import MILLISECOND, Runner
from sokoban.solver.strategies import PLACING
from sokoban.solver.sublevels import Portfolio

_OPENINGS = (
    Configuration(
        "regions bridges unmoved clumps",
        tie_breaks="near-origin",
        cells="regions unmoved",
        novelty="regions unmoved",
    ),
    Configuration("regions bridges clumps far-from-end", novelty="regions bridges"),
    Configuration(
        "regions bridges clumps near-origin", cells="regions bridges", novelty="regions bridges"
    ),
)
_SEEKINGS = (
    Configuration("regions misplaced distance", novelty="regions"),
    PLACING,
    Configuration("regions misplaced bridges", tie_breaks="distance", novelty="regions"),
    Configuration("regions misplaced distance", cells="regions", novelty="regions"),
    Configuration("regions misplaced distance", novelty="regions misplaced"),
)
# After so many turns the ends seldom get any closer.
_TURNS_IN_A_ROUND = 7
# Each turn gets this much more work than the last, and each round than the last round.
_GROWTH_BY_TURN = 1.25
_GROWTH_BY_ROUND = 1.3


def by_turns(runner: Runner, relays: Portfolio | None, seed: int = 0) -> Iterator[None]:
    work = (4.0 if relays else 1.0) * MILLISECOND
    for number in count(1000 * seed):
        yield from _round(runner, relays, number, work)
        work *= _GROWTH_BY_ROUND


def _round(runner: Runner, relays: Portfolio | None, number: int, work: float) -> Iterator[None]:
    opening, seeking = _OPENINGS[number % len(_OPENINGS)], _SEEKINGS[number % len(_SEEKINGS)]
    surplus: Counter[int] = Counter()  # how much more often the start's end had a box there
    last: Frontier | None = None
    for turn in range(_TURNS_IN_A_ROUND):
        backward = (number + turn) % 2 == 1
        target, seed = sorted(last.boxes) if last else None, number * _TURNS_IN_A_ROUND + turn
        prices = {square: -times if backward else times for square, times in surplus.items()}
        objective = Objective(runner, backward, target=target, prices=prices, seed=seed)
        search = objective.search(seeking if turn else opening)
        yield from pursue_while_gaining(runner, search, work)
        other, last = last, Frontier.best_of(search)
        del search
        work *= _GROWTH_BY_TURN
        if other is None:
            continue
        start, end = (other, last) if backward else (last, other)
        surplus.update(start.boxes - end.boxes)
        surplus.subtract(end.boxes - start.boxes)
        if relays:
            yield from relay(runner, start, end, relays, work / 2)
