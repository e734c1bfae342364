"""The optimizer, the polish of plain answers, and optimal searches that are cut short."""

import random
import threading

import pytest
from engine_parts import runner_of
from oracle import best_counts, fewest_moves, fewest_pushes, neighbours
from random_levels import draw, room, solved_room

import sokoban
from sokoban import Level, load, optimize, solve, verify
from sokoban.model.replay import pushed_boxes
from sokoban.model.score import ORDERS, Score
from sokoban.search.reordering import ReorderingSearch
from sokoban.solver import exhaustive, optimizing, proving, solving
from sokoban.solver.runner import Runner

LINE = Level.from_xsb("#######\n#@$  .#\n#     #\n#######")


def wasteful_solution(level, rng):
    """Random steps for as long as the level stays solvable, and then the solver's."""
    moves = ""
    for _ in range(25):
        tried = moves + rng.choice("lurd")
        played = verify(level, tried)
        if played.status != "illegal" and solve(Level.from_xsb(played.board)).status == "solved":
            moves = tried
    rest = solve(Level.from_xsb(verify(level, moves).board), algorithm="greedy")
    return verify(level, moves + rest.solution)


@pytest.mark.parametrize(("metric", "oracle"), [("pushes", fewest_pushes), ("moves", fewest_moves)])
def test_small_rooms_end_at_the_proved_optimum(metric, oracle):
    rng, shortened = random.Random(1), 0
    for level in filter(fewest_pushes, map(room, range(120))):
        given = wasteful_solution(level, rng)
        result = optimize(level, given.solution, metric=metric, time_limit=None)
        assert verify(level, result.solution).status == result.status == "solved"
        assert (getattr(result, metric), result.optimal) == (oracle(level), metric), level
        shortened += getattr(result, metric) < getattr(given, metric)
    assert shortened > 5


@pytest.mark.parametrize("metric", ["box-lines", "box-changes", "pushing-sessions"])
def test_small_rooms_end_at_the_least_secondary_count(metric):
    rng, order = random.Random(2), ORDERS[metric][:2]
    for level in filter(fewest_pushes, map(room, range(60))):
        result = optimize(level, wasteful_solution(level, rng).solution, metric=metric)
        assert tuple(getattr(result, name) for name in order) == best_counts(level, order), level
        assert result.optimal is None


def test_the_searches_count_as_the_plain_rules_do():
    for level in load("starter"):
        solution, runner = solve(level).solution, runner_of(level)
        made = runner.tables.numbered(pushed_boxes(level, solution))
        traced = runner.trace(made, "moves").score
        assert traced == Score.of(solution)


@pytest.mark.parametrize(
    ("solution", "counts"),
    [
        ("", (0, 0, 0)),
        ("RRR", (1, 1, 1)),
        ("RlrR", (2, 1, 2)),
        ("RurD", (2, 1, 2)),
        ("RU", (2, 2, 1)),
    ],
)
def test_box_lines_box_changes_and_pushing_sessions(solution, counts):
    assert Score.of(solution)[2:] == counts


def test_reordering_saves_the_walks_between_two_ends():
    level = Level.from_xsb("#############\n#.  $ @ $  .#\n#############")
    runner = runner_of(level)
    given = runner.tables.numbered(pushed_boxes(level, "lLrrrRllllLrrrrrRllllllLrrrrrrrR"))
    search = ReorderingSearch(runner.tables.quick, runner.trace(given, "moves"), 4)
    search.run(1 << 40)
    assert runner.trace(search.solution(), "moves").score.moves == fewest_moves(level)


def test_a_range_leaves_the_other_pushes_alone():
    rng, shortened = random.Random(3), 0
    for level in filter(fewest_pushes, map(room, range(150))):
        given = wasteful_solution(level, rng)
        first = rng.randint(1, given.pushes)
        last = rng.randint(first, given.pushes)
        result = optimize(level, given.solution, push_range=(first, last), time_limit=None)
        before, after = (pushed_boxes(level, each.solution) for each in (given, result))
        assert after[: first - 1] == before[: first - 1], level
        assert after[len(after) - given.pushes + last :] == before[last:], level
        assert (result.pushes, result.moves) <= (given.pushes, given.moves)
        assert sum(result.nodes_by_strategy.values()) == result.nodes
        assert bool(result.generated) == bool(result.nodes)
        shortened += result.pushes < given.pushes
    assert shortened


@pytest.mark.parametrize("push_range", [(0, 2), (3, 2), (4, 5)])
def test_a_range_outside_the_solution_is_refused(push_range):
    with pytest.raises(ValueError, match="not within the solution's 3 pushes"):
        optimize(LINE, "RRR", push_range=push_range)


def test_a_long_solution_is_taken_in_stretches(monkeypatch):
    monkeypatch.setattr(solving, "polish", lambda *_: ())
    monkeypatch.setattr(optimizing, "_LONGEST_WHOLE", 10)
    monkeypatch.setattr(optimizing, "_PUSHES_IN_A_STRETCH", 7)
    gain = 0
    for level in load("starter")[-6:]:
        given = solve(level)
        result = optimize(level, given.solution, metric="moves", time_limit=0.3)
        assert verify(level, result.solution).status == "solved"
        gain += given.moves - result.moves
    assert gain > 0


