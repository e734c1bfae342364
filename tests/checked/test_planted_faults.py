"""The checked build notices faults. `.ci/sanitize` runs these; the usual build would not fail."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(
    "address" not in os.environ.get("SOKOBAN_SANITIZERS", ""), reason="needs the checked build"
)

SET_UP = """
from engine_parts import Level, pruner_of
from sokoban.heuristics.heuristic import Heuristic
from sokoban.search.astar import AStar
pruner = pruner_of(Level.from_xsb("6#|#@$-.#|6#"))
board = pruner.board
"""


def run(code):
    tests = os.path.dirname(os.path.dirname(__file__))  # noqa: PTH120
    program = f"import sys; sys.path.append({tests!r}){SET_UP}{code}"
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)


def test_the_first_and_last_items_of_an_array_may_be_read():
    assert run("board.neighbour(0, 0), board.neighbour(board.size - 1, 3)").returncode == 0


@pytest.mark.parametrize(
    ("fault", "report"),
    [
        # The first three stay inside the allocator's block, on its spare word or its link.
        ("board.neighbour(board.size, 0)", "AddressSanitizer"),
        ("board.neighbour(-1, 3)", "AddressSanitizer"),
        ("board.walkable([64 * board.words], board.player)", "AddressSanitizer"),
        ("board.walkable([-1], board.player)", "a negative member of a set"),
        ("AStar(pruner, Heuristic(pruner.distances), []).solution()", "no record has this number"),
    ],
)
def test_a_planted_fault_ends_the_process(fault, report):
    ended = run(fault)
    assert ended.returncode != 0
    assert report in ended.stderr
