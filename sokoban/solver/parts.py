"""Solves a level part by part, when no box can ever pass from one part to another.

The parts still share the player, so each is solved with the other boxes as walls and must end with
a way out. That can only make it harder: success is a real solution, and failure proves nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from sokoban.engine.board import Board
from sokoban.engine.rooms import connected
from sokoban.model import Square
from sokoban.search.base import Outcome
from sokoban.solver.job import Ending, Finished, Job, Layout
from sokoban.solver.runner import MILLISECOND, Runner
from sokoban.solver.scheduler import Strategy, Turns, take_inner_turns

Portfolio = Callable[[Runner], Sequence[Strategy]]


def independent_parts(runner: Runner) -> list[frozenset[int]]:
    """The connected sets of squares that a box can both get to and get home from."""
    usable = (
        runner.tables.nearest_target(backward=False).keys()
        & runner.tables.nearest_target(backward=True).keys()
    )
    boxes = set(runner.board.box_squares)
    return [part for part in connected(usable, runner.board.stride) if part & boxes]


def by_parts(runner: Runner, portfolio: Portfolio) -> Iterator[None]:
    board = runner.board
    boxes, goals = set(board.box_squares), set(board.goal_squares)
    parts = independent_parts(runner)
    if len(parts) < 2 or not boxes.union(goals).issubset(frozenset().union(*parts)):
        return
    waiting = [part for part in parts if part & boxes != part & goals]
    if not waiting or any(len(part & boxes) != len(part & goals) for part in waiting):
        return
    player = board.player
    pushes: list[tuple[Square, Square]] = []
    work = 100.0 * MILLISECOND
    while waiting:
        impossible = 0
        for part in list(waiting):
            others = [other for other in waiting if other is not part]
            layout = _alone(board, part, boxes, player, frozenset().union(*others))
            ending = Ending(Outcome.EXHAUSTED)
            if layout is not None:
                ending = yield from _attempt(runner, *layout, portfolio, work)
            if ending.outcome is Outcome.SOLVED:
                pushes += ending.pushes
                boxes = boxes - part | goals & part
                player = board.number(pushes[-1][0])
                waiting.remove(part)
                break
            if ending.outcome is Outcome.OUT_OF_MEMORY:
                return
            impossible += ending.outcome is Outcome.EXHAUSTED
        else:
            if impossible == len(waiting):
                return
            work *= 3
    raise Finished(Outcome.SOLVED, pushes)


def _alone(
    board: Board, part: frozenset[int], boxes: set[int], player: int, unsolved: frozenset[int]
) -> tuple[Layout, Square | None] | None:
    """The part as a level, and the square that it has to leave open. None if it is shut off."""
    floor = set(board.walkable(boxes - part, player))
    own, goals = part & boxes, part.intersection(board.goal_squares)
    way_out = None
    if unsolved:
        beside = {board.neighbour(box, side) for box in unsolved & boxes for side in range(4)}
        if not (exits := (beside & floor) - part):
            return None
        way_out = board.square(min(exits))
    if not floor >= own | goals:
        return None
    squares = (frozenset(map(board.square, group)) for group in (floor, own, goals))
    return Layout(next(squares), next(squares), next(squares), board.square(player)), way_out


def _attempt(
    runner: Runner, layout: Layout, way_out: Square | None, portfolio: Portfolio, work: float
) -> Turns:
    """Give a part this much work. The user's plug-ins are left out: it is not their level."""
    job = Job(layout, runner.job.budget, runner.job.disabled, way_out=way_out)
    inner = Runner(job, runner.statistics)
    strategies = [strategy._replace(name="parts") for strategy in portfolio(inner)]
    return take_inner_turns(runner, inner, strategies, lambda: inner.board.work >= work)
