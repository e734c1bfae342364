"""The quick strategies: what each aims at, in which style, and when it starts afresh.

Effort on a hard level is mostly luck, so the strategies that have choices try one after another
with growing allowances. Every search is complete, which makes every strategy so.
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
from sokoban.solver.workspace import MILLISECOND, Workspace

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
    "remaining regions unmoved bridges near-goals",
    cells="remaining regions unmoved",
    advisors="regions unmoved",
)
PACKING = Configuration(
    "unpacked regions bridges off-plan hotspots near-goals",
    cells="unpacked regions off-plan",
    advisors="unpacked regions bridges hotspots off-plan opener explorer",
)
PACKING_NOVEL = Configuration(
    "unpacked regions bridges off-plan hotspots clumps near-goals",
    cells=PACKING.cells,
    novelty="unpacked regions",
)
PACKING_BY_DOORS = Configuration(
    "unpacked regions doors off-plan hotspots near-goals",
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
    space: Workspace, backward: bool, configuration: Configuration, seed: int = 0
) -> Iterator[None]:
    """One search for the far end, never restarted."""
    evaluator = Objective(space, backward, seed=seed).evaluator(configuration)
    yield from pursue(space, new_search(space, backward, evaluator), math.inf)


def by_plans(space: Workspace, seed: int = 0) -> Iterator[None]:
    """Find a packing and parking plan and follow it; when that stalls, find another."""
    work = 150.0 * MILLISECOND
    for attempt, planning in enumerate(cycle(_PLANNINGS)):
        variation = 1000 * seed + attempt // len(_PLANNINGS)
        plan = yield from _make_plan(space, planning, variation, work)
        evaluator = Objective(space, False, plan=plan, seed=variation).evaluator(
            planning.configuration
        )
        yield from pursue(space, new_search(space, False, evaluator), work)
        work *= 1.4


def _make_plan(
    space: Workspace, planning: Planning, seed: int, work: float
) -> Generator[None, None, list[frozenset[int]]]:
    planner = PackingPlanner(space.backward.distances, planning.share, planning.layered, seed)
    evaluator = Objective(space, True, planner=planner, seed=seed).evaluator(UNPACKING)
    search = FeatureSearch(space.backward, evaluator, space.final_players, planner=planner)
    yield from space.pursue(search, work)
    return planner.plan(*search.best_path())


def by_target(
    space: Workspace, opening: Configuration, placing: Configuration, seed: int = 0
) -> Iterator[None]:
    """Open the board up from the start, and pull from the goals towards that roomy position."""
    opener = new_search(space, False, Objective(space, False, seed=seed).evaluator(opening))
    work = 30.0 * MILLISECOND
    target = None
    while True:
        yield from pursue(space, opener, work)
        if (roomiest := opener.best_position()[0]) != target:
            target = roomiest
            evaluator = Objective(space, True, target=target, seed=seed).evaluator(placing)
            seeker = new_search(space, True, evaluator)
        yield from pursue(space, seeker, 2 * work)
        work *= 2


def by_turns(space: Workspace, seed: int = 0) -> Iterator[None]:
    """Both ends open up, then take turns aiming at the best position of the other's last turn."""
    work = 10.0 * MILLISECOND
    target = None
    for turn in count():
        backward = turn % 2 == 1
        objective = Objective(space, backward, target=target, seed=seed)
        search = new_search(space, backward, objective.evaluator(OPENING if turn < 2 else PLACING))
        yield from pursue(space, search, work)
        target = search.best_position()[0]
        work *= 1.3
