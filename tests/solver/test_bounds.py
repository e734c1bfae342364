"""No bound exceeds the pushes that brute force needs, and each is sometimes above the matching."""

import random
from contextlib import suppress
from itertools import chain

import pytest
from engine_parts import numbered, runner_of
from oracle import fewest_moves, fewest_pushes, pushes_from_start, pushes_to_finish, region
from random_levels import draw, goal_room, room

from benchmarks.shortest import check_bounds, finish
from sokoban import Level, load
from sokoban.heuristics.assignment import Assignment
from sokoban.heuristics.lazy import costly_bounds
from sokoban.heuristics.pattern_database import PatternDatabase
from sokoban.heuristics.registry import REGISTRY
from sokoban.heuristics.walled_matching import WalledMatching
from sokoban.search.base import Outcome
from sokoban.solver.exhaustive import backward_astar, best_heuristic, forward_astar
from sokoban.solver.job import Finished
from sokoban.solver.lower_bounds import by_relaxation, by_zones, fill_database

SEEDS = range(300)


@pytest.mark.parametrize("largest", [1, 2, 4])
def test_patterns_and_walls_at_every_position(largest):
    raised = refuted = 0
    for level in map(room, SEEDS):
        runner = runner_of(level)
        list(fill_database(runner, largest))
        matching, left = Assignment(runner.tables.forward.distances), pushes_to_finish(level)
        lazy = costly_bounds(runner.tables.database)
        for boxes, player in list(pushes_from_start(level))[:150]:
            position = numbered(runner.board, boxes, player)
            if (plain := matching.bound(*position)) is None:
                continue
            bound = lazy.bound(*position, plain)
            if (boxes, player) in left:
                assert plain <= bound <= left[boxes, player], level
                assert (left[boxes, player] - bound) % 2 == 0, level
                raised += bound > plain
                if len(boxes) <= largest:
                    assert bound == left[boxes, player], level
            refuted += bound is None
    assert raised > 5
    assert refuted > 10


@pytest.mark.parametrize("name", REGISTRY)
def test_a_heuristic_that_claims_to_be_admissible_is_so_at_every_position(name):
    for level in map(room, SEEDS):
        tables = runner_of(level).tables
        heuristic = REGISTRY[name](tables.distances)
        for (boxes, player), left in list(pushes_to_finish(level).items())[:150]:
            value = heuristic.value(*numbered(tables.board, boxes, player))
            assert value is not None, level
            assert 0 <= value <= (left if heuristic.admissible else value), level


def test_backward_patterns_at_every_position():
    raised = 0
    for level in filter(fewest_pushes, map(room, SEEDS)):
        runner = runner_of(level)
        distances = runner.tables.backward.distances
        database = PatternDatabase(runner.tables.backward_potentials)
        list(fill_database(runner, 3, database))
        matching, lazy = Assignment(distances), costly_bounds(database)
        for (boxes, player), made in list(pushes_from_start(level).items())[:150]:
            if (boxes, player) not in pushes_to_finish(level):
                continue
            position = numbered(runner.board, boxes, player)
            plain = matching.bound(*position)
            bound = lazy.bound(*position, plain)
            assert plain <= bound <= made, level
            raised += bound > plain
    assert raised > 10


@pytest.mark.parametrize("largest", [1, 3])
def test_easier_games(largest):
    raised = 0
    for level in map(room, SEEDS):
        runner = runner_of(level)
        try:
            list(chain(fill_database(runner, largest), by_relaxation(runner), by_zones(runner)))
        except Finished:
            assert fewest_pushes(level) is None, level
            continue
        if (pushes := fewest_pushes(level)) is not None:
            assert runner.bounds.length <= pushes, level
            raised += runner.bounds.length > runner.bounds.matching
    assert raised > 10


def test_zones_count_the_parking_in_goal_rooms():
    raised = 0
    for level in map(goal_room, range(700)):
        runner = runner_of(level)
        with suppress(Finished):
            list(by_zones(runner))
            if runner.bounds.length > runner.bounds.matching and (pushes := fewest_pushes(level)):
                assert runner.bounds.length <= pushes, level
                raised += 1
    assert raised > 5


def test_a_frozen_box_lengthens_the_way_round_it():
    level = Level.from_xsb("""
########
#  @   #
# $ #  #
#  *#  #
#  ##  #
#   .  #
#      #
########
""")
    runner = runner_of(level)
    boxes, player = numbered(runner.board, level.boxes, level.player)
    walled = WalledMatching(runner.tables.forward.distances)
    assert walled.bound_of(boxes, [], player) == runner.bounds.matching
    assert walled.bound_of(boxes, [runner.board.number((3, 3))], player) == fewest_pushes(level)


def test_astar_from_the_goals():
    for level in map(room, SEEDS):
        runner = runner_of(level)
        search = backward_astar(runner)
        solved = search.run(1 << 40) is Outcome.SOLVED
        length = runner.trace(search.solution(), "pushes").score.pushes if solved else None
        assert length == fewest_pushes(level), level


def test_the_bound_on_moves_at_positions_all_over_a_room():
    raised = 0
    for seed in SEEDS[::3]:
        level, rng = room(seed), random.Random(seed)
        runner = runner_of(level)
        heuristic = finish(best_heuristic(runner, by_moves=True))
        live = sorted((sorted(boxes), player) for boxes, player in pushes_to_finish(level))
        for boxes, corner in rng.sample(live, min(len(live), 6)):
            player = rng.choice(sorted(region(level.floor - set(boxes), corner)))
            position = draw(level.floor, boxes, level.goals, player)
            bound = heuristic.value(*numbered(runner.board, boxes, player))
            assert bound <= (0 if position.starts_solved else fewest_moves(position)), position
            raised += bound > pushes_to_finish(level)[frozenset(boxes), corner]
    assert raised > 100


@pytest.mark.parametrize("goal", range(3, 8))
def test_a_box_stops_on_a_goal_in_a_tunnel(goal):
    row = list("#@$      #")
    row[goal] = "."
    runner = runner_of(Level.from_xsb(f"##########\n{''.join(row)}\n##########"))
    search = forward_astar(runner, runner.tables.forward, False)
    assert search.run(1 << 40) is Outcome.SOLVED
    assert (len(search.solution()), search.nodes) == (goal - 2, 1)


def test_along_published_solutions(shared_data):
    for level in load(shared_data / "sokoban" / "known-solutions.sok")[::12]:
        counts = check_bounds(level, largest=2)
        assert counts["patterns and walls", "wrong"] == counts["relaxation", "wrong"] == 0, level
        assert counts["moves", "wrong"] == 0, level
