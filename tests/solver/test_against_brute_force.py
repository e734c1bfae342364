"""Every search agrees with the oracle on random rooms."""

import pytest
from oracle import best_counts, fewest_moves, fewest_pushes, pushes_to_finish, region, start
from random_levels import room, solved_room

from sokoban import ALGORITHMS, DETECTORS, solve, verify
from sokoban.solver import exhaustive, proving
from sokoban.solver.runner import Runner

SEEDS = range(300)
SWITCHES = {
    "all-off": DETECTORS,
    **{f"without-{name}": (name,) for name in DETECTORS},
    **{f"only-{name}": tuple(set(DETECTORS) - {name}) for name in DETECTORS},
}


def check(level, **options):
    """Solve, and hold everything that the result claims against the oracle."""
    result = solve(level, time_limit=60, **options)
    case = f"{options}\n{level}"
    pushes = fewest_pushes(level)
    assert result.status == ("unsolvable" if pushes is None else "solved"), case
    if pushes is None:
        assert (result.solution, result.lower_bound) == (None, None), case
        return result
    played = verify(level, result.solution)
    assert (played.status, played.pushes, played.moves) == ("solved", result.pushes, result.moves)
    assert result.pushes >= pushes, case
    if result.optimal == "moves":
        assert result.lower_bound == result.moves == fewest_moves(level), case
    elif result.optimal == "pushes":
        assert result.lower_bound == result.pushes == pushes, case
    else:
        assert result.lower_bound <= pushes, case
    return result


def test_the_rooms_are_varied():
    levels = [room(seed) for seed in SEEDS]
    optima = [fewest_pushes(level) for level in levels]
    assert 30 < optima.count(None) < 200
    assert sum(pushes >= 8 for pushes in optima if pushes) > 30
    assert {len(level.boxes) for level in levels} == {1, 2, 3, 4, 5}
    assert sum(not level.boxes.isdisjoint(level.goals) for level in levels) > 30
    assert sum(len(region(level.floor - level.boxes, level.player)) < 4 for level in levels) > 30


def test_the_oracle_agrees_with_itself_from_both_ends():
    for level in map(room, SEEDS):
        assert pushes_to_finish(level).get(start(level)) == fewest_pushes(level)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_algorithm(algorithm):
    for seed in SEEDS:
        check(room(seed), algorithm=algorithm)


@pytest.mark.parametrize(
    ("algorithm", "metric"),
    [("auto", "pushes"), ("idastar", "pushes"), ("auto", "moves"), ("idastar", "moves")],
)
def test_optimal_solutions(algorithm, metric):
    for seed in SEEDS:
        result = check(room(seed), algorithm=algorithm, optimal=metric)
        assert result.optimal == (metric if result.solution else None)


@pytest.mark.parametrize("metric", ["pushes", "moves"])
@pytest.mark.parametrize("algorithm", ["auto", "astar", "idastar"])
def test_optimal_solutions_with_every_aid_from_the_first_step(monkeypatch, algorithm, metric):
    """Left alone, the plain search would end these rooms before any other strategy began."""
    monkeypatch.setattr(proving, "_BRIEF_TRY", 0)
    monkeypatch.setattr(proving, "_BRIEF_TRY_BY_MOVES", 0)
    monkeypatch.setattr(proving, "_SHARE_OF_QUICK", 3)
    monkeypatch.setattr(proving, "_HEAD_START", 0)
    monkeypatch.setattr(exhaustive, "_BEFORE_BOUNDS", 0)
    monkeypatch.setattr(exhaustive, "_BEFORE_BACKWARD", 0)
    monkeypatch.setattr(Runner, "slice_work", 50)
    finders = {check(room(seed), algorithm=algorithm, optimal=metric).strategy for seed in SEEDS}
    assert len(finders) > 2


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("order", [("pushes", "moves"), ("moves", "pushes")])
def test_the_other_count_is_the_least_too(order, jobs):
    both = 0
    for level in filter(fewest_pushes, map(room, SEEDS[::2])):
        result = check(level, optimal=order[0], jobs=jobs)
        assert result.proved in (order, order[:1])
        proved = tuple(getattr(result, name) for name in result.proved)
        assert proved == best_counts(level, order)[: len(proved)], level
        both += result.proved == order
    assert both > 70


def test_a_plain_solve_finds_the_optimum_of_a_small_room_but_claims_nothing():
    for level in filter(fewest_pushes, map(room, SEEDS[::2])):
        result = solve(level)
        assert (result.pushes, result.moves) == best_counts(level, ("pushes", "moves")), level
        assert (result.optimal, result.proved) == (None, ())


@pytest.mark.parametrize("switches", SWITCHES)
def test_detectors_change_no_answer(switches):
    disabled = SWITCHES[switches]
    for seed in SEEDS[list(SWITCHES).index(switches) :: 13]:
        check(room(seed), optimal="moves", disable=disabled)
        for algorithm in ALGORITHMS:
            result = check(room(seed), algorithm=algorithm, disable=disabled)
            assert set(result.detectors).isdisjoint(disabled)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_two_jobs(algorithm):
    for seed in SEEDS[::4]:
        check(room(seed), algorithm=algorithm, jobs=2)


@pytest.mark.parametrize("disabled", [(), DETECTORS], ids=["all-on", "all-off"])
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_nontrivial_solutions_of_solved_starts(algorithm, disabled):
    results = [
        check(solved_room(seed), algorithm=algorithm, disable=disabled, nontrivial=True)
        for seed in SEEDS[:60]
    ]
    assert {result.status for result in results} == {"solved", "unsolvable"}


def test_fewest_moves_from_solved_starts():
    for seed in SEEDS[:60]:
        check(solved_room(seed), optimal="moves", nontrivial=True)
