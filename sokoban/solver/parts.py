"""Solves a level part by part, when no box can ever pass from one part to another.

The parts still share the player, so each is solved with the other boxes as walls and must end with
a way out. That can only make it harder: success is a real solution, and failure proves nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Sequence

from sokoban.engine.board import Board
from sokoban.model import Square
from sokoban.planning.rooms import connected
from sokoban.solver.job import Finished, Job, Layout
from sokoban.solver.scheduler import Strategy, take_turns
from sokoban.solver.workspace import MILLISECOND, Workspace

Portfolio = Callable[[Workspace], Sequence[Strategy]]


def independent_parts(space: Workspace) -> list[frozenset[int]]:
    """The connected sets of squares that a box can both get to and get home from."""
    usable = (
        space.nearest_target(backward=False).keys() & space.nearest_target(backward=True).keys()
    )
    boxes = set(space.board.box_squares)
    return [part for part in connected(usable, space.board.stride) if part & boxes]


def by_parts(space: Workspace, portfolio: Portfolio) -> Iterator[None]:
    board = space.board
    boxes, goals = set(board.box_squares), set(board.goal_squares)
    parts = independent_parts(space)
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
            try:
                if layout is None:
                    raise Finished(None)
                yield from _attempt(space, *layout, portfolio, work)
            except Finished as finished:
                if finished.pushes is None:
                    impossible += 1
                    continue
                pushes += finished.pushes
                boxes = boxes - part | goals & part
                player = board.number(pushes[-1][0])
                waiting.remove(part)
                break
        else:
            if impossible == len(waiting):
                return
            work *= 3
    raise Finished(pushes)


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
    space: Workspace, layout: Layout, way_out: Square | None, portfolio: Portfolio, work: float
) -> Generator[None, None, None]:
    """Give a part this much work. Raises Finished if that settles it."""
    inner = Workspace(Job(layout, space.job.budget, space.job.disabled, way_out=way_out))
    inner.statistics = space.statistics
    charged = nodes = generated = 0
    turns = take_turns(inner, portfolio(inner))
    while inner.board.work < work:
        try:
            if next(turns, True):
                raise MemoryError
        finally:
            space.board.work += inner.board.work - charged
            space.nodes += inner.nodes - nodes
            space.generated += inner.generated - generated
            charged, nodes, generated = inner.board.work, inner.nodes, inner.generated
        yield
