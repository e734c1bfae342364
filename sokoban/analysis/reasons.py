"""Names the kind of a deadlock that needs no search, and says why it is one."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from sokoban.analysis.findings import Kind
from sokoban.analysis.geometry import is_corner, step, wall_run, walls_beside
from sokoban.analysis.position_queries import PositionQueries
from sokoban.analysis.wording import line_name, listed, the_boxes, the_goals
from sokoban.deadlocks.minimise import Squares
from sokoban.model import Square


class Reason(NamedTuple):
    kind: Kind
    text: str
    """A sentence without its capital and its full stop."""
    squares: Iterable[Square] = ()


def dead_square_reasons(queries: PositionQueries) -> dict[Square, str]:
    """Every dead square in reading order, with why a box there is lost."""
    reasons: dict[Square, str] = {}
    for square in sorted(queries.dead_squares()):
        if is_corner(queries.floor, square):
            reasons[square] = "a corner without a goal"
        elif square not in reasons:
            run = wall_run(queries.floor, square)
            if run and queries.goals.isdisjoint(run):
                reasons.update(dict.fromkeys(run[1:-1], "along a wall without a goal"))
            else:
                reasons[square] = "no series of pushes leads from here to a goal"
    return dict(sorted(reasons.items()))


def lone_box(queries: PositionQueries, box: Square, player: Square) -> Reason:
    """For a box that can reach no goal."""
    floor, name = queries.floor, the_boxes([box])
    if is_corner(floor, box):
        return Reason("corner", f"{name} is in a corner that is not a goal")
    in_corridor = 2 in (walls_beside(floor, box, 0), walls_beside(floor, box, 1))
    run = wall_run(floor, box)
    if run and queries.goals.isdisjoint(run):
        if in_corridor:
            return Reason("corridor", f"{name} cannot leave a corridor that has no goal", run)
        return Reason("wall", f"{name} cannot leave the wall, and no goal lies along it", run)
    area = queries.range_of([box], player)
    useful = floor - area - queries.dead_squares()
    stands = {
        stand
        for square in area
        for direction in range(4)
        if step(square, direction) in useful and (stand := step(square, direction ^ 2)) in floor
    }
    if stands:
        where = f"only by a push from {listed(stands, 'or')}, where the player can no longer get"
        if in_corridor:
            return Reason("corridor", f"{name} could leave its corridor {where}", stands)
        on_wall = walls_beside(floor, box, 0) or walls_beside(floor, box, 1)
        verb = "leave the wall" if on_wall else "get to a goal"
        return Reason("access", f"{name} could {verb} {where}", stands)
    if line := _barrier(queries, area, 1):
        return Reason("line", f"{name} has to get to {line[0]} for a goal, and cannot", line[1])
    return Reason("stranded", f"no goal is among the squares that {name} can be pushed to", area)


def frozen_boxes(queries: PositionQueries, boxes: Squares) -> Reason:
    free = queries.floor - boxes
    if all(is_corner(free, box) for box in boxes):
        state = "can never move again"
    else:
        state = "can only be pushed to where they are lost"
    astray = boxes - queries.goals
    if astray == boxes:
        fault = "none is on a goal"
    else:
        fault = f"{listed(astray)} {'is not a goal' if len(astray) == 1 else 'are not goals'}"
    return Reason("frozen", f"{the_boxes(boxes)} block one another and {state}, and {fault}")


def jammed_boxes(boxes: Squares) -> Reason:
    (top, left), (bottom, right) = min(boxes), max(boxes)
    line = {(row, column) for row in range(top, bottom + 1) for column in range(left, right + 1)}
    text = f"{the_boxes(boxes)} meet in a corridor, where they can only be pushed together"
    return Reason("corridor", text, line - boxes)


def too_few_goals(queries: PositionQueries, boxes: Squares, player: Square) -> Reason:
    """For two or more boxes that cannot each have a goal."""
    area = queries.range_of(boxes, player) - queries.dead_squares()
    goals = area & queries.goals
    if len(goals) >= len(boxes):
        return Reason("matching", f"{the_boxes(boxes)} cannot each reach a different goal", goals)
    is_straight = any(len({square[axis] for square in area}) == 1 for axis in range(2))
    if not is_straight and (line := _barrier(queries, area, len(boxes))):
        text = (
            f"one of {the_boxes(boxes)} has to get to {line[0]}, and none can without being lost;"
            f" short of it they have only {the_goals(goals)}"
        )
        return Reason("line", text, [*line[1], *goals])
    return Reason("matching", f"{the_boxes(boxes)} can reach only {the_goals(goals)}", goals)


def _barrier(
    queries: PositionQueries, area: Squares, boxes: int
) -> tuple[str, list[Square]] | None:
    """The name and floor of a row or column just past `area`, with too few goals before it."""
    for axis in range(2):
        for sign in (1, -1):
            edge = max(sign * square[axis] for square in area)
            if (
                sum(sign * goal[axis] <= edge for goal in queries.goals)
                < boxes
                <= len(queries.goals)
            ):
                index = sign * (edge + 1)
                return line_name(axis, index), [s for s in queries.floor if s[axis] == index]
    return None
