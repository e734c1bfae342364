"""Side-aware distances of a lone box, against a plain search."""

import random

import pytest
from engine_parts import SHAPES, WIDE_SHAPES, bare_board, floors
from oracle import neighbours, regions
from random_levels import rectangle

from sokoban.engine.box_sides import BoxSideGraph
from sokoban.engine.distances import DistanceTable


def distances_to(target, areas, backward):
    """By (box, index of the player's area in `areas[box]`), searching against the play."""

    def box_side(box, player):
        return box, next(index for index, area in enumerate(areas[box]) if player in area)

    found = {(target, index): 0 for index in range(len(areas[target]))}
    queue = list(found)
    for box, index in queue:
        for side, player in enumerate(neighbours(box)):
            if player not in areas[box][index]:
                continue
            earlier = (
                (neighbours(box)[side ^ 2], box) if backward else (player, neighbours(player)[side])
            )
            if all(square in areas for square in earlier) and box_side(*earlier) not in found:
                found[box_side(*earlier)] = found[box, index] + 1
                queue.append(box_side(*earlier))
    return found


def check_floor(floor):
    rng = random.Random(len(floor))
    board = bare_board(floor)
    side_graph = BoxSideGraph(board)
    areas = {box: regions(floor - {box}) for box in sorted(floor)}
    assert side_graph.count == sum(map(len, areas.values()))
    targets = rng.sample(sorted(floor), 5)
    for backward in (False, True):
        distances = DistanceTable(
            side_graph, backward, [board.number(target) for target in targets]
        )
        tables = [distances_to(target, areas, backward) for target in targets]
        for box, around in areas.items():
            finite = []
            for index, area in enumerate(around):
                expected = [table.get((box, index)) for table in tables]
                finite += [distance for distance in expected if distance is not None]
                for player in (min(area), max(area)):
                    assert distances.to_targets(board.number(box), board.number(player)) == expected
            assert distances.least_distance(board.number(box)) == min(finite, default=None)


@pytest.mark.parametrize("shape", SHAPES)
def test_distances(shape):
    for floor in floors(*SHAPES[shape])[1:]:
        check_floor(floor)


@pytest.mark.parametrize("shape", WIDE_SHAPES)
def test_distances_on_wide_boards(shape):
    whole = rectangle(*WIDE_SHAPES[shape])
    check_floor(floors(9, 9)[1] | {square for square in whole if 1 in square})


def test_a_table_too_large_is_left_out():
    board = bare_board(rectangle(60, 60))
    distances = DistanceTable(BoxSideGraph(board), False, board.floor_squares[:1800])
    assert not distances.has_table
    assert distances.least_distance(board.number((40, 30))) == 10
    assert distances.least_distance(board.number((60, 30))) is None
