"""Rooms, corridors and doors."""

import pytest
from engine_parts import SHAPES, bare_board, floors
from oracle import neighbours, regions
from random_levels import rectangle

from sokoban.engine.rooms import floor_plan


def plan_of(floor):
    board = bare_board(frozenset(floor))
    rooms, corridors, doors = floor_plan(board)

    def squares(numbers):
        return frozenset(map(board.square, numbers))

    return set(map(squares, rooms)), set(map(squares, corridors)), squares(doors)


def test_two_rooms_and_the_corridor_between():
    left = rectangle(3, 3)
    right = frozenset((row, column + 6) for row, column in rectangle(3, 2))
    corridor = frozenset({(2, 4), (2, 5), (2, 6)})
    assert plan_of(left | corridor | right) == ({left, right}, {corridor}, {(2, 4), (2, 6)})


@pytest.mark.parametrize("shape", [(2, 2), (1, 9), (9, 1)])
def test_too_small_for_a_room(shape):
    assert plan_of(rectangle(*shape)) == (set(), {rectangle(*shape)}, set())


@pytest.mark.parametrize("shape", SHAPES)
def test_the_plan_covers_the_floor(shape):
    for floor in floors(*SHAPES[shape]):
        rooms, corridors, doors = plan_of(floor)
        indoors = frozenset().union(*rooms)
        assert indoors <= floor
        assert all(len(room) >= 6 and len(regions(room)) == 1 for room in rooms)
        assert corridors == set(map(frozenset, regions(floor - indoors)))
        beside = {near for square in indoors for near in neighbours(square)}
        assert doors == beside & (floor - indoors)
