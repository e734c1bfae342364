"""The strategies that raise the lower bound without searching the whole level."""

from __future__ import annotations

import math
from collections.abc import Generator, Iterable, Iterator

from sokoban.heuristics.dual_potentials import excess_of, pushes_with
from sokoban.heuristics.pattern_database import PatternDatabase
from sokoban.heuristics.zero_cost_reach import ZeroCostReach
from sokoban.search.base import Outcome
from sokoban.search.conflicts import ConflictSearch
from sokoban.search.retrograde import RetrogradeSearch
from sokoban.solver.job import Finished
from sokoban.solver.runner import MILLISECOND, Runner

# Of one size. More would let larger levels have larger groups, at a record and a search each.
_MOST_GROUPS = 4_000_000
# How far the zones reach from the goals. A wider one sees more parking, and is harder to finish.
_ZONES = 6
_ZONES_OVER_BOXES = 12
# The part of the memory that learned patterns may fill. They stay when their strategy has ended.
_MEMORY_FOR_PATTERNS = 0.125
# In pushes. Where boxes can only go round in circles, the excess and its proof grow for ever.
_MOST_EXCESS = 2_000
# More would finish more zones, and keep the wider ones waiting.
_WORK_FOR_A_ZONE = 1000 * MILLISECOND


def fill_database(
    runner: Runner, largest: int = 4, database: PatternDatabase | None = None, learn: bool = False
) -> Iterator[None]:
    """Fill a pattern database, by default the forward one, while the searches already use it.

    With `learn`, its deadlocks also join the learned ones. They take for granted that boxes stay
    on squares that they can reach from the start.
    """
    database = database or runner.tables.database
    squares = (
        runner.tables.nearest_target(backward=False).keys()
        & runner.tables.nearest_target(backward=True).keys()
    )
    pruner = runner.tables.pruner(database.potentials.distances.backward)
    learned = pruner.shared.learned if learn else None
    for size in range(2, min(largest, runner.board.box_count) + 1):
        if math.comb(len(squares), size) > _MOST_GROUPS:
            return
        yield from runner.pursue(RetrogradeSearch(pruner, database, size, squares, learned))


def by_relaxation(runner: Runner) -> Iterator[None]:
    """The excess of bringing every box to some goal, where it vanishes.

    Its patterns go into the forward database, and so guide the other searches.
    """
    database = runner.tables.database
    search = bringing(runner, runner.board.goal_squares, database)
    for _ in _prove_excess(runner, search, 0, math.inf):
        if database.bytes_used > _MEMORY_FOR_PATTERNS * runner.job.budget.limit:
            return
        yield


def by_zones(runner: Runner) -> Iterator[None]:
    """Add up the excess of bringing the boxes to a zone round the goals, and of packing it.

    The pushes from outside the zone are costed forward and those from inside it backward, so none
    counts twice. That rules out the forward database, whose reduced costs run as far as the goals.
    """
    tables = runner.tables
    for over_boxes in (False, True):
        # What it costs to leave a zone, it costs to leave a wider one too.
        learned, most = PatternDatabase(tables.potentials), 0
        for zone in _zones(runner, over_boxes):
            outside = set(runner.board.floor_squares) - zone
            pulls = ZeroCostReach(tables.potentials, backward=True, free=outside)
            exits = outside.union(runner.board.box_squares)
            search = ConflictSearch(tables.backward, pulls, tables.final_players, exits, learned)
            packing = yield from _prove_excess(runner, search, 0, _WORK_FOR_A_ZONE)
            # The forward part only shrinks as the zone grows.
            if packing > most:
                most = packing
                search = bringing(runner, zone, PatternDatabase(tables.potentials))
                yield from _prove_excess(runner, search, packing, _WORK_FOR_A_ZONE)


def _zones(runner: Runner, over_boxes: bool) -> Iterator[frozenset[int]]:
    """The goals, with more and more of the floor round them, which may include start squares."""
    board = runner.board
    floor = set(board.floor_squares).difference(() if over_boxes else board.box_squares)
    zone = frozenset(board.goal_squares)
    for _ in range(_ZONES_OVER_BOXES if over_boxes else _ZONES):
        yield zone
        zone |= {board.neighbour(square, side) for square in zone for side in range(4)} & floor


def bringing(runner: Runner, exits: Iterable[int], database: PatternDatabase) -> ConflictSearch:
    pushes = runner.tables.zero_cost_pushes
    return ConflictSearch(runner.tables.forward, pushes, [runner.board.player], exits, database)


def _prove_excess(
    runner: Runner, search: ConflictSearch, elsewhere: int, work: float
) -> Generator[None, None, int]:
    """The excess proved, which raises the bound together with the excess `elsewhere`."""
    for outcome in runner.slices(search, work):
        if outcome is Outcome.EXHAUSTED:
            raise Finished(Outcome.EXHAUSTED)
        runner.bounds.raise_pushes(pushes_with(runner.bounds.matching, elsewhere + search.excess))
        if search.excess > excess_of(_MOST_EXCESS):
            break
        yield
    return search.excess
