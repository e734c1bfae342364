"""Each quick strategy alone, and the smaller levels of relays, against the oracle."""

import random
from contextlib import suppress
from functools import partial

import pytest
from oracle import fewest_pushes
from random_levels import draw, rectangle, room

from benchmarks.shortest import finish
from benchmarks.strategies import run_strategies, strategy_names
from sokoban import Level, verify
from sokoban.engine.walking import Walker
from sokoban.native.memory import Budget
from sokoban.search.base import Outcome
from sokoban.solver import turns
from sokoban.solver.configurations import Objective
from sokoban.solver.job import Finished, Job, Layout
from sokoban.solver.joining import Frontier
from sokoban.solver.layout import playable
from sokoban.solver.portfolio import portfolio, some_by_features
from sokoban.solver.relays import relay
from sokoban.solver.runner import MILLISECOND, Runner
from sokoban.solver.scheduler import Strategy, take_turns
from sokoban.solver.strategies import GREEDY, by_runs, straight

ROOMS = [room(seed) for seed in range(150)]
# These can lose a position, so that their failure proves nothing.
INCOMPLETE = ("pushing", "shifting", "parts")


def runner_for(level, memory=1 << 28):
    return Runner(Job(playable(level), Budget(memory)))


def solves(level, runner, pushes):
    return verify(level, Walker(runner.board).lurd(pushes)).status == "solved"


@pytest.mark.parametrize("name", strategy_names())
def test_a_strategy_alone_gives_no_wrong_verdict(name):
    solved = 0
    for level in ROOMS:
        result = run_strategies(level, name.__eq__, 1000 * MILLISECOND)
        right = "solved" if fewest_pushes(level) else "unsolvable"
        assert result.status == right or (result.status == "inconclusive" and name in INCOMPLETE)
        solved += result.status == "solved"
    assert solved > 50 or name == "parts"


def test_straight_runs_solve_or_say_nothing():
    solved = 0
    for level in ROOMS:
        runner = runner_for(level)
        ending = finish(take_turns(runner, [Strategy("runs", by_runs)]))
        assert ending.outcome is Outcome.GAVE_UP or solves(level, runner, ending.pushes), level
        solved += ending.outcome is Outcome.SOLVED
    assert solved > 30


def stalled(runner, backward, nodes):
    """The best position of a search that is cut short, or None if it has ended before."""
    search = Objective(runner, backward).search(GREEDY)
    search.meeting = Job(runner.job.layout, runner.job.budget).meeting_table()
    is_cut = search.run(MILLISECOND, nodes) is Outcome.NODE_LIMIT
    return Frontier.best_of(search) if is_cut else None


def test_a_relay_joins_the_ends_or_says_nothing():
    rng, outcomes = random.Random(1), []
    for level in map(room, range(600)):
        runner = runner_for(level)
        start, end = (stalled(runner, backward, rng.randint(1, 3)) for backward in (False, True))
        if start and end:
            run = partial(relay, start=start, end=end, work=100 * MILLISECOND)
            run = partial(run, portfolio=partial(some_by_features, chance=rng))
            ending = finish(take_turns(runner, [Strategy("relay", run)]))
            assert ending.outcome is Outcome.GAVE_UP or solves(level, runner, ending.pushes), level
            outcomes.append((ending.outcome, bool(fewest_pushes(level))))
    assert outcomes.count((Outcome.SOLVED, True)) > 20
    assert (Outcome.GAVE_UP, True) in outcomes


@pytest.mark.parametrize("threads", [2, 3, 8])
def test_the_threads_run_every_strategy_between_them(threads):
    runner = runner_for(ROOMS[0])
    shares = [portfolio(runner, "auto", thread, threads) for thread in range(threads)]
    names = [strategy.name for share in shares for strategy in share]
    assert sorted(names) == sorted(strategy_names() + ["turns"] * (threads // 2 - 1))


def test_the_strategy_with_most_memory_gives_way():
    runner = runner_for(Level.from_xsb("5#|#@$.#|5#"), memory=40 << 20)

    def table():
        return Job(runner.job.layout, runner.job.budget).meeting_table()

    def hoard(_):
        tables = []
        while True:
            with suppress(MemoryError):
                tables.append(table())
            runner.board.work += 1
            yield

    def need_little(_):
        for _ in range(1000):
            table()
            runner.board.work += 1
            yield
        raise Finished(Outcome.SOLVED)

    strategies = [Strategy("large", hoard), Strategy("small", need_little)]
    ending = finish(take_turns(runner, strategies, lambda: runner.board.work > 10_000))
    assert (ending.outcome, ending.strategy) == (Outcome.SOLVED, "small")


def test_every_configuration_of_turns_fits_a_score_on_a_crowded_board():
    squares = [(row, column) for row in range(2, 248) for column in range(2, 250)]
    runner = runner_for(
        draw(rectangle(250, 250), {*squares[::3]}, {*squares[1::3]}, (1, 1)), 1 << 30
    )
    goals = runner.board.goal_squares
    prices = {square: 6 if square % 2 else -6 for square in goals + runner.board.box_squares}
    for how in (*turns._OPENINGS, *turns._SEEKINGS):
        assert Objective(runner, False, target=goals, prices=prices, seed=1).search(how).nodes == 0


@pytest.mark.parametrize("algorithm", ["fess", "target"])
def test_both_threads_search_a_large_board(algorithm):
    boxes = {(2, 2 * column) for column in range(1, 20)}
    runner = runner_for(draw(rectangle(40, 40), boxes, {(9, at) for _, at in boxes}, (1, 1)))
    names = [[each.name for each in portfolio(runner, algorithm, thread, 2)] for thread in (0, 1)]
    assert names == [["runs", "plan" if algorithm == "fess" else "turns"]] * 2


def test_a_box_moves_twice_in_a_row_where_its_moves_are_capped():
    # So many boxes cap the length of a move, and only the one in the corridor can move at all.
    frozen = frozenset((row, column) for row in range(2, 12) for column in range(60))
    corridor = {(0, column) for column in range(60)}
    layout = Layout(frozen | corridor, frozen | {(0, 1)}, frozen | {(0, 59)}, (0, 0))
    runner = Runner(Job(layout, Budget(1 << 28)))
    greedy = Strategy("greedy", partial(straight, backward=False, how=GREEDY))
    ending = finish(take_turns(runner, [greedy]))
    assert (ending.outcome, len(ending.pushes)) == (Outcome.SOLVED, 58)
    assert runner.statistics.nodes > 1


@pytest.mark.parametrize(("goal_row", "is_far"), [(2, False), (3, False), (9, True)])
def test_plans_get_much_work_only_where_boxes_start_far_from_goals(goal_row, is_far):
    boxes, goals = ({(row, column) for column in (2, 4, 6)} for row in (2, goal_row))
    strategies = portfolio(runner_for(draw(rectangle(12, 12), boxes, goals, (1, 1))), "auto")
    shares = {each.name: each.later_share for each in strategies}
    assert (shares["plan"] > shares["turns"] / 2) == is_far
