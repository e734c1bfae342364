"""What a result reports besides the moves."""

from dataclasses import replace

import pytest
from random_levels import room

from sokoban import ALGORITHMS, DETECTORS, load, solve
from sokoban.solver import proving


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_one_job_repeats_exactly(algorithm):
    for level in [*load("starter")[:20], *map(room, range(20))]:
        first, second = (solve(level, algorithm=algorithm, time_limit=60) for _ in range(2))
        assert first.status in ("solved", "unsolvable")
        assert replace(first, seconds=0) == replace(second, seconds=0)


@pytest.mark.parametrize("algorithm", ["auto", "astar"])
def test_detectors_are_counted(algorithm, monkeypatch):
    monkeypatch.setattr(proving, "_BRIEF_TRY", 0)  # which does without the costly ones
    results = [solve(level, algorithm=algorithm) for level in load("starter")[:20]]
    for name in DETECTORS:
        counts = [result.detectors[name] for result in results]
        assert all(count.calls >= count.cuts >= 0 for count in counts), name
        assert any(count.calls for count in counts), name


def test_one_detector_can_be_named_without_a_list():
    assert set(solve(room(1), disable="freeze").detectors) == set(DETECTORS) - {"freeze"}
