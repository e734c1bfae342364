"""History, positions and mouse routes, against the rules and against brute force."""

import random
from collections import deque

import pytest

from sokoban import Level, verify
from sokoban.viewer.game import GameTree
from sokoban.viewer.positions import beside
from sokoban.viewer.routes import BoxRoutes, walk

HALL = Level.from_xsb("#########\n#       #\n# $   $ #\n#@  ..  #\n#       #\n#########")


def lines_of(game):
    """Every line of the tree, written out from the start."""
    line, lines = "", set()
    for place, moves in game.outline():
        line = line[:place] + moves
        lines.add(line)
    return lines


def assert_follows_rules(game):
    played = verify(game.level, game.moves)
    position = Level.from_xsb(played.board)
    assert (game.moves, game.pushes) == (played.solution, played.pushes)
    assert (game.player, game.boxes) == (position.player, position.boxes)


@pytest.mark.parametrize("seed", range(5))
def test_random_play_follows_the_rules_and_loses_no_line(seed):
    chance, game, reached = random.Random(seed), GameTree(HALL), set()
    others = [game.undo, game.redo, game.restart, game.switch_branch, lambda: game.undo("box")]
    for _ in range(400):
        if chance.random() < 0.3:
            chance.choice(others)()
        else:
            game.play("".join(chance.choices("lurd", k=chance.randint(1, 3))))
        assert_follows_rules(game)
        reached.add(game.moves)
    lines = lines_of(game)
    assert all(any(line.startswith(moves) for line in lines) for moves in reached)

    copy = GameTree(HALL)
    copy.adopt(game.outline())
    assert lines_of(copy) == lines


def test_seeking_in_a_long_line_and_branching_from_it():
    game = GameTree(HALL)
    assert game.play("u" + "RurrdLulld" * 600)
    for place in (5999, 0, 1281, 1282, 3333):
        game.seek(place)
        assert_follows_rules(game)
    game.seek(2561)
    assert game.play("RR" + "urrdLulldR" * 300)
    for place in (5000, 2562, 100):
        game.seek(place)
        assert_follows_rules(game)


def fewest_pushes(level, box):
    """By brute force over every place of the box and the player."""
    free = level.floor - (level.boxes - {box})
    costs, queue = {}, deque([(box, level.player, 0)])
    while queue:
        at, player, cost = queue.popleft()
        if (at, player) in costs:
            continue
        costs[at, player] = cost
        for way in "lurd":
            step = beside(player, way)
            if step == at and beside(at, way) in free:
                queue.append((beside(at, way), step, cost + 1))
            elif step != at and step in free:
                queue.appendleft((at, step, cost))
    return {at: cost for (at, _), cost in reversed(costs.items()) if at != box}


@pytest.mark.parametrize("seed", range(40))
def test_a_dragged_box_takes_the_fewest_pushes(seed):
    cells = list("@***" + "#" * 9 + " " * 29)
    random.Random(seed).shuffle(cells)
    inside = ["#" + "".join(cells[at : at + 7]) + "#" for at in range(0, 42, 7)]
    level = Level(("#" * 9, *inside, "#" * 9))
    assert walk(level, level.boxes, level.player, level.player) == ""
    for box in level.boxes & level.floor:
        routes, expected = (
            BoxRoutes(level, level.boxes, level.player, box),
            fewest_pushes(level, box),
        )
        assert routes.targets == expected.keys()
        for target, pushes in expected.items():
            game = GameTree(level)
            assert game.play(routes.moves_to(target))
            assert (game.pushes, game.boxes) == (pushes, level.boxes - {box} | {target})
