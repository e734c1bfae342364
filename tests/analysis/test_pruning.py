"""Measurements of the detectors, and their ground truth against brute force."""

import threading

import oracle
import pytest
from random_levels import room

from sokoban import DETECTORS, InvalidPlugin, Level, load, measure_pruning, solve, state_space
from sokoban.analysis.pruning import branching_factor
from sokoban.analysis.pruning_totals import Totals

HOURGLASS = load("starter")[13]


def measure(level, **options):
    return measure_pruning(level, **{"time_limit": None, "max_positions": 0} | options)


def cornered(state):
    walls = state.level.walls
    return any(
        {(row - 1, column), (row + 1, column)} & walls
        and {(row, column - 1), (row, column + 1)} & walls
        for row, column in state.boxes - state.level.goals
    )


cornered.sound = True


def hasty(state):
    return any((row - 1, column) in state.level.walls for row, column in state.boxes)


@pytest.mark.parametrize("seed", range(20))
def test_ground_truth_matches_brute_force(seed):
    level = room(seed)
    found = measure_pruning(level, time_limit=None)
    reached, live = oracle.pushes_from_start(level).keys(), oracle.pushes_to_finish(level).keys()
    near = {child for parent in reached & live for child in oracle.children(level.floor, parent)}
    truth = found.ground_truth
    assert (truth.positions, truth.dead) == (len(reached), len(reached - live))
    assert truth.losing == len(near - live)
    assert list(truth.caught) == [*DETECTORS, "all"]
    for catch in truth.caught.values():
        assert catch.false_positives == 0
        assert catch.losing <= catch.dead <= truth.dead
    assert truth.caught["all"].dead >= truth.caught["freeze"].dead
    assert len(found.configurations) == 2 * len(DETECTORS) + 2
    assert {run.pushes for run in found.configurations.values()} == {oracle.fewest_pushes(level)}


@pytest.mark.parametrize("algorithm", ["astar", "auto"])
def test_clocks_do_not_steer_the_search(algorithm):
    spent = dict.fromkeys(DETECTORS, 0.0)
    for level in (room(seed) for seed in range(40) if seed % 5 > 1):
        found = measure(level, algorithm=algorithm, configurations="none")
        costs, plain = found.detectors, solve(level, algorithm=algorithm, bare=True).detectors
        assert found.detectors_finished
        for name, count in plain.items():
            assert (costs[name].calls, costs[name].cuts) == (count.calls, count.cuts)
            spent[name] += costs[name].seconds
    assert all(spent[name] > 0 for name in ("matching", "corral", "diagonal"))


@pytest.mark.parametrize(
    ("nodes", "depth", "factor"), [(14, 3, 2), (9, 9, 1), (5, 1, 5), (3, 9, 1), (0, 2, 1)]
)
def test_branching_factor(nodes, depth, factor):
    assert branching_factor(nodes, depth) == pytest.approx(factor)
    assert branching_factor(nodes, 0) is None


@pytest.mark.parametrize("algorithm", ["astar", "idastar", "auto", "target"])
def test_the_counts_are_those_of_solve(algorithm):
    found = measure(HOURGLASS, algorithm=algorithm, node_limit=500)
    for name, disable in (("all", ()), ("without freeze", ["freeze"]), ("none", DETECTORS)):
        run = found.configurations[name]
        result = solve(HOURGLASS, algorithm=algorithm, bare=True, disable=disable, node_limit=500)
        for field in ("status", "nodes", "generated", "pushes", "lower_bound"):
            assert getattr(run, field) == getattr(result, field)
    assert all(run.nodes <= 500 for run in found.configurations.values())
    assert all(run.branching >= 1 for run in found.configurations.values() if run.pushes)


def test_microban_8_and_36(shared_data):
    levels = load(shared_data / "sokoban/large-test-suite/Microban_155.xsb")
    for algorithm in ("astar", "auto"):
        runs = measure(levels[7], algorithm=algorithm).configurations
        assert min(run.branching for run in runs.values()) >= 1
    run = measure(levels[35], algorithm="target", configurations="all").configurations["all"]
    assert run.nodes == solve(levels[35], algorithm="target").nodes


