"""Plans from the backward search."""

from itertools import pairwise

import pytest

from sokoban import Level
from sokoban.native.memory import Budget
from sokoban.solver.job import Job
from sokoban.solver.layout import playable
from sokoban.solver.runner import MILLISECOND, Runner
from sokoban.solver.strategies import PACKING, Planning, _make_plan

DEAD_END = """
###########
#     #####
# $ $ #####
#@ $   ...#
#     #####
###########
"""


def plan_of(level, layered):
    runner = Runner(Job(playable(level), Budget(1 << 28)))
    making = _make_plan(runner, Planning(50, layered, PACKING), 0, 100 * MILLISECOND)
    while True:
        try:
            next(making)
        except StopIteration as done:
            return [set(map(runner.board.square, stage)) for stage in done.value]


@pytest.mark.parametrize("layered", [False, True])
def test_a_dead_end_is_filled_from_the_back(layered):
    plan = plan_of(Level.from_xsb(DEAD_END), layered)
    added = [later - earlier for earlier, later in pairwise(plan)]
    assert plan[0] == set()
    assert added == [{(3, 9)}, {(3, 8)}, {(3, 7)}]
