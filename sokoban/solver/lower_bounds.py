"""The strategies that raise the lower bound without searching the whole level."""

from __future__ import annotations

import math
from collections.abc import Generator, Iterator
from itertools import product

from sokoban.heuristics.dual_potentials import pushes_with
from sokoban.heuristics.pattern_database import PatternDatabase
from sokoban.heuristics.zero_cost_reach import ZeroCostReach
from sokoban.search.base import Outcome
from sokoban.search.relaxed import RelaxedSearch
from sokoban.search.retrograde import RetrogradeSearch
from sokoban.solver.job import Finished
from sokoban.solver.runner import MILLISECOND, Runner

# Of one size. More would let larger levels have larger groups, at a record and a search each.
_MOST_GROUPS = 4_000_000
# How far the zones reach from the goals. A wider one sees more parking, and is harder to finish.
_ZONES = 6
WORK_FOR_A_ZONE = 1000 * MILLISECOND
"""More would finish more zones, and keep the wider ones waiting."""


def fill_database(
    runner: Runner, largest: int = 4, database: PatternDatabase | None = None
) -> Iterator[None]:
    """Fill a pattern database, by default the forward one, while the searches already use it."""
    database = database or runner.tables.database
    squares = (
        runner.tables.nearest_target(backward=False).keys()
        & runner.tables.nearest_target(backward=True).keys()
    )
    pruner = runner.tables.pruner(database.potentials.distances.backward)
    for size in range(2, min(largest, runner.board.box_count) + 1):
        if math.comb(len(squares), size) > _MOST_GROUPS:
            return
        yield from runner.pursue(RetrogradeSearch(pruner, database, size, squares))
        database.index()


def by_relaxation(runner: Runner) -> Iterator[None]:
    """The excess of bringing every box to some goal, where it vanishes."""
    board = runner.board
    free_reach = ZeroCostReach(board, runner.tables.push_costs, False)
    search = RelaxedSearch(
        runner.tables.forward,
        free_reach,
        [board.player],
        board.goal_squares,
        runner.tables.database,
    )
    yield from _prove_excess(runner, search, 0, math.inf)


def by_zones(runner: Runner) -> Iterator[None]:
    """Add up the excess of bringing the boxes to a zone round the goals, and of packing it.

    The pushes from outside the zone are costed forward and those from inside it backward, so none
    counts twice. That rules out the patterns, whose reduced costs run as far as the goals.
    """
    board, most = runner.board, 0
    for zone in zones(runner):
        packing = yield from _prove_excess(runner, unpacking(runner, zone), 0, WORK_FOR_A_ZONE)
        # The forward part only shrinks as the zone grows.
        if packing > most:
            most = packing
            free_reach = ZeroCostReach(board, runner.tables.push_costs, False)
            search = RelaxedSearch(runner.tables.forward, free_reach, [board.player], zone)
            yield from _prove_excess(runner, search, packing, 4 * WORK_FOR_A_ZONE)


def zones(runner: Runner) -> Iterator[frozenset[int]]:
    """The goals, with more and more of the floor round them on which no box starts."""
    board = runner.board
    empty = set(board.floor_squares).difference(board.box_squares)
    zone = frozenset(board.goal_squares)
    for _ in range(_ZONES):
        yield zone
        zone |= {board.neighbour(square, side) for square in zone for side in range(4)} & empty


def unpacking(runner: Runner, zone: frozenset[int], turn: int = 0) -> RelaxedSearch:
    """The search that pulls every box out of the zone, or to a start square in it."""
    board = runner.board
    reduced_costs = list(map(list, runner.tables.free_pulls))
    for target, side in product(zone, range(4)):
        square = board.neighbour(target, side ^ 2)
        reduced_costs[square][side] = runner.tables.pull_costs[square][side]
    exits = set(board.floor_squares).difference(zone).union(board.box_squares)
    return RelaxedSearch(
        runner.tables.backward,
        ZeroCostReach(board, reduced_costs, True, turn),
        runner.tables.final_players,
        exits,
    )


def _prove_excess(
    runner: Runner, search: RelaxedSearch, elsewhere: int, work: float
) -> Generator[None, None, int]:
    """The excess proved, which raises the bound together with the excess `elsewhere`."""
    for outcome in runner.slices(search, work):
        if outcome is Outcome.EXHAUSTED:
            raise Finished(Outcome.EXHAUSTED)
        runner.bounds.raise_pushes(pushes_with(runner.bounds.matching, elsewhere + search.excess))
        yield
    return search.excess