@pytest.mark.parametrize(
    ("wanted", "names"),
    [
        (["all", "none", "all"], ["none", "all"]),
        ("without freeze", ["without freeze"]),
        (["cornered"], ["only cornered", "without cornered"]),
        (["only"], [f"only {name}" for name in (*DETECTORS, "cornered")]),
    ],
)
def test_configurations_can_be_chosen(wanted, names):
    found = measure(room(2), detectors=[cornered], configurations=wanted)
    assert list(found.configurations) == names
    assert list(found.detectors) == [*DETECTORS, "cornered"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_positions": -1}, "max_positions"),
        ({"node_limit": 0}, "node_limit"),
        ({"time_limit": 0}, "time_limit"),
        ({"configurations": ["only frozen"]}, "unknown configuration 'only frozen'.*freeze"),
        ({"configurations": []}, "at least one"),
        ({"algorithm": "fess", "heuristic": "zero"}, "uses no heuristic"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        measure(room(2), **options)


def test_a_users_detector_is_switched_on_and_off_like_ours():
    found = measure(HOURGLASS, detectors=[cornered])
    nodes = {name: run.nodes for name, run in found.configurations.items()}
    plain = measure(HOURGLASS, configurations=["none", "all"]).configurations
    assert (nodes["none"], nodes["without cornered"]) == (plain["none"].nodes, plain["all"].nodes)
    alone = solve(HOURGLASS, algorithm="astar", bare=True, disable=DETECTORS, detectors=[cornered])
    assert nodes["only cornered"] == alone.nodes < nodes["none"]
    assert found.configurations["only cornered"].cuts == alone.detectors["cornered"].cuts > 0
    assert found.detectors["cornered"].calls > 0
    assert found.detectors["cornered"].seconds > 0


@pytest.mark.parametrize("seed", range(10))
def test_a_users_detectors_are_judged_on_every_state(seed):
    level = room(seed)
    found = measure(level, detectors=[cornered, hasty], configurations="all", max_positions=10**5)
    space, caught = state_space(level), found.ground_truth.caught
    live = {state for state, left in zip(space.states, space.distance, strict=True) if left >= 0}
    for detector in (cornered, hasty):
        called = {state for state in space.states if not state.solved and detector(state)}
        catch = caught[detector.__name__]
        assert (catch.dead, catch.false_positives) == (len(called - live), len(called & live))
        assert caught["all"].dead >= catch.dead
        if called & live:
            shown = Level.from_xsb(catch.counterexample)
            assert level.state(shown.boxes, shown.player) in called & live
        else:
            assert catch.counterexample is None
    assert caught["all"].false_positives == caught["hasty"].false_positives


def test_an_undeclared_detector_proves_nothing():
    runs = measure(HOURGLASS, detectors=[lambda state: True]).configurations
    assert (runs["all"].status, runs["all"].lower_bound) == ("inconclusive", None)
    assert runs["without <lambda>"].lower_bound == runs["without <lambda>"].pushes


def test_a_users_heuristic_guides_every_search():
    def blind(state):
        return 0

    blind.admissible = True
    by_heuristic = [
        measure(HOURGLASS, heuristic=heuristic, configurations="all").configurations["all"].nodes
        for heuristic in (blind, "zero", None)
    ]
    assert by_heuristic[0] == by_heuristic[1] > by_heuristic[2]


@pytest.mark.parametrize(
    ("answer", "error"), [(lambda: 1 / 0, ZeroDivisionError), (list, InvalidPlugin)]
)
def test_a_failure_in_the_ground_truth_reaches_the_caller(answer, error):
    def fails_when_dead(state):  # the built-in detectors keep such states from the searches
        return answer() if cornered(state) else False

    options = {"detectors": [fails_when_dead], "configurations": "all"}
    measure(HOURGLASS, **options)
    with pytest.raises(error):
        measure(HOURGLASS, **options, max_positions=10**5)


@pytest.mark.parametrize(("most", "status"), [(0, "skipped"), (3, "too_large"), (9999, "complete")])
def test_it_says_why_there_is_no_ground_truth(most, status):
    found = measure(room(2), max_positions=most, configurations="all")
    assert found.ground_truth_status == status
    assert (found.ground_truth is None) == (status != "complete")


def test_a_cancelled_measurement_has_no_results():
    cancel = threading.Event()
    cancel.set()
    found = measure_pruning(room(2), cancel=cancel)
    assert {run.status for run in found.configurations.values()} == {"cancelled"}
    assert (found.detectors_finished, found.ground_truth_status) == (False, "cancelled")


def test_sums_cover_every_level_and_ratios_those_that_both_solve():
    levels = [load("starter")[7], HOURGLASS, load("deadlocks")[0]]
    easy, hard, dead = (measure(level, node_limit=1000) for level in levels)
    totals = Totals([easy, hard, dead])
    none, every = (easy.configurations[name] for name in ("none", "all"))
    total = totals.configurations["none"]
    assert (total.solved, total.stopped) == (1, 1)
    assert total.nodes == none.nodes + 1000 + dead.configurations["none"].nodes
    assert totals.bounded_levels == 2
    assert total.lower_bound == none.pushes + hard.configurations["none"].lower_bound
    assert totals.comparisons["none"][:2] == (1, pytest.approx(none.nodes / every.nodes))
    assert totals.comparisons["without freeze"].levels == 2


def test_totals_are_not_empty_when_nothing_is_solved():
    found = measure(HOURGLASS, node_limit=20)
    totals = Totals([found, found])
    assert (totals.timed_stopped, totals.comparisons) == (2, {})
    assert totals.detectors["dead-squares"].cuts == 2 * found.detectors["dead-squares"].cuts > 0
    assert {total.nodes for total in totals.configurations.values()} == {40}


def test_a_state_is_measured_from_where_it_stands():
    state = HOURGLASS.start.after("luR")
    found = measure_pruning(state, configurations=["all"], node_limit=5000, time_limit=None)
    space = state_space(state)
    assert found.configurations["all"].pushes == space.distance[0]
    assert found.ground_truth.positions == len(space.states)
