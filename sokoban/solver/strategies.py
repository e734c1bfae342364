"""The quick strategies: what each aims at, in which configuration, and when it starts afresh.

The work that a hard level takes varies wildly with small choices, so the strategies try one after
another with growing allowances. A small first allowance changes course sooner; faster growth wastes
less on searches that needed longer.

Every search is complete, which makes every strategy so.
"""

from __future__ import annotations

import math
from collections.abc import Generator, Iterator
from itertools import count, cycle
from typing import NamedTuple

from sokoban.planning.packing_planner import PackingPlanner
from sokoban.search.fess import FeatureSearch
from sokoban.solver.configurations import Configuration, Objective
from sokoban.solver.joining import new_search, pursue
from sokoban.solver.runner import MILLISECOND, Runner

GREEDY = Configuration("effort")
PLACING = Configuration("regions misplaced distance", cells="regions misplaced")
PLACING_NOVEL = PLACING._replace(novelty="regions misplaced")
PLACING_BY_ROOMS = Configuration(
    "regions misplaced bridges distance", cells="regions misplaced bridges"
)

OPENING = Configuration(
    "regions bridges clumps near-origin", cells="regions bridges", advisors="regions"
)
OPENING_ONWARD = OPENING._replace(order="regions bridges clumps far-from-end")
CLEARING = Configuration("regions bridges unmoved clumps near-origin", cells="regions unmoved")

UNPACKING = Configuration(
    "remaining regions unmoved bridges",
    tie_breaks="near-goals",
    cells="remaining regions unmoved",
    advisors="regions unmoved",
)
PACKING = Configuration(
    "unpacked regions bridges off-plan hotspots",
    tie_breaks="near-goals",
    cells="unpacked regions off-plan",
    advisors="unpacked regions bridges hotspots off-plan opener explorer",
)
PACKING_NOVEL = Configuration(
    "unpacked regions bridges off-plan hotspots",
    tie_breaks="clumps near-goals",
    cells=PACKING.cells,
    novelty="unpacked regions",
)
PACKING_BY_DOORS = Configuration(
    "unpacked regions doors off-plan hotspots",
    tie_breaks="near-goals",
    cells=PACKING.cells,
    advisors="unpacked regions doors hotspots off-plan explorer",
)


class Planning(NamedTuple):
    """How to make a plan (see `PackingPlanner`) and follow it."""

    share: int
    layered: bool
    configuration: Configuration


_PLANNINGS = (
    Planning(50, False, PACKING),
    Planning(0, True, PACKING),
    Planning(50, False, PACKING_NOVEL),
    Planning(10, False, PACKING),
    Planning(90, True, PACKING_BY_DOORS),
    Planning(10, True, PACKING_NOVEL),
)


def straight(
    runner: Runner, backward: bool, configuration: Configuration, seed: int = 0
) -> Iterator[None]:
    """One search for the far end, never restarted."""
    evaluator = Objective(runner, backward, seed=seed).evaluator(configuration)
    yield from pursue(runner, new_search(runner, backward, evaluator), math.inf)


def by_plans(runner: Runner, seed: int = 0) -> Iterator[None]:
    """Find a packing and parking plan and follow it; when that stalls, find another."""
    work = 150.0 * MILLISECOND
    for attempt, planning in enumerate(cycle(_PLANNINGS)):
        variation = 1000 * seed + attempt // len(_PLANNINGS)
        plan = yield from _make_plan(runner, planning, variation, work)
        evaluator = Objective(runner, False, plan=plan, seed=variation).evaluator(
            planning.configuration
        )
        yield from pursue(runner, new_search(runner, False, evaluator), work)
        work *= 1.4


def _make_plan(
    runner: Runner, planning: Planning, seed: int, work: float
) -> Generator[None, None, list[frozenset[int]]]:
    planner = PackingPlanner(
        runner.tables.backward.distances, planning.share, planning.layered, seed
    )
    evaluator = Objective(runner, True, planner=planner, seed=seed).evaluator(UNPACKING)
    search = FeatureSearch(
        runner.tables.backward, evaluator, runner.tables.final_players, planner=planner
    )
    yield from runner.pursue(search, work)
    return planner.plan(*search.best_path())


def by_target(
    runner: Runner, opening: Configuration, placing: Configuration, seed: int = 0
) -> Iterator[None]:
    """Open the board up from the start, and pull from the goals towards that roomy position."""
    opener = new_search(runner, False, Objective(runner, False, seed=seed).evaluator(opening))
    work = 30.0 * MILLISECOND
    target = None
    while True:
        yield from pursue(runner, opener, work)
        if (roomiest := opener.best_position()[0]) != target:
            target = roomiest
            evaluator = Objective(runner, True, target=target, seed=seed).evaluator(placing)
            seeker = new_search(runner, True, evaluator)
        yield from pursue(runner, seeker, 2 * work)
        work *= 2


def by_turns(runner: Runner, seed: int = 0) -> Iterator[None]:
    """Both ends open up, then take turns aiming at the best position of the other's last turn."""
    work = 10.0 * MILLISECOND
    target = None
    for turn in count():
        backward = turn % 2 == 1
        objective = Objective(runner, backward, target=target, seed=seed)
        search = new_search(runner, backward, objective.evaluator(OPENING if turn < 2 else PLACING))
        yield from pursue(runner, search, work)
        target = search.best_position()[0]
        work *= 1.3
