"""No output replaces an input, and a command that writes into its input folder can be repeated."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import sokoban
from sokoban import Result, sudoku, tectonic
from sokoban.puzzles.sudoku.kind import KIND as SUDOKU
from sokoban.puzzles.tectonic.kind import KIND as TECTONIC

EASY, LONGER = "######\n#@ $.#\n######\n", "#######\n#@$  .#\n#######\n"
TWO = f"One\n\n{EASY}Comment:\nA note\nComment-End:\n\nTwo\n\n{LONGER}"
SOLVE = "solve f -o f/solved.sok"


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    """Two levels in f, two sudoku in s and two tectonics in t."""
    monkeypatch.chdir(tmp_path)
    for name in "fst":
        Path(name).mkdir()
    Path("f/a.sok").write_text(TWO)
    sudoku.save("s/a.sdm", sudoku.load("graded")[:2])
    tectonic.save("t/a.tect", tectonic.load("tectonics")[:2])


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def refused(run):
    def check(command, cause):
        before = contents()
        result = run(*command.split(" "))
        assert (result.code, result.out, contents()) == (2, "", before)
        assert cause in result.err.replace(os.sep, "/")

    return check


def saved():
    levels = sokoban.load("f/solved.sok")
    return [(level.title, [game.moves for game in level.solutions]) for level in levels]


def edit(path, old, new):
    text = Path(path).read_text()
    assert old in text
    Path(path).write_text(text.replace(old, new, 1))


@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to, None])
@pytest.mark.parametrize("whole_folder", [False, True])
@pytest.mark.parametrize(
    ("command", "file"),
    [
        ("solve {} --level 1 -o", "f/a.sok"),
        ("solve {} --resume", "f/a.sok"),
        ("optimize {} -o", "f/a.sok"),
        ("pruning {} --csv", "f/a.sok"),
        ("pruning {} --plot", "f/a.sok"),
        ("render {} --level 1 -o", "f/a.sok"),
        ("sudoku convert {} --level 1 -o", "s/a.sdm"),
        ("sudoku rate {} --resume", "s/a.sdm"),
        ("tectonic convert {} -o", "t/a.tect"),
        ("tectonic print {} -o", "t/a.tect"),
    ],
)
def test_an_input_is_refused_under_any_name(refused, command, file, whole_folder, link):
    if link:
        link(name := Path("link.png"), file)
    else:
        file = Path(file).rename(Path(file).with_suffix(".png"))
        name = f"s/../{file}"
    source = Path(file).parent if whole_folder else file
    cause = "is in the input folder" if whole_folder else "that is the input file"
    refused(f"{command.format(source)} {name}", cause)


def test_redirected_standard_input_is_refused():
    with Path("f/a.sok").open() as file:
        command = [sys.executable, "-m", "sokoban", "solve", "-", "--level=1", "-o", "f/a.sok"]
        done = subprocess.run(command, stdin=file, capture_output=True, text=True)
    assert (done.returncode, Path("f/a.sok").read_text()) == (2, TWO)
    assert "that is the input file" in done.stderr


def test_a_bundled_collection_is_refused(refused, monkeypatch):
    monkeypatch.setattr("importlib.resources.files", lambda package: Path("f"))
    refused("solve a -o f/a.sok", "that is the input file")


def test_the_configuration_is_refused(refused, monkeypatch):
    Path("sudoku.toml").touch()
    monkeypatch.setattr("platformdirs.user_config_path", lambda *_, **__: Path())
    for command in ("generate -o", "convert s -o", "rate s --resume"):
        refused(f"sudoku {command} sudoku.toml", "that is the configuration")
        refused(f"tectonic {command} sudoku.toml --config sudoku.toml", "that is the configuration")


def test_outputs_are_all_checked_before_any_work(refused):
    shutil.copy("f/a.sok", "f/b-2.png")
    refused("render f -o f/b.png", "f/b-2.png is in the input folder")
    refused("pruning f --csv x.png --plot f/../x.png", "the same file as --csv")
    for command in ("solve f -o", "solve f --resume", "generate -o", "pruning f --csv"):
        refused(f"{command} ", "name a file")
    for command in ("generate -o", "convert s -o", "print s -o"):
        refused(f"sudoku {command} ", "name a file")


@pytest.mark.parametrize(
    "command",
    [
        SOLVE,
        f"{SOLVE} --resume j",
        f"{SOLVE} --resume f/j.sok",
        "optimize f --solution rR -o f/short.sok",
        "pruning f --csv f/p.csv --plot f/p.svg",
        "render f -o f/p.svg",
        "render f -o f/p.gif",
        "sudoku explain s --resume s/j.txt",
        "tectonic solve t --resume t/j.tect",
    ],
)
def test_a_repeated_command_reads_the_same_two(run, command):
    first = run(*command.split(), "--json")
    levels = {path: text for path, text in contents().items() if path.suffix == ".sok"}
    for _ in range(2):
        again = run(*command.split(), "--json")
        assert (again.code, len(again.records)) == (first.code, 2)
        assert levels.items() <= contents().items()


@pytest.mark.parametrize(
    "command",
    [
        *(f"sudoku convert s -o s/all.sdk --format {name}" for name in SUDOKU.formats),
        *(f"tectonic convert t -o t/all.tect --format {name}" for name in TECTONIC.formats),
    ],
)
def test_a_repeated_conversion_writes_the_same(run, refused, command):
    assert run(*command.split(), "--level=1").code == 0
    assert run(*command.split()).code == 0
    before = contents()
    assert (run(*command.split()).code, contents()) == (0, before)
    refused(f"{command} --level=1", "is in the input folder")
    with Path(command.split()[4]).open("a") as file:
        file.write("# my note\n")
    refused(command, "is in the input folder")


def test_printing_can_be_repeated(run):
    for _ in range(2):
        assert "Saved 2 puzzles" in run("sudoku", "print", "s", "-o", "s/all.pdf").err


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("f/solved.sok", "A note", "My note"),
        ("f/solved.sok", "Two\n", ":: a hidden comment\nTwo\n"),
        ("f/solved.sok", "Collection: a\n", "Collection: a\nNote: mine\n"),
        ("f/solved.sok", "Two\n", "Mine\n\n#####\n#@$.#\n#####\n\nTwo\n"),
        ("f/a.sok", LONGER, EASY),
        ("f/a.sok", "A note", "Another"),
    ],
)
def test_an_earlier_output_with_the_only_copy_of_anything_is_refused(run, refused, file, old, new):
    run(*SOLVE.split())
    edit(file, old, new)
    refused(SOLVE, "f/solved.sok is in the input folder")


def test_an_earlier_output_may_have_windows_line_ends(run):
    run(*SOLVE.split())
    before, path = contents(), Path("f/solved.sok")
    path.write_text(path.read_text(), newline="\r\n")
    assert (run(*SOLVE.split()).code, contents()) == (0, before)


def test_other_files_of_the_folder_are_refused(run, refused):
    run(*SOLVE.split())
    refused(f"{SOLVE} --level 1", "is in the input folder")
    refused("solve f --level 1 -o f/a.sok", "is in the input folder")
    refused("solve f --level 3 -o f/a.sok", "is in the input folder")
    Path("f/README").write_text("My notes\n")
    for option in ("solve f -o", "solve f --resume", "pruning f --csv"):
        refused(f"{option} f/README", "is in the input folder")


def test_earlier_solutions_outlast_a_limit_and_ctrl_c(run, monkeypatch):
    run(*SOLVE.split())
    edit("f/solved.sok", "Solution\nrR\n", "Solution\nrR\n\nSolution by hand\nrlrR\n")
    results = [Result(status="timeout")]

    def solve(level, **options):
        if not results:
            raise KeyboardInterrupt
        return results.pop()

    monkeypatch.setattr(sokoban, "solve", solve)
    monkeypatch.setitem(sokoban.cli.searches.search_levels.__kwdefaults__, "isolate", False)
    assert run(*SOLVE.split()).code == 130
    assert saved() == [("One", ["rR", "rlrR"]), ("Two", ["RRR"])]


def test_levels_may_be_added_and_repeats_in_an_earlier_output_are_merged(run):
    run(*SOLVE.split())
    run("solve", "f", "-o", "four.sok")
    Path("four.sok").replace("f/solved.sok")
    Path("f/b.sok").write_text("Three\n\n#####\n#@$.#\n#####\n\nBad\n\n#####\n#@$ #\n#####\n")
    Path("f/c.sok").write_bytes(b"\x00\x01")
    for _ in range(2):
        statuses = [record["status"] for record in run(*SOLVE.split(), "--json").records]
        assert statuses == ["solved"] * 3 + ["invalid"] * 2
    assert len(sokoban.load("f/solved.sok", strict=False)) == 5