def test_the_best_of_several_solutions_is_the_least_that_it_returns():
    level, cancel = load("warehouse")[-1], threading.Event()
    solutions = [solve(level, algorithm=name) for name in ("fess", "target", "auto")]
    cancel.set()
    result = optimize(level, [each.solution for each in solutions], cancel=cancel)
    assert result.pushes <= min(each.pushes for each in solutions)
    with pytest.raises(ValueError, match="no solution"):
        optimize(level, [])


def test_progress_has_the_best_length_beside_the_bound():
    level, cancel, seen = load("warehouse")[-1], threading.Event(), []

    def watch(progress):
        if progress.best is not None:
            seen.append(progress)
            cancel.set()

    result = solve(level, optimal="moves", progress=watch, cancel=cancel, time_limit=60)
    assert seen[0].lower_bound <= result.lower_bound <= result.moves <= seen[0].best


@pytest.mark.parametrize("metric", ["pushes", "moves"])
def test_it_is_never_worse_wherever_it_stops(metric):
    level = load("warehouse")[-1]
    given = solve(level)
    order = ("pushes", "moves") if metric == "pushes" else ("moves", "pushes")
    limits = [{"time_limit": 1e-5 * 2**step} for step in range(14)]
    limits += [{"memory_limit": 0.001 * 2**step, "time_limit": 0.05} for step in range(14)]
    for limit in limits:
        result = optimize(level, given.solution, metric=metric, **limit)
        assert verify(level, result.solution).status == result.status == "solved"
        assert [getattr(result, name) for name in order] <= [getattr(given, name) for name in order]
        assert (result.lower_bound or 0) <= getattr(result, metric)


def test_cancelling_returns_a_solution():
    level, cancel = load("warehouse")[-1], threading.Event()
    cancel.set()
    result = optimize(level, solve(level).solution, time_limit=None, cancel=cancel)
    assert verify(level, result.solution).status == result.status == "solved"


def test_a_long_solution_loses_its_cycles():
    floor = {(row, column) for row in range(1, 4) for column in range(1, 8)}
    level = draw(floor, {(2, 3)}, {neighbours((2, 3))[2]}, (2, 2))
    result = optimize(level, "2000(RurrdLulld)R", metric="moves", time_limit=None)
    assert result.solution == "R"
    assert optimize(level, "2000(RurrdLulld)R", memory_limit=0.001).solution == "R"


def test_a_solved_start_keeps_a_push():
    for level in filter(fewest_pushes, map(solved_room, range(40))):
        given = solve(level, nontrivial=True)
        assert optimize(level, given.solution, time_limit=None).pushes == fewest_pushes(level)
        assert optimize(level, "").solution == ""


def test_a_bad_solution_is_refused_with_its_move():
    with pytest.raises(sokoban.IllegalMove, match="move 4: the box at F2"):
        optimize(LINE, "RRRR")
    with pytest.raises(sokoban.UnfinishedSolution, match="after move 2, the last, 1 box is not"):
        optimize(LINE, "RR")
    with pytest.raises(sokoban.UnfinishedSolution, match="there are no moves, and 1 box is not"):
        optimize(LINE, "")
    with pytest.raises(sokoban.InvalidMoves):
        optimize(LINE, "RRx")
    with pytest.raises(ValueError, match="metric must be"):
        optimize(LINE, "RRR", metric="boxes")


def test_the_polish_saves_pushes(monkeypatch):
    levels = load("warehouse")
    polished = [solve(level).pushes for level in levels]
    monkeypatch.setattr(solving, "polish", lambda *_: ())
    rough = [solve(level).pushes for level in levels]
    assert all(after <= before for after, before in zip(polished, rough, strict=True))
    assert sum(polished) < sum(rough)


def test_an_optimal_search_that_runs_out_keeps_its_best_solution_and_bound():
    level = load("warehouse")[-1]
    result = solve(level, optimal="moves", algorithm="astar", memory_limit=24, time_limit=60)
    assert (result.status, result.optimal) == ("memory", None)
    assert verify(level, result.solution).status == "solved"
    assert 0 < result.lower_bound < result.moves


@pytest.mark.parametrize("algorithm", ["auto", "idastar"])
def test_an_optimal_search_goes_on_without_room_for_the_costly_bounds(monkeypatch, algorithm):
    refusals = []

    def no_room(database):
        refusals.append(database)
        raise MemoryError

    monkeypatch.setattr(exhaustive, "costly_bounds", no_room)
    monkeypatch.setattr(exhaustive, "_BEFORE_BOUNDS", 0)
    monkeypatch.setattr(proving, "_BRIEF_TRY", 0)
    monkeypatch.setattr(Runner, "slice_work", 50)
    for level in filter(fewest_pushes, map(room, range(30))):
        result = solve(level, optimal="pushes", algorithm=algorithm)
        assert (result.optimal, result.pushes) == ("pushes", fewest_pushes(level)), level
    assert refusals
