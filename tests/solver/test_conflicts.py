"""Conflict search and what is built on it, against brute force."""

import random
from contextlib import suppress
from itertools import islice

import pytest
from engine_parts import numbered, runner_of
from oracle import fewest_pushes, pushes_from_start, pushes_to_finish, region
from random_levels import goal_room, room

from benchmarks.shortest import finish
from sokoban import Level, solve, verify
from sokoban.engine.walking import Walker
from sokoban.heuristics.assignment import Assignment
from sokoban.heuristics.lazy import costly_bounds
from sokoban.model.replay import pushed_boxes
from sokoban.search.base import Outcome
from sokoban.solver.incumbent import Incumbent
from sokoban.solver.job import Finished
from sokoban.solver.lower_bounds import bringing, by_relaxation
from sokoban.solver.resolving import Packer
from sokoban.solver.restarts import by_openings
from sokoban.solver.runner import MILLISECOND

LEVELS = [*map(room, range(200)), *map(goal_room, range(40))]
SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))


def pushes_if_boxes_vanish(level):
    """The fewest pushes to bring every box to some goal, where it leaves the board."""
    layer = {(level.boxes - level.goals, level.player)}
    seen, pushes = set(layer), 0
    while layer:
        if any(not boxes for boxes, _ in layer):
            return pushes
        following = set()
        for boxes, player in layer:
            reach = region(level.floor - boxes, player)
            for row, column in boxes:
                for down, right in SIDES:
                    ahead = row + down, column + right
                    if (row - down, column - right) in reach and ahead in level.floor - boxes:
                        moved = (boxes ^ {(row, column), ahead}) - level.goals
                        following.add((moved, (row, column)))
        layer, pushes = following - seen, pushes + 1
        seen |= layer
    return None


def test_it_solves_just_the_levels_whose_boxes_can_all_vanish():
    outcomes = []
    for level in LEVELS:
        runner = runner_of(level)
        search = bringing(runner, runner.board.goal_squares, runner.tables.database)
        outcomes.append(search.run(20 * MILLISECOND))
        if outcomes[-1] is Outcome.EXHAUSTED:
            assert fewest_pushes(level) is None, level
        is_solved = outcomes[-1] is Outcome.SOLVED
        assert is_solved == (pushes_if_boxes_vanish(level) is not None), level
    assert outcomes.count(Outcome.EXHAUSTED) > 10
    assert outcomes.count(Outcome.SOLVED) > 100


def test_learned_patterns_hold_at_every_position():
    raised = refuted = 0
    for seed, level in enumerate(LEVELS):
        runner, rng = runner_of(level), random.Random(seed)
        with suppress(Finished):
            list(by_relaxation(runner))
        if not runner.tables.database.count:
            continue
        matching, left = Assignment(runner.tables.distances), pushes_to_finish(level)
        lazy = costly_bounds(runner.tables.database)
        positions = [*islice(pushes_from_start(level), 100), *left]
        for boxes, player in positions[:100] + rng.sample(positions, min(len(positions), 100)):
            position = numbered(runner.board, boxes, player)
            if (plain := matching.bound(*position)) is None:
                continue
            bound = lazy.bound(*position, plain)
            if (boxes, player) in left:
                assert bound is not None, level
                assert plain <= bound <= left[boxes, player], level
                raised += bound > plain
            refuted += bound is None
    assert raised > 20
    assert refuted > 20


def conflicts_in_a_row(count):
    """Rooms along a corridor. In each, two boxes must make way for each other."""
    rows = ["#######", "#     #", "# $$..#", "#     #", "#     #", "## ####", " " * 7, "#" * 7]
    lines = ["#" + row * count + "#" for row in rows]
    lines[6] = "#@" + lines[6][2:]
    return Level.from_xsb("\n".join(lines))


@pytest.mark.parametrize("count", [2, 35])
def test_conflicts_in_different_rooms_add_up(count):
    one, runner = conflicts_in_a_row(1), runner_of(conflicts_in_a_row(count))
    assert fewest_pushes(one) > runner_of(one).bounds.matching
    list(by_relaxation(runner))
    assert runner.bounds.length == count * fewest_pushes(one)


def test_a_level_of_seventy_boxes_is_proved():
    result = solve(conflicts_in_a_row(35), optimal="pushes", node_limit=2_000_000)
    assert (result.optimal, result.pushes) == ("pushes", 35 * fewest_pushes(conflicts_in_a_row(1)))


def solves(level, runner, pushes):
    moves = Walker(runner.board).lurd(runner.tables.squares(pushes))
    return verify(level, moves).status == "solved"


def test_packing_makes_legal_pushes_and_mostly_the_fewest():
    solvable = fewest = 0
    for level in filter(fewest_pushes, LEVELS[::4]):
        runner, lengths = runner_of(level), []
        packer = Packer(runner, Incumbent(runner, "pushes"))
        for seed in range(5):
            search = finish(packer.search(seed))
            if finish(runner.pursue(search, 20 * MILLISECOND)) is Outcome.SOLVED:
                assert solves(level, runner, search.solution()), level
                lengths.append(len(search.solution()))
        solvable += 1
        fewest += fewest_pushes(level) in lengths
    assert fewest > 0.9 * solvable


def test_openings_shorten_rough_solutions():
    shortened = 0
    for level in filter(fewest_pushes, LEVELS):
        runner = runner_of(level)
        best = Incumbent(runner, "pushes")
        rough = solve(level, algorithm="greedy", bare=True)
        best.adopt(pushed_boxes(level, rough.solution), "given")
        if rough.pushes > fewest_pushes(level):
            list(islice(by_openings(runner, best), 100))
            assert solves(level, runner, best.path.made), level
            shortened += best.length < rough.pushes
    assert shortened
