"""Macro moves, against a search that floods after every step."""

import random

import pytest
from engine_parts import SHAPES, WIDE_SHAPES, bare_board, floors, numbered, scatter
from oracle import box_moves, position, regions
from random_levels import rectangle

from sokoban.engine.box_sides import BoxSideGraph
from sokoban.engine.distances import DistanceTable
from sokoban.engine.macros import Macros

directions = pytest.mark.parametrize("backward", [False, True], ids=["pushes", "pulls"])


def journeys(floor, boxes, player, box, backward):
    """The fewest steps to each other (square, player's region) that one box can be taken to."""
    floor -= boxes - {box}
    root = position(floor, frozenset([box]), player)
    steps, queue = {root: 0}, [root]
    for parent in queue:
        for _, target, stand in box_moves(floor, *parent, backward):
            child = position(floor, frozenset([target]), stand)
            if child not in steps:
                steps[child] = steps[parent] + 1
                queue.append(child)
    del steps[root]
    return steps


def check_box(macros, board, floor, boxes, player, box, backward):
    """Returns how many moves were compared."""
    placed, stand = numbered(board, boxes, player)
    others = boxes - {box}
    lengths = {}
    moves = macros.moves(placed, stand, board.number(box))
    for target, side, areas in moves:
        square, end = board.square(target), board.square(board.neighbour(target, side))
        assert areas == len(regions(floor - others - {square}))
        steps = macros.single_steps(placed, stand, [(board.number(box), target, side)])
        assert steps[0][0] == board.number(box)
        assert steps[-1][1:] == (target, side)
        lengths[position(floor - others, frozenset([square]), end)] = len(steps)
    assert len(lengths) == len(moves)
    assert lengths == journeys(floor, boxes, player, box, backward)
    return len(moves)


def unpruned(board, backward):
    return Macros(
        DistanceTable(BoxSideGraph(board), backward, board.floor_squares[:1], prune=False)
    )


@directions
@pytest.mark.parametrize("shape", SHAPES)
def test_targets_sides_lengths_and_regions(shape, backward):
    rng = random.Random(shape)
    compared = 0
    for floor in floors(*SHAPES[shape]):
        board = bare_board(floor)
        macros = unpruned(board, backward)
        for _ in range(1 + 300 // len(floor)):
            boxes, player = scatter(
                rng, floor, len(floor) // (4 if len(floor) > 300 else rng.choice([4, 6, 9]))
            )
            movable = sorted({move[0] for move in box_moves(floor, boxes, player, backward)})
            for box in [*movable[: 1 if len(floor) > 200 else 2], max(boxes)]:
                compared += check_box(macros, board, floor, boxes, player, box, backward)
    assert compared > 5


@directions
@pytest.mark.parametrize("shape", WIDE_SHAPES)
def test_wide_boards(shape, backward):
    # A room in the far corner, at the end of a corridor along two edges.
    height, width = WIDE_SHAPES[shape]
    room = {(height + 1 - row, width + 1 - column) for row, column in floors(7, 7)[0]}
    edges = {square for square in rectangle(height, width) if square[0] == 1 or square[1] == width}
    floor = frozenset(room | edges)
    board = bare_board(floor)
    macros = unpruned(board, backward)
    boxes, player = scatter(random.Random(1), frozenset(room), 4)
    assert sum(check_box(macros, board, floor, boxes, player, box, backward) for box in boxes) > 5


def test_a_pruned_course_keeps_boxes_off_dead_squares():
    board = bare_board(rectangle(5, 5))
    macros = Macros(DistanceTable(BoxSideGraph(board), False, [board.number((3, 3))]))
    box = board.number((2, 2))
    targets = {board.square(move[0]) for move in macros.moves([box], board.number((1, 1)), box)}
    assert targets == {(row, column) for row in (2, 3, 4) for column in (2, 3, 4)} - {(2, 2)}


@directions
def test_a_chain_of_macros_splits_into_legal_steps(backward):
    rng = random.Random(2)
    floor = floors(9, 11)[0]
    board = bare_board(floor)
    macros = unpruned(board, backward)
    boxes, player = scatter(rng, floor, 12)
    placed, stand = numbered(board, boxes, player)
    chain = []
    for source in placed.copy():
        if moves := macros.moves(placed, stand, source):
            target, side, _ = rng.choice(moves)
            chain.append((source, target, side))
            placed[placed.index(source)], stand = target, board.neighbour(target, side)
    assert len(chain) > 3

    for source, target, side in macros.single_steps(*numbered(board, boxes, player), chain):
        step = tuple(map(board.square, (source, target, board.neighbour(target, side))))
        assert step in box_moves(floor, boxes, player, backward)
        boxes, player = boxes - {step[0]} | {step[1]}, step[2]
    assert boxes == set(map(board.square, placed))
