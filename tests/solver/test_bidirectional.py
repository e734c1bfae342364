"""The bidirectional search, and the deadlocks that are listed for it, against the oracle."""

import random

import pytest
from engine_parts import numbered
from oracle import fewest_pushes, position, pushes_from_start, pushes_to_finish, region
from random_levels import draw, rectangle, room, solved_room

from benchmarks.shortest import finish
from sokoban import DETECTORS
from sokoban.native.memory import Budget
from sokoban.search.base import Outcome
from sokoban.solver.job import Job, Layout
from sokoban.solver.layout import playable
from sokoban.solver.portfolio import portfolio
from sokoban.solver.runner import Runner
from sokoban.solver.scheduler import Strategy, take_turns
from sokoban.solver.strategies import bidirectional, list_deadlocks

ROOMS = [room(seed) for seed in range(200)]


def search(job):
    runner = Runner(job)
    return runner, finish(take_turns(runner, [Strategy("bidirectional", bidirectional)]))


def play(layout, pushes):
    """The boxes and the player's region after the pushes, each of which must be legal."""
    boxes, player = layout.boxes, layout.player
    for source, target in pushes:
        behind = (2 * source[0] - target[0], 2 * source[1] - target[1])
        assert source in boxes
        assert target in layout.floor - boxes
        assert behind in region(layout.floor - boxes, player)
        boxes, player = boxes - {source} | {target}, source
    return boxes, region(layout.floor - boxes, player)


def spread_over_words(layout, rng):
    """Two lone squares widen the board, so that the level lies across the words of a bit set."""
    down, right = rng.randint(2, 9), rng.randint(2, 9)

    def moved(squares):
        return frozenset((row + down, column + right) for row, column in squares)

    floor = moved(layout.floor) | {(0, 0), (22, 22)}
    return Layout(floor, moved(layout.boxes), moved(layout.goals), *moved([layout.player]))


@pytest.mark.parametrize("is_wide", [False, True])
@pytest.mark.parametrize("enabled", [DETECTORS, ["patterns"], []], ids=["all", "patterns", "none"])
def test_the_verdict_is_right_and_the_solution_legal(enabled, is_wide):
    rng, cuts = random.Random(1), 0
    for level in ROOMS:
        layout = spread_over_words(playable(level), rng) if is_wide else playable(level)
        runner, ending = search(Job(layout, Budget(1 << 28), set(DETECTORS).difference(enabled)))
        if fewest_pushes(level):
            assert ending.outcome is Outcome.SOLVED, level
            assert play(layout, ending.pushes)[0] == layout.goals, level
        else:
            assert ending.outcome is Outcome.EXHAUSTED, level
        cuts += runner.statistics.detectors.counts().get("patterns", (0, 0))[1]
    assert (cuts > 100) == ("patterns" in enabled)


def test_the_player_ends_where_a_part_asks():
    rng, verdicts = random.Random(2), []
    for level in ROOMS:
        job = Job(playable(level), Budget(1 << 28))
        job.way_out = rng.choice(sorted(level.floor - level.goals))
        ending = search(job)[1]
        verdicts.append(position(level.floor, level.goals, job.way_out) in pushes_from_start(level))
        assert ending.outcome is (Outcome.SOLVED if verdicts[-1] else Outcome.EXHAUSTED), level
        assert not verdicts[-1] or job.way_out in play(job.layout, ending.pushes)[1], level
    assert 50 < sum(verdicts) < 150


@pytest.mark.parametrize("backward", [False, True], ids=["forward", "backward"])
def test_no_listed_deadlock_lies_on_a_solution(backward):
    cuts = 0
    for level in ROOMS:
        runner = Runner(Job(playable(level), Budget(1 << 28), set(DETECTORS) - {"patterns"}))
        list(list_deadlocks(runner))
        reached, live = pushes_from_start(level), pushes_to_finish(level)
        for each in live if backward else reached:
            is_cut = runner.tables.pruner(backward).is_dead(*numbered(runner.board, *each))
            assert not (is_cut and each in reached and each in live), level
            cuts += is_cut
    assert cuts > 100


def test_a_full_table_is_no_proof():
    floor = rectangle(8, 8)
    boxes = [(row, column) for row in range(2, 8) for column in range(2, 8) if (row + column) % 2]
    level = draw(floor, boxes, random.Random(3).sample(sorted(floor), len(boxes)), (1, 1))
    runner, ending = search(Job(playable(level), Budget(4 << 20), set(DETECTORS)))
    assert runner.statistics.nodes > 100
    assert ending.outcome is Outcome.OUT_OF_MEMORY


def test_it_runs_only_on_small_boards_that_do_not_start_solved():
    def runs_on(level):
        job = Job(playable(level), Budget(1 << 28), nontrivial=level.starts_solved)
        return "bidirectional" in [each.name for each in portfolio(Runner(job), "auto")]

    assert runs_on(draw(rectangle(8, 10), [(2, 2)], [(3, 3)], (1, 1)))
    assert not runs_on(draw(rectangle(9, 9), [(2, 2)], [(3, 3)], (1, 1)))
    assert not runs_on(solved_room(1))
