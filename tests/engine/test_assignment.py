"""The matching bound, against SciPy and against the true pushes left."""

import math
import random

import pytest
from engine_parts import SHAPES, bare_board, board_of, floors, numbered
from oracle import pushes_from_start, pushes_to_finish
from random_levels import room
from scipy.optimize import linear_sum_assignment

from sokoban.engine.box_sides import BoxSideGraph
from sokoban.engine.distances import DistanceTable
from sokoban.heuristics.assignment import Assignment

directions = pytest.mark.parametrize("backward", [False, True], ids=["pushes", "pulls"])


def cheapest(rows):
    costs = [[math.inf if cost is None else cost for cost in row] for row in rows]
    try:
        boxes, targets = linear_sum_assignment(costs)
    except ValueError:  # infeasible
        return None
    return sum(costs[box][target] for box, target in zip(boxes, targets, strict=True))


@directions
@pytest.mark.parametrize("shape", SHAPES)
def test_the_warm_bound_and_its_look_ahead_match_scipy(shape, backward):
    rng = random.Random(shape)
    bounds = []
    for floor in floors(*SHAPES[shape]):
        board = bare_board(floor)
        squares = board.floor_squares
        boxes = rng.sample(squares, min(len(floor) // 6, 14))
        distances = DistanceTable(BoxSideGraph(board), backward, boxes)
        assignment = Assignment(distances)
        live = [square for square in squares if distances.least_distance(square) is not None]
        matched = boxes
        for _ in range(60):
            boxes = matched.copy()
            for index in rng.sample(range(len(boxes)), rng.choice([1, 1, 2, len(boxes)])):
                square = rng.choice(live)
                boxes[index] = boxes[index] if square in boxes else square
            player = rng.choice([square for square in squares if square not in boxes])
            rows = {box: distances.to_targets(box, player) for box in boxes}
            bounds.append(assignment.bound(boxes, player))
            assert bounds[-1] == cheapest(rows.values())
            if bounds[-1] is None:
                continue
            matched = boxes
            # Several moves of one box in a row reuse its detours.
            for source in rng.choices(boxes, k=2):
                others = [rows[box] for box in boxes if box != source]
                for target in rng.choices(live, k=3):
                    side = rng.randrange(4)
                    if (stand := board.neighbour(target, side)) in squares:
                        expected = cheapest([*others, distances.to_targets(target, stand)])
                        assert assignment.bound_after(source, target, side) == expected
    assert None in bounds
    assert len(set(bounds)) > 5


@directions
@pytest.mark.parametrize("with_table", [True, False], ids=["matching", "nearest"])
def test_the_bound_never_passes_the_pushes_left(backward, with_table):
    for level in map(room, range(100)):
        board = board_of(level)
        targets = board.box_squares if backward else board.goal_squares
        assignment = Assignment(
            DistanceTable(BoxSideGraph(board), backward, targets, with_table=with_table)
        )
        table = pushes_from_start(level) if backward else pushes_to_finish(level)
        for position, left in table.items():
            assert assignment.bound(*numbered(board, *position)) <= left, level
