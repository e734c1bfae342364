import json

import pytest

from sokoban import sudoku

GRADED = sudoku.load("graded")
EASY, HARD = (GRADED[index].to_text("line")[:81] for index in (0, 20))
SEVERAL = "." * 27 + EASY[27:]
NONE = "12345678." + "........9" + "." * 63


@pytest.fixture(autouse=True)
def own_config(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_config_path", lambda *_, **__: tmp_path / "settings")
    return tmp_path / "settings" / "sudoku.toml"


@pytest.mark.parametrize("options", [[], ["--method", "dlx"], ["--jobs", 2], ["--time-limit", 60]])
def test_solve_gives_each_puzzle_its_own_verdict(run, options):
    text = "\n".join([f"{EASY} # Un", SEVERAL, NONE, EASY[1:], "11" + "." * 79, "...1.4....1.2..."])
    result = run("sudoku", "solve", "-", "--json", *options, stdin=text)
    statuses = ["unique", "multiple", "unsolvable", "invalid", "invalid", "unique"]
    assert [(r["puzzle"], r["status"]) for r in result.records] == list(enumerate(statuses, 1))
    unique, several, none, short, clash, small = result.records
    assert unique["solution"] == [list(row) for row in sudoku.solve(GRADED[0]).solution]
    assert (unique["title"], unique["second"], none["solution"]) == ("Un", None, None)
    assert several["solution"] != several["second"] is not None
    assert (short["error"], short["solution"]) == ("line 4: 80 cells, not 81", None)
    assert "r1c1 and r1c2" in clash["error"]
    assert small["solution"][0] == [3, 2, 4, 1]
    assert result.code == 2


@pytest.mark.parametrize("command", ["solve", "rate", "explain", "steps", "hint", "backdoors"])
def test_exit_statuses_and_keys(run, command):
    # With many cells open, `steps` would list and rank hundreds.
    solution = sudoku.solve(GRADED[0]).solution
    late = EASY[:27] + "".join(str(digit) for row in solution[3:] for digit in row)
    assert [run("sudoku", command, text).code for text in (late, NONE)] == [0, 1]
    assert run("sudoku", command, "missing.sdm").code == 2
    good, none, bad = run("sudoku", command, "-", "--json", stdin=f"{late}\n{NONE}\n123").records
    assert set(good) == set(none) == set(bad) - {"error"}


def test_all_solutions(run):
    (record,) = run("sudoku", "solve", "-", "--all", "--json", stdin="." * 16).records
    assert (record["status"], record["count"], record["complete"]) == ("multiple", 288, True)
    assert len({json.dumps(solution) for solution in record["solutions"]}) == 288
    (record,) = run("sudoku", "solve", "." * 81, "--limit", 5, "--json").records
    assert (len(record["solutions"]), record["complete"]) == (5, False)
    assert "1 solution in all" in run("sudoku", "solve", EASY, "--all").out


def test_a_time_limit_leaves_the_answer_unknown(run):
    result = run("sudoku", "rate", HARD, "--time-limit", 1e-300, "--json")
    assert (result.code, result.records[0]["status"]) == (3, "timeout")
    result = run("sudoku", "solve", "." * 81, "--all", "--time-limit", 0.05, "--json")
    assert (result.code, result.records[0].get("complete") or False) == (3, False)


def test_rate_selects_and_resumes(run, tmp_path):
    command = ["sudoku", "rate", "graded", "--level", "1,21", "--resume", tmp_path / "journal"]
    records = run(*command, "--json").records
    assert [(r["puzzle"], r["level"], r["guessed"]) for r in records] == [
        (1, "Easy", False),
        (21, "Hard", False),
    ]
    assert run(*command, "--json").records == records
    assert "Hard, seed 1" in run(*command).out


def test_explained_steps_fill_the_grid(run):
    (record,) = run("sudoku", "explain", HARD, "--json").records
    rows, solution = [list(row) for row in GRADED[20].rows], sudoku.solve(GRADED[20]).solution
    for step in record["steps"]:
        assert all(solution[row][column] != digit for row, column, digit in step["eliminations"])
        for row, column, digit in step["placements"]:
            rows[row][column] = digit
    assert tuple(map(tuple, rows)) == solution
    assert record["score"] == sum(step["score"] for step in record["steps"])


def test_the_position_after_up_to_feeds_steps_and_hint(run):
    (part,) = run("sudoku", "explain", HARD, "--up-to", "default", "--json").records
    (hint,) = run("sudoku", "hint", "-", "--json", stdin=part["position"]).records
    (whole,) = run("sudoku", "explain", HARD, "--json").records
    assert hint["step"]["text"] == whole["steps"][len(part["steps"])]["text"]
    code = hint["step"]["code"]
    options = ["--technique", code, "--exhaustive", "--json"]
    (listed,) = run("sudoku", "steps", "-", *options, stdin=part["position"]).records
    assert {step["code"][:4] for step in listed["steps"]} == {code}
    assert hint["step"]["eliminations"] in [step["eliminations"] for step in listed["steps"]]


def test_a_hint_names_a_wrong_entry(run):
    cell = EASY.index(".")
    wrong = sudoku.solve(GRADED[0]).found[0][cell] % 9 + 1
    result = run("sudoku", "hint", f":0000:x:{EASY[:cell]}+{wrong}{EASY[cell + 1 :]}:::", "--json")
    assert (result.code, result.records[0]["step"]) == (1, None)
    assert result.records[0]["mistakes"][0]["cell"] == [0, cell]


@pytest.mark.parametrize(
    ("arguments", "nearest"),
    [
        (["steps", EASY, "--technique", "xwig"], "X-Wing"),
        (["explain", EASY, "--up-to", "sst"], "ssts"),
        (["generate", "--level", "hrd"], "Hard"),
        (["convert", EASY, "--format", "sd"], "sdx"),
        (["config", "disable", "uniquenes"], "Uniqueness"),
        (["config", "set", "net_dept", "3"], "net_depth"),
    ],
)
def test_unknown_names_get_the_nearest(run, arguments, nearest):
    result = run("sudoku", *arguments)
    assert (result.code, result.out) == (2, "")
    assert f"the nearest is '{nearest}'" in result.err


def test_config_changes_are_kept_used_and_reset(run, own_config, tmp_path):
    def level(*options):
        return run("sudoku", "rate", EASY, "--json", *options).records[0]["level"]

    for change in (
        ["level", "Singles", "hard"],
        ["score", "x-wing", "9"],
        ["move", "Turbot Fish", "--before", "Skyscraper"],
        ["disable", "Wings"],
        ["set", "export_zeros", "on"],
        ["ceiling", "easy", "700"],
        ["progress", "ssts"],
        ["save", tmp_path / "copy.toml"],
    ):
        assert run("sudoku", "config", *change).code == 0
    (shown,) = run("sudoku", "config", "show", "--json").records
    assert (shown["techniques"][22]["id"], shown["progress"]) == ("turbot-fish", "ssts")
    assert level() == "Hard"
    assert run("sudoku", "convert", EASY).out == EASY.replace(".", "0") + "\n"

    own_config.write_text("order = [")
    assert str(own_config) in run("sudoku", "config", "enable", "whale").err
    assert own_config.read_text() == "order = ["
    assert run("sudoku", "config", "reset").code == 0
    assert (level(), level("--config", tmp_path / "copy.toml")) == ("Easy", "Hard")
    run("sudoku", "config", "load", tmp_path / "copy.toml")
    assert level() == "Hard"


def test_generate_and_convert(run, tmp_path):
    options = ["--level", "medium", "--seed", 1, "--count", 2]
    records = run("sudoku", "generate", *options, "-o", tmp_path / "new.sdk", "--json").records
    assert [(r["seed"], r["level"]) for r in records] == [(1, "Medium"), (2, "Medium")]
    assert sudoku.load(tmp_path / "new.sdk") == GRADED[10:12]
    assert (
        run("sudoku", "convert", tmp_path / "new.sdk").out
        == run("sudoku", "generate", *options).out
    )
    assert len(run("sudoku", "generate", "--size", "3x2", "--json").records[0]["givens"]) == 6
    assert run("sudoku", "generate", "--size", 7).code == 2
