"""The strategies that raise the lower bound without searching the whole level."""

from __future__ import annotations

import math
from collections.abc import Generator, Iterator

from sokoban.heuristics.dual_potentials import is_possible, pushes_with
from sokoban.heuristics.pattern_database import PatternDatabase
from sokoban.heuristics.zero_cost_reach import ZeroCostReach
from sokoban.search.base import Outcome
from sokoban.search.relaxed import RelaxedSearch
from sokoban.search.retrograde import RetrogradeSearch
from sokoban.solver.job import Finished
from sokoban.solver.workspace import MILLISECOND, Workspace

_MOST_GROUPS = 4_000_000
_ZONES = 6
WORK_FOR_A_ZONE = 1000 * MILLISECOND


def fill_database(
    space: Workspace, largest: int = 4, database: PatternDatabase | None = None
) -> Iterator[None]:
    """Fill a pattern database, by default the forward one, while the searches already use it."""
    database = database or space.database
    squares = (
        space.nearest_target(backward=False).keys() & space.nearest_target(backward=True).keys()
    )
    pruner = space.pruner(database.potentials.distances.backward)
    for size in range(2, min(largest, space.board.box_count) + 1):
        if math.comb(len(squares), size) > _MOST_GROUPS:
            return
        yield from space.pursue(RetrogradeSearch(pruner, database, size, squares))
        database.index()


def by_relaxation(space: Workspace) -> Iterator[None]:
    """The excess of bringing every box to some goal, where it vanishes."""
    board = space.board
    free_reach = ZeroCostReach(board, space.potentials.reduced_costs(), False)
    search = RelaxedSearch(
        space.forward, free_reach, [board.player], board.goal_squares, space.database
    )
    yield from _prove_excess(space, search, 0, math.inf)


def by_zones(space: Workspace) -> Iterator[None]:
    """Add up the excess of bringing the boxes to a zone round the goals, and of packing it.

    The pushes from outside the zone are costed forward and those from inside it backward, so none
    counts twice. That rules out the patterns, whose reduced costs run as far as the goals.
    """
    board, most = space.board, 0
    for zone in zones(space):
        packing = yield from _prove_excess(space, unpacking(space, zone), 0, WORK_FOR_A_ZONE)
        # The forward part only shrinks as the zone grows.
        if packing > most:
            most = packing
            free_reach = ZeroCostReach(board, space.potentials.reduced_costs(), False)
            search = RelaxedSearch(space.forward, free_reach, [board.player], zone)
            yield from _prove_excess(space, search, packing, 4 * WORK_FOR_A_ZONE)


def zones(space: Workspace) -> Iterator[frozenset[int]]:
    """The goals, with more and more of the floor round them on which no box starts."""
    board = space.board
    empty = set(board.floor_squares).difference(board.box_squares)
    zone = frozenset(board.goal_squares)
    for _ in range(_ZONES):
        yield zone
        zone |= {board.neighbour(square, side) for square in zone for side in range(4)} & empty


def unpacking(space: Workspace, zone: frozenset[int], turn: int = 0) -> RelaxedSearch:
    """The search that pulls every box out of the zone, or to a start square in it."""
    board = space.board
    reduced_costs = [
        reduced_cost
        if board.neighbour(pull >> 2, pull & 3) in zone or not is_possible(reduced_cost)
        else 0
        for pull, reduced_cost in enumerate(space.potentials.reduced_costs(reverse=True))
    ]
    exits = set(board.floor_squares).difference(zone).union(board.box_squares)
    return RelaxedSearch(
        space.backward, ZeroCostReach(board, reduced_costs, True, turn), space.final_players, exits
    )


def _prove_excess(
    space: Workspace, search: RelaxedSearch, elsewhere: int, work: float
) -> Generator[None, None, int]:
    """The excess proved, which raises the bound together with the excess `elsewhere`."""
    for outcome in space.slices(search, work):
        if outcome is Outcome.EXHAUSTED:
            raise Finished(None)
        space.prove_pushes(pushes_with(space.matching_bound, elsewhere + search.excess))
        yield
    return search.excess
