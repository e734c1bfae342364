"""No live position is called dead.

Forward, live means that the level can be finished. Backward, that the start leads there.
"""

from itertools import combinations

import pytest
from engine_parts import numbered, pruner_of
from oracle import neighbours, pushes_from_start, pushes_to_finish
from random_levels import room

from sokoban import DETECTORS
from sokoban.deadlocks.registry import REGISTRY, Stage

directions = pytest.mark.parametrize("backward", [False, True], ids=["forward", "backward"])


def interrogate(level, backward, only=DETECTORS, rounds=1):
    """Ask about the dead positions, from which the pruner learns, then about the live ones."""
    pruner = pruner_of(level, backward, only)
    board = pruner.board
    live, met = pushes_to_finish(level), pushes_from_start(level)
    if backward:
        live, met = met, live
    dead = [numbered(board, *position) for position in met if position not in live]
    alive = [numbered(board, *position) for position in live]
    for _ in range(rounds):
        dead = [position for position in dead if not pruner.is_dead(*position)]
        for boxes, player in alive:
            assert not pruner.is_dead(boxes, player), describe(level, board, boxes, player)
    return pruner


def describe(level, board, boxes, player):
    return f"boxes {sorted(map(board.square, boxes))}, player {board.square(player)} in\n{level}"


@directions
def test_all_detectors_together(backward):
    # The learner tries harder at a group's 4th, 16th and 64th sighting.
    pruners = [interrogate(room(seed), backward, rounds=17) for seed in range(300)]
    assert sum(pruner.shared.learned.count for pruner in pruners) > 50


@directions
@pytest.mark.parametrize("detector", DETECTORS)
def test_each_detector_alone(detector, backward):
    for seed in range(60):
        interrogate(room(seed), backward, [detector], rounds=5)


@directions
@pytest.mark.parametrize("detector", [entry.name for entry in REGISTRY if entry.subsets])
def test_each_detector_shown_only_some_boxes(detector, backward):
    for level in map(room, range(60)):
        pruner = pruner_of(level, backward, [detector])
        for position in pushes_from_start(level) if backward else pushes_to_finish(level):
            boxes, player = numbered(pruner.board, *position)
            for some in combinations(boxes, len(boxes) - 1) if len(boxes) > 1 else ():
                assert not pruner.is_dead(some, player), describe(level, pruner.board, some, player)


@directions
@pytest.mark.parametrize("detector", ["corral", "diagonal", "room"])
def test_patterns_from_each_source(detector, backward):
    only = [detector, "patterns"]
    pruners = [interrogate(room(seed), backward, only, rounds=5) for seed in range(120)]
    assert sum(pruner.shared.learned.count for pruner in pruners) > 10


@directions
def test_larger_rooms_at_length(backward):
    levels = [room(seed, spare=6) for seed in range(15) if seed % 5 in (2, 3)]
    pruners = [interrogate(level, backward, rounds=65) for level in levels]
    assert sum(pruner.shared.learned.count for pruner in pruners) > 10


@directions
def test_the_tests_round_a_box_that_has_just_moved(backward):
    only = [entry.name for entry in REGISTRY if entry.stage in (Stage.SQUARE, Stage.MOVE)]
    for level in map(room, range(100)):
        pruner = pruner_of(level, backward, only)
        for boxes, player in pushes_from_start(level) if backward else pushes_to_finish(level):
            placed, stand = numbered(pruner.board, boxes, player)
            beside = {near for box in boxes for near in neighbours(box)}
            for square in pruner.board.walkable(placed, stand):
                if pruner.board.square(square) in beside:
                    assert not pruner.is_dead(placed, square), level
