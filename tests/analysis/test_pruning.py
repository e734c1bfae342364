"""Measurements of the detectors, and their ground truth against brute force."""

import threading
from dataclasses import replace

import oracle
import pytest
from random_levels import room

from sokoban import DETECTORS, measure_pruning
from sokoban.analysis.pruning import _search, branching_factor, time_detectors
from sokoban.analysis.pruning_totals import Totals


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
        costs, finished = time_detectors(level, algorithm, None)
        plain = _search(level, algorithm, (), None, None).detectors
        assert finished
        for name, count in plain.items():
            assert (costs[name].calls, costs[name].cuts) == (count.calls, count.cuts)
            spent[name] += costs[name].seconds
    assert all(spent[name] > 0 for name in ("matching", "corral", "diagonal"))


@pytest.mark.parametrize(("nodes", "depth", "factor"), [(14, 3, 2), (9, 9, 1), (5, 1, 5)])
def test_branching_factor(nodes, depth, factor):
    assert branching_factor(nodes, depth) == pytest.approx(factor)
    assert branching_factor(nodes, 0) is None


def test_a_level_with_too_many_positions_has_no_ground_truth():
    assert measure_pruning(room(2), max_positions=3).ground_truth is None
    with pytest.raises(ValueError, match="max_positions"):
        measure_pruning(room(2), max_positions=-1)


def test_stopped_runs_stay_out_of_the_totals():
    cancel = threading.Event()
    cancel.set()
    stopped = measure_pruning(room(2), cancel=cancel)
    assert not any(run.finished for run in stopped.configurations.values())
    assert (stopped.detectors_finished, stopped.ground_truth) == (False, None)

    whole = measure_pruning(room(2), time_limit=None)
    runs = {**whole.configurations, "none": stopped.configurations["none"]}
    totals = Totals([whole, replace(whole, configurations=runs), stopped])
    assert (totals.levels, totals.timed_levels, totals.common_levels) == (3, 2, 1)
    assert totals.configurations["all"].nodes == whole.configurations["all"].nodes
    assert [totals.configurations[name].stopped for name in ("none", "all")] == [2, 1]
