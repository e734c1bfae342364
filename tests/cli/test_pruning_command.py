"""`sokoban pruning`."""

import csv
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import pytest

from sokoban import DETECTORS

OVERSHOOT = "#######\n#@$ . #\n#######"
QUICK = ("--node-limit=50", "--max-positions=0")
PLUGINS = """
def wary(state):
    print("asked")
    return (1, 3) in state.boxes

wary.name = "=$a^$"

def liar(state):
    return True

liar.sound = True

def broken(state):
    return 1 / 0
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("mine.py").write_text(PLUGINS)


def rows_of(path):
    return list(csv.DictReader(Path(path).read_text(encoding="utf-8").splitlines()))


def test_pruning_as_json_csv_and_plot(run, levels, tmp_path):
    table, plot = tmp_path / "out.csv", tmp_path / "out.png"
    path = levels(f"=1+1\n{OVERSHOOT}", "stuck")
    result = run("pruning", path, "--json", "--csv", table, "--plot", plot)
    first, second = result.records
    assert (result.code, first["status"], second["status"]) == (1, "solved", "unsolvable")
    assert list(first["detectors"]) == list(DETECTORS)
    assert set(first["detectors"]["freeze"]) == {"calls", "cuts", "seconds"}
    assert first["configurations"]["none"]["pushes"] == 2
    assert first["ground_truth"]["dead"] == 1
    rows = list(csv.DictReader(table.read_text().splitlines()))
    assert {row["title"] for row in rows} == {"'=1+1", "stuck"}
    assert {row["table"] for row in rows} == {"detector", "configuration", "ground-truth"}
    assert plot.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("option", "name", "message"),
    [
        ("--plot", "out.txt", "name a .png"),
        ("--csv", "levels.sok", "that is the input file"),
        ("--csv", "missing/out.csv", "cannot write"),
    ],
)
def test_pruning_checks_its_outputs_first(run, levels, tmp_path, option, name, message):
    result = run("pruning", levels("easy"), option, tmp_path / name)
    assert (result.code, result.out) == (2, "")
    assert message in result.err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--configuration=frozen", "unknown configuration 'frozen'"),
        ("--algorithm=fess --heuristic=zero", "fess uses no heuristic"),
        ("--detector=mine.py:missing", "cannot load the detector"),
        ("--resume=j --csv=j", "that is the journal"),
    ],
)
def test_bad_options_are_refused_before_any_work(run, levels, options, message):
    result = run("pruning", levels("easy"), *options.split())
    assert (result.code, result.out) == (2, "")
    assert message in result.err


@pytest.mark.parametrize(
    ("options", "recorded"),
    [
        ("", ["astar", "matching", "", "2.0"]),
        ("--node-limit=9", ["astar", "matching", "9", ""]),
        ("--node-limit=9 --time-limit=5 --algorithm=fess", ["fess", "", "9", "5.0"]),
        ("--algorithm=auto --heuristic=zero", ["astar", "zero", "", "2.0"]),
    ],
)
def test_the_csv_records_the_settings(run, levels, options, recorded):
    run("pruning", levels("easy"), "--csv=out.csv", *options.split())
    for row in rows_of("out.csv"):
        assert [
            row[key] for key in ("algorithm", "heuristic", "node_limit", "time_limit")
        ] == recorded
        assert run("--version").out == f"sokoban {row['version']}\n"


@pytest.mark.parametrize(
    ("selection", "marks"),
    [
        ("14", [" >5 ", "that did not finish"]),
        ("13-14", ["over all 2 levels, 2 of them unfinished", "No ratios"]),
        ("1,14", ["the stopped ones as far as they got", "levels that both solve"]),
    ],
)
def test_totals_say_what_they_cover(run, selection, marks):
    options = ("--node-limit=5", "--max-positions=0", "--configuration=freeze", "--plot=out.svg")
    result = run("pruning", "starter", "--level", selection, *options)
    assert result.code == 3
    assert [mark for mark in [*marks, "skipped"] if mark not in result.out] == []
    assert ("both solve" if selection == "1,14" else "stopped") in Path("out.svg").read_text()


def test_levels_without_a_search_or_a_measurement(run, levels):
    path = levels("done", "stuck", "invalid")
    done, stuck, invalid = run("pruning", path, "--json").records
    assert (done["status"], stuck["status"]) == ("solved", "unsolvable")
    assert set(invalid) == {*done, "error"}
    assert run("pruning", path, "--plot=out.png").code == 2
    assert Path("out.png").exists()


def test_a_users_detector_is_measured_and_names_stay_text(run, levels):
    path = levels(f"$x^$ <b>\x1b[2J 箱\n{OVERSHOOT}")
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        result = run("pruning", path, "--detector=mine.py:wary", "--csv=o.csv", "--plot=o.svg")
    assert "=$a^$ is not sound" in result.out
    assert "  # @$. #\n" in result.out
    assert "\x1b" not in result.out
    assert "asked" not in result.out
    rows = {(row["table"], row["name"]): row for row in rows_of("o.csv")}
    assert rows["detector", "'=$a^$"]["cuts"] == "1"
    assert rows["ground-truth", "'=$a^$"]["false_positives"] == "1"
    assert rows["configuration", "only =$a^$"]["status"] == "inconclusive"
    texts = list(ElementTree.parse("o.svg").getroot().itertext())
    assert "only =$a^$" in texts
    assert any(text.startswith("$x^$ <b>") for text in texts)


def test_a_solution_outweighs_a_detectors_word(run, levels):
    (record,) = run("pruning", levels("easy"), "--detector=mine.py:liar", "--json").records
    assert (record["status"], record["configurations"]["all"]["status"]) == ("solved", "unsolvable")


def test_a_failing_detector_is_reported_and_not_journalled(run, levels):
    result = run("pruning", levels("easy"), "--detector=mine.py:broken", "--resume=j", "--json")
    assert (result.code, result.records[0]["status"]) == (2, "plugin_error")
    assert "ZeroDivisionError" in result.records[0]["error"]
    assert len(Path("j").read_text().splitlines()) == 1


def test_two_jobs_count_what_one_does(run):
    def counts(*options):
        run("pruning", "starter", "--level=11-14", *QUICK, "--csv=out.csv", *options)
        return [row | {"seconds": None} for row in rows_of("out.csv")]

    assert counts("--detector=mine.py:wary") == counts("--detector=mine.py:wary", "--jobs=2")


def test_a_journal_answers_only_the_same_question(run):
    def measure(*options):
        return run("pruning", "starter", "--level=14", "--resume=j", *QUICK, *options).out

    assert measure() == measure("--jobs=2")
    others = "--node-limit=51 --time-limit=9 --heuristic=zero --configuration=all --max-positions=5"
    for count, option in enumerate([*others.split(), "--algorithm=idastar"], 3):
        measure(option)
        assert len(Path("j").read_text().splitlines()) == count


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text.replace('"nodes": 50', '"nodes": 51', 1),
        lambda text: text.replace('"nodes": 50', '"nodes": 51', 1).rpartition(', "crc"')[0] + "}\n",
    ],
)
def test_a_damaged_entry_is_measured_again(run, damage):
    command = ("pruning", "starter", "--level=14", "--resume=j", "--json", *QUICK)
    run(*command)
    Path("j").write_text(damage(Path("j").read_text()))
    result = run(*command)
    assert "skipped 1 damaged line" in result.err
    assert result.records[0]["configurations"]["none"]["nodes"] == 50


def test_a_journal_forgets_a_detector_that_has_changed(levels):
    options = ["--detector=mine:liar", "--configuration=all", "--resume=j", "--json"]
    command = [sys.executable, "-m", "sokoban", "pruning", levels("easy"), *options]
    assert subprocess.run(command, capture_output=True, check=False).returncode == 1
    Path("mine.py").write_text(PLUGINS.replace("return True", "return None"))
    assert subprocess.run(command, capture_output=True, check=False).returncode == 0


@pytest.mark.parametrize(("added", "code"), [("", 0), (",notes", 2)])
def test_the_first_releases_csv_in_the_input_folder_is_replaced(run, levels, added, code):
    Path("f").mkdir()
    levels("easy").rename("f/a.sok")
    columns = (Path(__file__).parents[1] / "release/columns.txt").read_text().split()
    row = "1,easy,detector,freeze,finished,1,0,,1e-07,,,,,,,"
    Path("f/p.csv").write_text(f"{','.join(columns)}{added}\n{row}{added}\n")
    for _ in range(2):
        assert run("pruning", "f", "--csv=f/p.csv", "--resume=f/j").code == code
    assert ("version" in rows_of("f/p.csv")[0]) == (code == 0)
