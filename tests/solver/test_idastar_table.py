"""IDA* stays optimal once its transposition table is full."""

import math

import pytest
from engine_parts import pruner_of
from oracle import fewest_pushes
from random_levels import room

from sokoban import DETECTORS, load, solve
from sokoban.search.astar import AStar
from sokoban.search.base import Outcome
from sokoban.search.idastar import IdaStar
from sokoban.search.wavefront import WavefrontSearch
from sokoban.solver import proving
from sokoban.solver.exhaustive import heuristic_for
from sokoban.solver.runner import Runner


@pytest.mark.parametrize("table_bytes", [0, 200, 1000])
@pytest.mark.parametrize("detectors", [DETECTORS, ()], ids=["all-on", "all-off"])
def test_a_table_of_a_few_records(table_bytes, detectors):
    outcomes = []
    for level in map(room, range(200)):
        pruner = pruner_of(level, only=detectors)
        search = IdaStar(pruner, heuristic_for(pruner), table_bytes)
        # Without a table, exhausting even a small room can take for ever.
        outcomes.append(search.run(100_000))
        pushes = fewest_pushes(level)
        if outcomes[-1] is Outcome.SOLVED:
            assert len(search.solution()) == pushes, level
        elif pushes is not None:
            assert outcomes[-1] is Outcome.RUNNING, level
            assert search.bound <= pushes, level
    assert outcomes.count(Outcome.SOLVED) > 120
    assert outcomes.count(Outcome.EXHAUSTED) > 5


@pytest.mark.parametrize("metric", ["pushes", "moves"])
def test_auto_goes_on_with_idastar_where_astar_runs_out_of_memory(monkeypatch, metric):
    level = load("starter")[11]
    roomy = solve(level, optimal=metric)
    advance = Runner.advance

    def cramped(runner, search):
        if isinstance(search, AStar | WavefrontSearch) and search.nodes > 1:
            raise MemoryError
        return advance(runner, search)

    monkeypatch.setattr(proving, "_BRIEF_TRY", 0)
    monkeypatch.setattr(proving, "_BRIEF_TRY_BY_MOVES", 0)
    monkeypatch.setattr(proving, "_HEAD_START", math.inf)
    monkeypatch.setattr(Runner, "advance", cramped)
    monkeypatch.setattr(Runner, "slice_work", 100)
    assert solve(level, optimal=metric, algorithm="astar").status == "memory"
    result = solve(level, optimal=metric, time_limit=60)
    assert (result.optimal, result.lower_bound) == (metric, roomy.lower_bound)
