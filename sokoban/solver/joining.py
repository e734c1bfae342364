"""Runs feature-space searches, and turns their finds and meetings into solutions."""

from __future__ import annotations

from collections.abc import Generator, Sequence

from sokoban.engine.macros import Macros
from sokoban.planning.move_evaluator import MoveEvaluator
from sokoban.search.base import Outcome, Push
from sokoban.search.fess import FeatureSearch
from sokoban.solver.job import Finished
from sokoban.solver.workspace import Workspace


def new_search(space: Workspace, backward: bool, evaluator: MoveEvaluator) -> FeatureSearch:
    """A search of the real level that others can meet."""
    players = space.final_players if backward else [space.board.player]
    pruner, meeting = space.pruner(backward), space.job.meeting
    with space.job.lock:
        identity = len(space.job.parent_links)
        search = FeatureSearch(pruner, evaluator, players, meeting, identity, way_out=space.way_out)
        space.job.parent_links.append(search.parents)
    return search


def pursue(space: Workspace, search: FeatureSearch, work: float) -> Generator[None, None, None]:
    """Run a search for about this much work. Raises Finished if it settles the level."""
    while work > 0:
        before, best = space.board.work, search.best_score
        outcome = space.advance(search)
        work -= space.board.work - before
        if space.job.watched and search.best_score < best and not search.backward:
            space.show(*search.best_position())
        if outcome is Outcome.RUNNING:
            yield
        elif outcome is Outcome.EXHAUSTED:
            raise Finished(None)
        else:
            _conclude(space, search, outcome)


def _conclude(space: Workspace, search: FeatureSearch, outcome: Outcome) -> None:
    node, last = search.last_move()
    player, macros = search.parents.path(node)
    halves = {search.backward: _pushes(space, search.backward, player, [*macros, last])}
    if outcome is Outcome.MET:
        identity, node = search.take_meeting()
        player, macros = space.job.parent_links[identity].path(node)
        halves[not search.backward] = _pushes(space, not search.backward, player, macros)
    pushes = halves.get(False, []) + halves.get(True, [])
    if _ends_solved(space, pushes):
        raise Finished(space.squares(4 * source + side for source, _, side in pushes))


def _pushes(space: Workspace, backward: bool, player: int, macros: Sequence[Push]) -> list[Push]:
    """A search's path as single pushes in the order of play."""
    board = space.board
    boxes = board.goal_squares if backward else board.box_squares
    steps = Macros(space.pruner(backward).distances).single_steps(boxes, player, macros)
    if backward:
        return [(target, source, side) for source, target, side in reversed(steps)]
    return steps


def _ends_solved(space: Workspace, pushes: Sequence[Push]) -> bool:
    """False when two searches only shared a hash code."""
    boxes = set(space.board.box_squares)
    for source, target, _ in pushes:
        if source not in boxes or target in boxes:
            return False
        boxes.remove(source)
        boxes.add(target)
    return boxes == set(space.board.goal_squares)
