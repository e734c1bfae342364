"""The strategies that search exhaustively, and so prove their solution shortest."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from sokoban.heuristics.dual_potentials import DualPotentials
from sokoban.heuristics.lazy import LazyHeuristic
from sokoban.heuristics.pattern_database import PatternDatabase
from sokoban.search.astar import AStar
from sokoban.search.base import Outcome
from sokoban.search.idastar import IdaStar
from sokoban.solver.incumbent import Incumbent
from sokoban.solver.job import Finished
from sokoban.solver.lower_bounds import fill_database
from sokoban.solver.workspace import MILLISECOND, Workspace

_LARGEST_TABLE = 1 << 30
_BEFORE_BOUNDS = 2 * MILLISECOND
_BEFORE_BACKWARD = 5 * MILLISECOND
_LEAD = 8
"""How many times more work the end with the higher bound gets."""


def astar(space: Workspace, best: Incumbent | None = None) -> Iterator[None]:
    """Without `best` the search is bare: it has only the detectors and the matching bound."""
    by_moves = best is not None and best.by_moves
    search = AStar(space.forward, [space.board.player], by_moves, space.job.nontrivial)
    return _exhaust(space, search, best)


def idastar(space: Workspace, best: Incumbent | None = None) -> Iterator[None]:
    pruner, budget = space.forward, space.job.budget
    table_bytes = min((budget.limit - budget.used) // 2, _LARGEST_TABLE)
    by_moves = best is not None and best.by_moves
    search = IdaStar(pruner, by_moves, space.job.nontrivial, table_bytes, space.bound)
    return _exhaust(space, search, best)


def backward_astar(space: Workspace, by_moves: bool) -> AStar:
    board = space.board
    players = space.final_players
    if by_moves:
        goals = board.goal_squares
        beside = {board.neighbour(goal, side) for goal in goals for side in range(4)}
        players = sorted(beside.intersection(board.floor_squares).difference(goals))
    return AStar(space.backward, players, by_moves, False)


def from_cheaper_end(space: Workspace, best: Incumbent) -> Iterator[None]:
    """A* from both ends, with most of the work for the one whose bound has got further."""
    board = space.board
    forward = AStar(space.forward, [board.player], best.by_moves, space.job.nontrivial)
    searches, turns, spent = [forward], [_exhaust(space, forward, best)], [0]
    while True:
        if len(searches) == 1 and spent[0] > _BEFORE_BACKWARD and space.has_bounds:
            searches.append(backward_astar(space, best.by_moves))
            turns.append(_exhaust(space, searches[1], best))
            spent.append(0)
        end = 0
        if len(searches) == 2:
            lead = (searches[1].bound > forward.bound) - (searches[1].bound < forward.bound)
            end = int(spent[1] < spent[0] * _LEAD**lead)
        before = board.work
        next(turns[end])
        spent[end] += board.work - before + 1
        yield


def within_memory(space: Workspace, best: Incumbent) -> Iterator[None]:
    """A* for as long as it fits, and then IDA* from the bound that it reached."""
    with suppress(MemoryError):
        yield from from_cheaper_end(space, best)
    yield from idastar(space, best)


def _exhaust(space: Workspace, search: AStar | IdaStar, best: Incumbent | None) -> Iterator[None]:
    sharpen_at = space.board.work + _BEFORE_BOUNDS
    line = None
    while (outcome := space.advance(search)) is Outcome.RUNNING:
        if space.job.watched and search.nodes and not search.backward:
            space.show(*search.position())
        yield
        if best is None:
            continue
        if best.line is not None and best.line is not line:
            line = best.line
            search.ceiling = best.length
            if not search.backward:
                search.prefer(line.fill_order())
        if search.lazy is None and space.has_bounds and space.board.work > sharpen_at:
            # Without room for the costly bounds it goes on, and asks again much later.
            with suppress(MemoryError):
                yield from _sharpen(space, search)
            sharpen_at = 2 * space.board.work
    if outcome is Outcome.SOLVED:
        raise Finished(space.squares(search.solution()))
    # Nothing is shorter than the ceiling. If there is none, there is no solution.
    raise Finished(None if line is None else space.squares(line.made))


def _sharpen(space: Workspace, search: AStar | IdaStar) -> Iterator[None]:
    if not search.backward:
        search.lazy = LazyHeuristic(space.database)
        return
    potentials = DualPotentials(
        space.backward.distances, space.board.goal_squares, space.final_players[0]
    )
    database = PatternDatabase(potentials)
    search.lazy = LazyHeuristic(database)
    yield from fill_database(space, 3, database)
