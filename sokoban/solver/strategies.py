"""The quick strategies: what each aims at, in which configuration, and when it starts afresh.

The work that a hard level takes varies wildly with small choices, so the strategies try one after
another with growing allowances. A small first allowance changes course sooner; faster growth wastes
less on searches that needed longer.

Every feature-space search from one of the level's own ends is complete.
"""

from __future__ import annotations

import math
from collections.abc import Generator, Iterator
from itertools import count, cycle, islice
from typing import NamedTuple

from sokoban.heuristics.pattern_database import PatternDatabase
from sokoban.planning.packing_planner import PackingPlanner
from sokoban.search.base import Outcome
from sokoban.search.bidirectional import BidirectionalSearch
from sokoban.solver.configurations import Configuration, Costs, Objective
from sokoban.solver.job import Finished
from sokoban.solver.joining import Frontier, pursue, pursue_while_gaining
from sokoban.solver.lower_bounds import fill_database
from sokoban.solver.relays import relay
from sokoban.solver.runner import MILLISECOND, Runner
from sokoban.solver.sublevels import Portfolio

GREEDY = Configuration("regions distance", novelty="regions")
PLACING = Configuration(
    "regions misplaced distance", cells="regions misplaced", novelty="regions misplaced"
)

_TURN = 5 * MILLISECOND
PUSHING = Costs(regions=4, staleness=4, distance=True, radius=4)
SHIFTING = Costs(misplaced=1)
RUNNING = Costs(distance=True, radius=2, runs=True)
_WORK_A_SQUARE = 200
# Deadlocks of up to so many boxes are listed before `bidirectional` starts. Four gain no more.
_LISTED_BOXES = 3
# It keeps every position, up to 700 MB by then, and seldom wins later.
_BIDIRECTIONAL_WORK = 5000 * MILLISECOND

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


def straight(runner: Runner, backward: bool, how: Configuration, seed: int = 0) -> Iterator[None]:
    """One search for the far end, never restarted."""
    yield from pursue(runner, Objective(runner, backward, seed=seed).search(how), math.inf)


def by_pushes(runner: Runner, costs: Costs, seed: int = 0) -> Iterator[None]:
    """Searches over single pushes from both ends, started afresh so that memory lasts."""
    work = 150.0 * MILLISECOND
    for attempt in count(1000 * seed):
        ends = [Objective(runner, end, seed=attempt).search(costs) for end in (False, True)]
        for search in islice(cycle(ends), 2 * math.ceil(work / _TURN)):
            if (yield from pursue(runner, search, _TURN)):
                return
        del ends, search
        work *= 6


def bidirectional(runner: Runner, seed: int = 0) -> Iterator[None]:
    """One search over single pushes from both ends, with as little work for each as will do."""
    tables = runner.tables
    if "patterns" not in runner.job.disabled:
        yield from list_deadlocks(runner)
    search = BidirectionalSearch(
        tables.forward, tables.backward, tables.final_players, tables.surroundings(3), seed
    )
    outcome = yield from runner.pursue(search, _BIDIRECTIONAL_WORK)
    if outcome is Outcome.SOLVED:
        raise Finished(outcome, tables.squares(search.solution()))
    if outcome is Outcome.EXHAUSTED:
        raise Finished(outcome)


def list_deadlocks(runner: Runner) -> Iterator[None]:
    """Add the deadlocks of a few boxes to the learned ones of both directions."""
    for potentials in (runner.tables.potentials, runner.tables.backward_potentials):
        yield from fill_database(runner, _LISTED_BOXES, PatternDatabase(potentials), learn=True)


def by_runs(runner: Runner) -> Iterator[None]:
    """Take box after box straight towards its goal, for as long as that gets anywhere."""
    search = Objective(runner, False).search(RUNNING)
    yield from pursue_while_gaining(runner, search, _WORK_A_SQUARE * runner.board.size)


def by_plans(runner: Runner, relays: Portfolio | None, seed: int = 0) -> Iterator[None]:
    """Find a packing and parking plan and follow it; when that stalls, find another."""
    work = 150.0 * MILLISECOND
    for attempt, planning in enumerate(cycle(_PLANNINGS)):
        variation = 1000 * seed + attempt // len(_PLANNINGS)
        plan = yield from _make_plan(runner, planning, variation, work)
        objective = Objective(runner, False, plan=plan, seed=variation)
        search = objective.search(planning.configuration)
        yield from pursue_while_gaining(runner, search, work)
        packed = Frontier.best_of(search)
        del search
        if relays:
            goals = Frontier(True, frozenset(runner.board.goal_squares), runner.tables.way_out)
            yield from relay(runner, packed, goals, relays, work / 4)
        work *= 1.4


def _make_plan(
    runner: Runner, planning: Planning, seed: int, work: float
) -> Generator[None, None, list[frozenset[int]]]:
    planner = PackingPlanner(
        runner.tables.backward.distances, planning.share, planning.layered, seed
    )
    search = Objective(runner, True, planner=planner, seed=seed).search(UNPACKING)
    yield from runner.pursue(search, work)
    return planner.plan(*search.best_path())
