"""`solve` with plug-ins and a node limit, in a process of its own as users run it."""

import json
import subprocess
import sys

import pytest

MINE = """
from helper import WEIGHT
print("importing")

def weighted(state):
    print("estimating")
    return WEIGHT * state.lower_bound()

def broken(state):
    return 1 / 0

def everything(state):
    return True

class Honest:
    name, admissible = "honest", True

    def __call__(self, state):
        return state.lower_bound()
"""


@pytest.fixture
def solve(tmp_path):
    (tmp_path / "mine.py").write_text(MINE)
    (tmp_path / "helper.py").write_text("WEIGHT = 1")

    def run(*words, levels="13-14"):
        # -P keeps the folder off the path, as the `sokoban` script does.
        command = [sys.executable, "-P", "-m", "sokoban", "solve", "starter", "--level", levels]
        ended = subprocess.run(
            [*command, "--json", *words], cwd=tmp_path, capture_output=True, text=True
        )
        assert "Traceback" not in ended.stderr
        return (
            ended.returncode,
            [json.loads(line) for line in ended.stdout.splitlines()],
            ended.stderr,
        )

    return run


@pytest.mark.parametrize("levels", ["14", "13-14"], ids=["here", "in workers"])
@pytest.mark.parametrize(
    ("name", "optimal"), [("mine:weighted", None), ("mine.py:Honest", "pushes"), ("zero", "pushes")]
)
def test_a_heuristic_proves_what_it_declares(solve, levels, name, optimal):
    code, records, _ = solve("--heuristic", name, "--jobs", "2", levels=levels)
    assert (code, {(r["status"], r["optimal"]) for r in records}) == (0, {("solved", optimal)})


@pytest.mark.parametrize(
    ("words", "code", "status"),
    [
        (["--detector", "mine:everything"], 3, "inconclusive"),
        (["--node-limit", "2", "--bare", "--algorithm", "astar"], 3, "node_limit"),
        (["--detector", "mine:weighted"], 2, "plugin_error"),
    ],
)
def test_each_ending_has_its_exit_status(solve, words, code, status):
    ended, records, _ = solve(*words)
    assert (ended, [record["status"] for record in records]) == (code, [status] * 2)


def test_an_exception_names_the_plugin_and_the_place(solve):
    _, records, _ = solve("--heuristic", "mine:broken")
    cause = "the heuristic 'broken' raised ZeroDivisionError: division by zero (mine.py, line 10)"
    assert records[0]["error"].startswith(cause)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("absent:f", "No module named 'absent'"),
        ("absent.py:f", "No such file"),
        ("mine:absent", "has no attribute 'absent'"),
        ("mine:WEIGHT", "is not a function"),
        ("mine", "MODULE:NAME, or one of zero"),
        ("faulty:f", "SyntaxError"),
        ("quitting:f", "SystemExit: 0 (quitting.py, line 1)"),
    ],
)
def test_what_cannot_be_loaded_stops_the_command(solve, tmp_path, name, cause):
    (tmp_path / "faulty.py").write_text("def f(:")
    (tmp_path / "quitting.py").write_text("raise SystemExit(0)")
    code, records, errors = solve("--heuristic", name)
    assert (code, records) == (2, [])
    assert cause in errors


def test_a_journal_is_resumed_only_while_the_plugin_is_unchanged(solve, tmp_path):
    words = "--heuristic", "mine:weighted", "--resume", "journal"
    _, first, _ = solve(*words)
    _, again, errors = solve(*words)
    assert again == first
    assert "estimating" not in errors
    (tmp_path / "helper.py").write_text("WEIGHT = 0")
    _, changed, _ = solve(*words)
    assert changed[1]["nodes"] > first[1]["nodes"]


@pytest.mark.parametrize(
    ("plugin", "statement", "helper"),
    [
        ("late.py", "from helper import WEIGHT", "helper.py"),
        ("late.py", "from mine import WEIGHT", "helper.py"),
        ("late.py", "from tools.weights import WEIGHT", "tools/weights.py"),
        ("tools/late.py", "from .weights import WEIGHT", "tools/weights.py"),
    ],
    ids=["beside it", "through another", "in a folder", "relative"],
)
def test_a_journal_sees_a_helper_imported_in_a_function(solve, tmp_path, plugin, statement, helper):
    (tmp_path / "tools").mkdir()
    (tmp_path / helper).write_text("WEIGHT = 1")
    (tmp_path / plugin).write_text(
        f"def f(state):\n    {statement}\n    return WEIGHT * state.lower_bound()\n"
        "def unused():\n    import absent, faulty, json, sokoban\n"
    )
    (tmp_path / "faulty.py").write_text("def f(:")
    words = "--heuristic", plugin.replace("/", ".").replace(".py", ":f"), "--resume", "journal"
    _, first, _ = solve(*words, levels="14")
    (tmp_path / "unrelated.py").write_text("")
    assert solve(*words, levels="14")[1] == first
    (tmp_path / helper).write_text("WEIGHT = 0")
    _, changed, _ = solve(*words, levels="14")
    assert changed[0]["nodes"] > first[0]["nodes"]


def test_a_built_in_detector_is_no_plugin(solve):
    code, _, errors = solve("--detector", "freeze")
    assert code == 2
    assert "'freeze' is built in and already on" in errors


def test_a_journal_keeps_node_limits_apart(solve):
    assert solve("--node-limit", "1", "--resume", "journal")[0] == 3
    assert solve("--resume", "journal")[0] == 0
    assert solve("--node-limit", "1", "--resume", "journal")[0] == 3
