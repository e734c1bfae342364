"""Runs feature-space searches, and turns their finds and meetings into solutions."""

from __future__ import annotations

from collections.abc import Generator, Sequence

from sokoban.engine.macros import Macros
from sokoban.planning.move_evaluator import MoveEvaluator
from sokoban.search.base import Outcome, Path
from sokoban.search.fess import FeatureSearch
from sokoban.search.parent_links import Macro
from sokoban.solver.job import Finished
from sokoban.solver.runner import Runner


def new_search(runner: Runner, backward: bool, evaluator: MoveEvaluator) -> FeatureSearch:
    """A search of the real level that others can meet."""
    players = runner.tables.final_players if backward else [runner.board.player]
    pruner, meeting = runner.tables.pruner(backward), runner.job.meeting_table()
    with runner.job.lock:
        identity = len(runner.job.parent_links)
        search = FeatureSearch(
            pruner, evaluator, players, meeting, identity, way_out=runner.tables.way_out
        )
        runner.job.parent_links.append(search.parents)
    return search


def pursue(runner: Runner, search: FeatureSearch, work: float) -> Generator[None, None, None]:
    """Run a search for about this much work. Raises Finished if it settles the level."""
    while work > 0:
        before, best = runner.board.work, search.best_score
        search.meeting = runner.job.meeting_table()
        outcome = runner.advance(search)
        work -= runner.board.work - before
        if runner.job.watched and search.best_score < best and not search.backward:
            runner.show(*search.best_position())
        if outcome is Outcome.RUNNING:
            yield
        elif outcome is Outcome.EXHAUSTED:
            raise Finished(Outcome.EXHAUSTED)
        else:
            _conclude(runner, search, outcome)


def _conclude(runner: Runner, search: FeatureSearch, outcome: Outcome) -> None:
    node, last = search.last_move()
    player, macros = search.parents.path(node)
    halves = {search.backward: _pushes(runner, search.backward, player, [*macros, last])}
    if outcome is Outcome.MET:
        identity, node = search.take_meeting()
        player, macros = runner.job.parent_links[identity].path(node)
        halves[not search.backward] = _pushes(runner, not search.backward, player, macros)
    pushes = halves.get(False, []) + halves.get(True, [])
    if _ends_solved(runner, pushes):
        raise Finished(Outcome.SOLVED, runner.tables.squares(pushes))


def _pushes(runner: Runner, backward: bool, player: int, macros: Sequence[Macro]) -> Path:
    """A search's path as single pushes in the order of play."""
    board = runner.board
    boxes = board.goal_squares if backward else board.box_squares
    steps = Macros(runner.tables.pruner(backward).distances).single_steps(boxes, player, macros)
    if backward:
        return [(target, source) for source, target, _ in reversed(steps)]
    return [(source, target) for source, target, _ in steps]


def _ends_solved(runner: Runner, pushes: Path) -> bool:
    """False when two searches only shared a hash code."""
    boxes = set(runner.board.box_squares)
    for source, target in pushes:
        if source not in boxes or target in boxes:
            return False
        boxes.remove(source)
        boxes.add(target)
    return boxes == set(runner.board.goal_squares)
