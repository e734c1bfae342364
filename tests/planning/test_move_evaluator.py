"""Parts that would not run, or would not fit, are refused when a search is built."""

import pytest
from engine_parts import pruner_of

from sokoban import load
from sokoban.deadlocks.detector import Detector
from sokoban.heuristics.heuristic import Heuristic
from sokoban.planning.advisor import Advice
from sokoban.planning.feature import Feature
from sokoban.planning.features import Regions
from sokoban.planning.move_evaluator import MoveEvaluator
from sokoban.planning.packing import OffPlan, Unpacked

PRUNER = pruner_of(load("starter")[13])
BOARD = PRUNER.board


@pytest.mark.parametrize(
    ("base", "method", "arguments"),
    [
        (Feature, "rate", (BOARD, 1)),
        (Detector, "is_dead", (PRUNER.distances,)),
        (Heuristic, "evaluate", (PRUNER.distances,)),
    ],
)
def test_a_subclass_in_python_is_refused(base, method, arguments):
    with pytest.raises(TypeError, match=f"Mine.{method} is a Python method"):
        type("Mine", (base,), {method: lambda *_: 0})(*arguments)


def test_a_feature_must_follow_those_that_it_reads():
    plan = [frozenset(), frozenset(BOARD.goal_squares)]
    unpacked = Unpacked(BOARD, plan)
    fields = {"off-plan": OffPlan(PRUNER.distances, plan, unpacked)}
    with pytest.raises(ValueError, match="OffPlan reads Unpacked, which must come before it"):
        MoveEvaluator(fields | {"unpacked": unpacked}, {})


def test_only_a_tie_break_may_go_without_room():
    wide = {name: Feature(BOARD, 2**25) for name in "ab"}
    extra = Regions(BOARD)
    MoveEvaluator(wide, {"c": extra})
    assert extra.unit == 0
    with pytest.raises(ValueError, match=r"the field 'c' needs 3 bits, and 0 are left"):
        MoveEvaluator(wide | {"c": extra}, {})


def test_an_advisor_holds_three_fields_at_most():
    fields = {name: Regions(BOARD) for name in "abcd"}
    with pytest.raises(ValueError, match="can hold 3 fields, not 4"):
        MoveEvaluator(fields, {}, advisors=[Advice(holds=tuple("abcd"))])
