"""What the gallery's deadlocks are said to be, and positions at the edge of the rules."""

import pickle
import subprocess
import sys
import threading
from pathlib import Path
from typing import get_args

import pytest
from random_levels import draw, rectangle

from benchmarks.deadlocks import block, pulled_positions
from sokoban import IllegalMove, InvalidMoves, Level, analyze, find_route, load, measure_pruning
from sokoban.analysis.explainer import Explainer, Position
from sokoban.analysis.findings import Kind
from sokoban.analysis.game import level_at
from sokoban.deadlocks.minimise import minimise
from sokoban.model import square_name
from sokoban.model.replay import positions_after_pushes
from sokoban.native.memory import Budget

ROOT = Path(__file__).parents[2]
GALLERY = {level.title.lower(): level for level in load(ROOT / "levels" / "deadlocks.sok")}
EASY = Level.from_xsb("#######\n#@$ . #\n#######")


def names(squares):
    return " ".join(map(square_name, squares))


def test_the_gallery_has_every_kind_that_needs_no_solver():
    assert (*GALLERY, "search") == get_args(Kind)


@pytest.mark.parametrize(
    ("kind", "boxes", "squares"),
    [
        ("corner", "B2", ""),
        ("frozen", "D2 E2", ""),
        ("wall", "D2", "B2 C2 D2 E2 F2"),
        ("access", "E3", "D2"),
        ("corridor", "D3 G3", "E3 F3"),
        ("matching", "C2 E2", "G2"),
        ("line", "C3 C4", "F2 E3"),
        ("corral", "C2 B3", "B2"),
        ("recursive", "C6 C7", ""),
    ],
)
def test_guilty_boxes_and_squares(kind, boxes, squares):
    (deadlock,) = analyze(GALLERY[kind], quick=True).deadlocks
    assert (deadlock.kind, names(deadlock.boxes), names(deadlock.squares)) == (kind, boxes, squares)
    assert deadlock.minimal
    assert all(name in deadlock.reason for name in boxes.split())


def test_the_manual_quotes_each_reason():
    manual = (ROOT / "docs" / "deadlocks.md").read_text(encoding="utf-8")
    for kind, level in GALLERY.items():
        (deadlock,) = analyze(level, quick=True).deadlocks
        assert deadlock.kind == kind
        assert deadlock.reason in manual


def test_the_recursive_case_shows_every_try():
    (deadlock,) = analyze(GALLERY["recursive"], quick=True).deadlocks
    left, right = deadlock.tries
    assert (left.direction, left.tries) == ("left", ())
    assert "the box on C7 could leave the wall only" in left.outcome
    assert [(square_name(t.source), t.direction) for t in right.tries] == [
        ("D6", "down"),
        ("C7", "down"),
    ]


def test_innocent_boxes_are_left_out_and_separate_deadlocks_are_all_told():
    level = Level.from_xsb("#########\n#. $$$ .#\n#  $  @.#\n#$ ..   #\n#########")
    found = [(d.kind, len(d.boxes)) for d in analyze(level, quick=True).deadlocks]
    assert found == [("corner", 1), ("frozen", 2)]


def test_frozen_boxes_that_cut_a_goal_off_are_blamed():
    level = Level.from_xsb("#######\n#.**  #\n#***  #\n#** $ #\n#  @  #\n#######")
    (deadlock,) = analyze(level, quick=True).deadlocks
    assert (deadlock.kind, names(deadlock.squares)) == ("matching", "B2")
    assert names(deadlock.boxes) == "C2 D2 B3 B4"


def test_a_proof_by_the_solver_alone_blames_all_boxes():
    level = GALLERY["recursive"]
    explainer = Explainer(level, Budget(1 << 30))
    position = Position(level.boxes, level.player)
    assert explainer.explain_search(position, 1_000_000).kind == "recursive"
    deadlock = explainer.explain_search(position, 200)
    assert (deadlock.kind, set(deadlock.boxes), deadlock.minimal) == ("search", level.boxes, False)


def test_shrinking_says_when_it_gave_up():
    boxes, guilty = rectangle(30, 30), frozenset({(3, 4), (20, 9)})
    assert minimise(boxes, guilty.issubset, lambda: False) == (guilty, True)
    assert minimise(boxes, guilty.issubset, lambda: True) == (boxes, False)


def test_a_block_of_boxes_is_blamed_on_a_few():
    deadlocks = analyze(block(30, 0), quick=True).deadlocks
    assert {(d.kind, len(d.boxes), d.minimal) for d in deadlocks} == {("frozen", 4, True)}


def test_a_board_too_large_for_distance_tables_is_still_explained():
    boxes = {(row, 50) for row in range(3, 150)} | {(1, 9)}
    goals = {(row, 90) for row in range(3, 151)}
    level = draw(rectangle(180, 180), boxes, goals, (2, 2))
    assert analyze(level, quick=True).deadlocks[0].kind == "wall"
    alive = analyze(
        level_at(level, Position(frozenset(boxes ^ {(1, 9), (5, 9)}), (2, 2))), quick=True
    )
    assert (alive.verdict, alive.assignment) == ("unknown", {})
    assert alive.lower_bound == 147 * 40 + 81


@pytest.mark.parametrize(
    "board", ["###\n#@#*\n###", "####\n#@ #*\n####", "####\n#@*#\n####", "#####\n#@* #\n#####"]
)
def test_levels_with_nothing_to_do(board):
    level = Level.from_xsb(board)
    for quick in (False, True):
        analysis = analyze(level, quick=quick)
        assert (analysis.verdict, analysis.solution, analysis.lower_bound) == ("solvable", "", 0)
    assert find_route(level, None, level.player).route == ""
    assert measure_pruning(level).configurations["all"].status == "solved"


def test_an_illegal_move_comes_with_its_number_and_the_board():
    with pytest.raises(IllegalMove, match="move 4: the box at F2 is pushed right") as caught:
        analyze(EASY, "4r")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.move, error.board) == (4, "#######\n#   +$#\n#######")
    with pytest.raises(InvalidMoves):
        analyze(EASY, "x")


@pytest.mark.parametrize("limit", [0, -1, float("nan")])
def test_a_bad_time_limit_is_refused(limit):
    with pytest.raises(ValueError, match="time_limit"):
        analyze(EASY, time_limit=limit)


def test_running_out_of_budget_is_unknown():
    cancel = threading.Event()
    cancel.set()
    for analysis in (analyze(EASY, cancel=cancel), analyze(EASY, time_limit=1e-300)):
        assert (analysis.verdict, analysis.limit_reached) == ("unknown", True)
    assert find_route(EASY, (1, 2), (1, 4), cancel=cancel).answer == "unknown"


def test_solving_loads_no_analysis():
    code = "import sys, sokoban.cli; print(*sorted(sys.modules))"
    loaded = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True
    ).stdout.split()
    heavy = [name for name in loaded if name.startswith(("sokoban.analysis.", "scipy", "matplot"))]
    assert heavy == ["sokoban.analysis.defaults"]


def test_no_false_alarm_on_a_sample_of_published_levels(shared_data):
    checked = 0
    for seed, level in enumerate(load(shared_data / "sokoban" / "known-solutions.sok")[::20]):
        explainer = Explainer(level, Budget(1 << 30))
        played = list(positions_after_pushes(level, level.solutions[0].moves))[::20]
        positions = [Position(boxes & level.floor, player) for player, boxes in played]
        for position in (*positions, *pulled_positions(level, (5, 30), seed)):
            assert explainer.explain(position) == (), level.title
            checked += 1
    assert checked > 250
