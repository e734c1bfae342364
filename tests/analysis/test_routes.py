"""Subtask questions against brute force."""

import random

import oracle
import pytest
from random_levels import room

from sokoban import Level, find_route, verify
from sokoban.analysis.route_search import RouteSearch
from sokoban.deadlocks.pruner import Pruner, distances_for
from sokoban.deadlocks.registry import DETECTORS
from sokoban.deadlocks.statistics import DetectorStatistics
from sokoban.engine.board import Board
from sokoban.engine.box_sides import BoxSideGraph
from sokoban.native.memory import Budget


def arrivals(level, box, via=None, player=None):
    """Each solvable position that pushes lead to by way of `via`, with where the box then is."""
    live = oracle.pushes_to_finish(level)
    queue = [(oracle.position(level.floor, level.boxes, player or level.player), box, not via)]
    seen = set(queue)
    for (boxes, stand), at, passed in queue:
        if (boxes, stand) not in live:
            continue
        if passed := passed or via in oracle.region(level.floor - boxes, stand):
            yield boxes, stand, at
        for source, target, after in oracle.box_moves(level.floor, boxes, stand, False):
            child = oracle.position(level.floor, boxes - {source} | {target}, after)
            if (state := (child, target if at == source else at, passed)) not in seen:
                seen.add(state)
                queue.append(state)


def possible_targets(level, box, via, restore):
    ends = arrivals(level, box, via)
    if restore and via:
        there = oracle.position(level.floor, level.boxes, via)
        ends = arrivals(level, box, player=via) if (*there, None) in ends else ()
    possible = set()
    for boxes, stand, at in ends:
        if not restore or boxes - {at} == level.boxes - {box}:
            possible |= {at} if box else oracle.region(level.floor - boxes, stand)
    return possible


def follow(level, box, moves):
    """The level after the moves, where the box then is, and the squares that the player was on."""
    played, parents = verify(level, moves), [level.player]
    assert played.solution == moves
    for move in moves:
        side = "lurd".index(move.lower())
        parents.append(oracle.neighbours(parents[-1])[side])
        box = oracle.neighbours(box)[side] if parents[-1] == box else box
    return Level.from_xsb(played.board), box, parents


@pytest.mark.parametrize("seed", range(60))
def test_answers_match_brute_force(seed):
    level, rng = room(seed), random.Random(seed)
    for source in (rng.choice(sorted(level.boxes)), rng.choice(sorted(level.floor - level.boxes))):
        box, via = (source, None) if source in level.boxes else (None, source)
        for restore in (False, True):
            possible = possible_targets(level, box, via, restore)
            for target in rng.sample(sorted(level.floor), 4) + sorted(possible)[-1:]:
                route = find_route(level, source, target, restore=restore, time_limit=None)
                assert route.answer == ("yes" if target in possible else "no")
                if route.answer == "yes":
                    end, at, parents = follow(level, box, route.route)
                    assert (at or end.player) == target
                    assert box or via in parents
                    assert oracle.start(end) in oracle.pushes_to_finish(level)
                    assert not restore or end.boxes - {at} == level.boxes - {box}


def test_the_way_to_the_starting_square_comes_first():
    level = Level.from_xsb("########\n#@ $.  #\n########")
    found = find_route(level, (1, 2), (1, 1))
    assert (found.answer, found.route, found.pushes, found.moves) == ("yes", "rl", 0, 2)
    assert find_route(level, (1, 1), (1, 2), moves="rR").route == "llr"
    level = Level.from_xsb("########\n#@$  . #\n########")
    found = find_route(level, (1, 3), (1, 1))
    assert (found.answer, found.route, found.pushes, found.moves) == ("yes", "RRll", 2, 4)


def test_a_starting_square_out_of_reach_is_named():
    level = Level.from_xsb("########\n#@ $.  #\n########")
    found = find_route(level, (1, 6), (1, 5))
    assert (found.answer, found.route, found.pushes, found.moves) == ("no", None, None, None)
    assert found.reason.startswith("The player cannot get to the starting square G2")
    assert "to C2 and from there to F2" in find_route(level, (1, 2), (1, 5)).reason


def test_a_box_is_pushed_aside_and_back():
    level = Level.from_xsb("########\n#  #   #\n#@ *   #\n#  #   #\n########")
    assert find_route(level, None, (1, 6), restore=True).answer == "yes"
    moves = find_route(level, None, (1, 6), restore=True).route
    assert [move for move in moves if move.isupper()] == list("RRLL")
    assert find_route(level, None, (1, 6)).route.count("L") == 0


def test_moves_lead_to_the_position_first():
    level = Level.from_xsb("#######\n#@$ . #\n#######")
    assert find_route(level, (1, 3), (1, 4), moves="r").route == "R"
    assert "already dead" in find_route(level, None, (1, 1), moves="rrr").reason


@pytest.mark.parametrize(
    ("square", "message"),
    [((0, 0), "A1 is a wall"), ((40, 1), "B41 is off the floor"), ((-1, 0), "off the floor")],
)
def test_squares_must_be_floor(square, message):
    level = room(0)
    for source, target in ((square, level.player), (None, square)):
        with pytest.raises(ValueError, match=message):
            find_route(level, source, target)


def test_one_of_the_equal_ways_over_an_open_floor_is_followed():
    rows = ["#" * 62, *[f"#{'':60}#"] * 60, "#" * 62]
    rows[2], rows[55] = "#@$".ljust(61) + "#", "#".ljust(58) + ".  #"
    level = Level(tuple(rows))
    budget = Budget(1 << 26)
    board = Board(budget, level.floor, level.boxes, level.goals, level.player)
    statistics = DetectorStatistics(DETECTORS)
    pruner = Pruner(distances_for(BoxSideGraph(board), False, statistics), statistics)
    before = board.work
    pushes = RouteSearch(pruner, board.number((2, 2)), board.number((3, 2)), False).next_arrival()
    one_push, before = board.work - before, board.work
    assert len(pushes) == 1
    search = RouteSearch(pruner, board.number((2, 2)), board.number((55, 58)), False)
    assert len(search.next_arrival()) == 53 + 56
    assert board.work - before < 300 * one_push
