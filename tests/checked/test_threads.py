"""Searches with two jobs, for `.ci/sanitize thread` to watch. They hold on any build."""

import threading

import pytest

import sokoban


@pytest.mark.parametrize("algorithm", ["auto", "greedy", "fess", "target"])
def test_two_threads_solve_and_report(algorithm):
    for level in [*sokoban.load("warehouse")[-8:], *sokoban.load("starter")[-4:]]:
        result = sokoban.solve(level, algorithm=algorithm, jobs=2, progress=lambda _: None)
        assert sokoban.verify(level, result.solution).status == "solved"


def test_two_threads_are_cancelled():
    cancel = threading.Event()
    # Without detectors, proving that the box in the corner is stuck takes a search of everything.
    level = sokoban.Level.from_xsb("12#|#$9-#|#@9-#|#-$-$-$-$2-#|#10-#|#-$-$-$4-#|#8.2-#|12#")
    result = sokoban.solve(
        level, jobs=2, disable=sokoban.DETECTORS, progress=lambda _: cancel.set(), cancel=cancel
    )
    assert result.status in ("cancelled", "unsolvable")


@pytest.mark.parametrize("metric", ["pushes", "moves"])
def test_two_threads_prove_the_same_optimum_as_one(metric):
    for level in sokoban.load("warehouse")[:6]:
        one, two = (sokoban.solve(level, optimal=metric, jobs=jobs) for jobs in (1, 2))
        assert (two.optimal, getattr(two, metric)) == (metric, getattr(one, metric))
