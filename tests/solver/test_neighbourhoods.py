"""Stretches of a solution, solved again, still fit the rest."""

import pytest
from engine_parts import runner_of
from oracle import fewest_pushes
from random_levels import room

from benchmarks.shortest import finish
from sokoban import load, solve, verify
from sokoban.engine.walking import Walker
from sokoban.model.replay import pushed_boxes
from sokoban.solver import neighbourhoods
from sokoban.solver.neighbourhoods import NeighbourhoodSearch
from sokoban.solver.runner import MILLISECOND
from sokoban.solver.scheduler import Strategy


def rough_search(level, seed):
    runner = runner_of(level)
    pushes = pushed_boxes(level, solve(level, algorithm="greedy", bare=True).solution)
    return runner, NeighbourhoodSearch(runner, pushes, seed)


def test_small_rooms_come_down_to_the_optimum():
    shortened = 0
    for seed, level in enumerate(filter(fewest_pushes, map(room, range(120)))):
        runner, search = rough_search(level, seed)
        before = len(search.pushes)
        for _ in range(8):
            finish(search.try_a_stretch())
        assert verify(level, Walker(runner.board).lurd(search.pushes)).status == "solved", level
        assert len(search.pushes) == fewest_pushes(level), level
        shortened += len(search.pushes) < before
    assert shortened


@pytest.mark.parametrize("seed", range(3))
def test_it_holds_a_solution_after_every_change(seed):
    gains = changes = 0
    for level in load("warehouse")[seed::4]:
        runner, search = rough_search(level, seed)
        for turn in range(12):
            before = len(search.pushes)
            if turn % 4:
                gains += finish(search.try_a_stretch())
                assert len(search.pushes) <= before
            else:
                changes += finish(search.perturb(turn == 8, 5 * MILLISECOND))
            assert verify(level, Walker(runner.board).lurd(search.pushes)).status == "solved"
    assert gains
    assert changes


def test_a_restart_that_has_no_room_is_charged_in_full(monkeypatch):
    def no_room(_):
        yield
        raise MemoryError

    monkeypatch.setattr(neighbourhoods, "some_by_features", lambda *_: [Strategy("full", no_room)])
    runner, search = rough_search(load("starter")[-1], 0)
    before = runner.board.work
    assert not finish(search.perturb(True, 5 * MILLISECOND))
    assert runner.board.work - before >= 5 * MILLISECOND
