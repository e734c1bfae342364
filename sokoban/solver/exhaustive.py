"""The strategies that search exhaustively, and so prove their solution shortest."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from contextlib import suppress

from sokoban.deadlocks.pruner import Pruner
from sokoban.heuristics.heuristic import Heuristic
from sokoban.heuristics.lazy import costly_bounds
from sokoban.heuristics.matching import MatchingHeuristic
from sokoban.heuristics.move_bound import MoveBound
from sokoban.heuristics.pattern_database import PatternDatabase
from sokoban.heuristics.player_potentials import PlayerPotentials
from sokoban.search.astar import AStar
from sokoban.search.base import Outcome
from sokoban.search.idastar import IdaStar
from sokoban.search.wavefront import WavefrontSearch
from sokoban.solver.incumbent import Incumbent
from sokoban.solver.job import Finished
from sokoban.solver.lower_bounds import fill_database
from sokoban.solver.plugins import Plugins
from sokoban.solver.runner import MILLISECOND, Runner

# Bytes. IDA*'s table may take half of the memory left, but past this it is slow to grow.
_LARGEST_TABLE = 1 << 30
# The work that a search does first, so that easy levels skip the set-up of these.
_BEFORE_BOUNDS = 2 * MILLISECOND
_BEFORE_BACKWARD = 5 * MILLISECOND
# The end with the higher bound gets so many times the work. More would starve a slow starter.
_LEAD = 8
# Boxes in a group, for a database that a search has to wait for. Four take far longer.
_QUICK_GROUPS = 3
# The player's potentials get a refinement for each square. More would barely raise the bound.
_ITERATIONS_IN_A_REFINEMENT = 30
_MOST_REFINEMENTS = 130
# With more, the sums of its matching could overflow.
_MOST_BOXES_FOR_MOVE_BOUND = 256


def heuristic_for(pruner: Pruner) -> Heuristic:
    heuristic = MatchingHeuristic(pruner.distances)
    heuristic.connect(pruner.statistics)
    return heuristic


def forward_astar(
    runner: Runner, pruner: Pruner, by_moves: bool = False, heuristic: Heuristic | None = None
) -> AStar:
    heuristic, players = heuristic or heuristic_for(pruner), [runner.board.player]
    search = AStar(pruner, heuristic, players, by_moves, runner.job.nontrivial)
    search.way_out = runner.tables.way_out
    search.join_tunnel_pushes()
    return search


def backward_astar(runner: Runner) -> AStar:
    pruner = runner.tables.backward
    return AStar(pruner, heuristic_for(pruner), runner.tables.final_players)


def best_heuristic(runner: Runner, by_moves: bool) -> Generator[None, None, Heuristic]:
    pushes = heuristic_for(runner.tables.forward)
    fits = not runner.tables.is_huge and runner.board.box_count <= _MOST_BOXES_FOR_MOVE_BOUND
    if not (by_moves and fits and runner.tables.distances.has_table):
        return pushes
    potentials = PlayerPotentials(runner.tables.distances)
    for _ in range(min(len(runner.board.floor_squares), _MOST_REFINEMENTS)):
        potentials.refine(_ITERATIONS_IN_A_REFINEMENT)
        yield
    return MoveBound(potentials, pushes)


def astar(runner: Runner, best: Incumbent) -> Iterator[None]:
    by_moves = best.metric == "moves"
    heuristic = yield from best_heuristic(runner, by_moves)
    search = forward_astar(runner, runner.tables.forward, by_moves, heuristic)
    yield from _exhaust(runner, search, best)


def idastar(runner: Runner, best: Incumbent | None = None) -> Iterator[None]:
    """Without `best` it has only the detectors and the matching bound."""
    by_moves = best is not None and best.metric == "moves"
    heuristic = yield from best_heuristic(runner, by_moves)
    search = _new_idastar(runner, heuristic, by_moves, runner.bounds.length)
    search.join_tunnel_pushes()
    yield from _exhaust(runner, search, best)


def wavefront(runner: Runner, head_start: int) -> Iterator[None]:
    """The fewest moves. It gets the slow detectors after `head_start`, and yields only then."""
    tables = runner.tables
    search = WavefrontSearch(tables.quick, tables.quick_backward)
    outcome = runner.run(search, head_start)
    if outcome is Outcome.RUNNING:
        yield
        search.use_pruners(tables.forward, tables.backward)
        outcome = yield from runner.pursue(search)
    if outcome is Outcome.SOLVED:
        raise Finished(outcome, tables.squares(search.solution()), tie_broken=True)
    raise Finished(outcome)


def _new_idastar(runner: Runner, heuristic: Heuristic, by_moves: bool, bound: int) -> IdaStar:
    pruner, budget = runner.tables.forward, runner.job.budget
    table_bytes = min((budget.limit - budget.used) // 2, _LARGEST_TABLE)
    return IdaStar(pruner, heuristic, table_bytes, by_moves, runner.job.nontrivial, bound)


def bare(runner: Runner, plugins: Plugins, algorithm: str, by_moves: bool) -> Iterator[None]:
    """A* or IDA* as in a textbook: single pushes, one heuristic and the detectors."""
    job, pruner = runner.job, runner.tables.forward
    heuristic = plugins.heuristic_on(pruner.distances)
    heuristic.connect(pruner.statistics)
    if not heuristic.admissible:
        plugins.distrust_heuristic()
    search: AStar | IdaStar
    if algorithm == "idastar":
        search = _new_idastar(runner, heuristic, by_moves, 0)
    else:
        search = AStar(pruner, heuristic, [runner.board.player], by_moves, job.nontrivial)
    if plugins.heuristic == "pattern-database" and runner.has_bounds:
        yield from fill_database(runner, _QUICK_GROUPS)
        search.lazy = costly_bounds(runner.tables.database)
    yield from _exhaust(runner, search, None)


def from_cheaper_end(runner: Runner, best: Incumbent) -> Iterator[None]:
    """A* from both ends, with most of the work for the one whose bound has got further."""
    board = runner.board
    forward = forward_astar(runner, runner.tables.forward)
    searches, turns, spent = [forward], [_exhaust(runner, forward, best)], [0]
    while True:
        if len(searches) == 1 and spent[0] > _BEFORE_BACKWARD and runner.has_bounds:
            searches.append(backward_astar(runner))
            turns.append(_exhaust(runner, searches[1], best))
            spent.append(0)
        end = 0
        if len(searches) == 2:
            lead = (searches[1].bound > forward.bound) - (searches[1].bound < forward.bound)
            end = int(spent[1] < spent[0] * _LEAD**lead)
        before = board.work
        next(turns[end])
        spent[end] += board.work - before + 1
        yield


def within_memory(runner: Runner, best: Incumbent) -> Iterator[None]:
    """A* for as long as it fits, and then IDA* from the bound that it reached."""
    with suppress(MemoryError):
        yield from (astar if best.metric == "moves" else from_cheaper_end)(runner, best)
    yield from idastar(runner, best)


def _exhaust(runner: Runner, search: AStar | IdaStar, best: Incumbent | None) -> Iterator[None]:
    add_bounds_at = runner.board.work + _BEFORE_BOUNDS
    path = None
    while (outcome := runner.advance(search)) is Outcome.RUNNING:
        if runner.job.watched and search.nodes and not search.backward:
            runner.show(*search.position())
        yield
        if best is None:
            continue
        if best.path is not None and best.path is not path:
            path = best.path
            search.ceiling = best.length
            if not search.backward:
                search.prefer(path.fill_order())
        # The costly bounds are on pushes, and seldom reach the bound on moves.
        lacks_bounds = search.lazy is None and runner.has_bounds and best.metric == "pushes"
        if lacks_bounds and runner.board.work > add_bounds_at:
            # Without room for the costly bounds it goes on, and asks again much later.
            with suppress(MemoryError):
                yield from _add_costly_bounds(runner, search)
            add_bounds_at = 2 * runner.board.work
    if outcome is Outcome.SOLVED:
        raise Finished(Outcome.SOLVED, runner.tables.squares(search.solution()))
    # Nothing is shorter than the ceiling. If there is none, there is no solution.
    if path is None:
        raise Finished(Outcome.EXHAUSTED)
    raise Finished(Outcome.SOLVED, runner.tables.squares(path.made))


def _add_costly_bounds(runner: Runner, search: AStar | IdaStar) -> Iterator[None]:
    if not search.backward:
        search.lazy = costly_bounds(runner.tables.database)
        return
    database = PatternDatabase(runner.tables.backward_potentials)
    search.lazy = costly_bounds(database)
    yield from fill_database(runner, _QUICK_GROUPS, database)
