"""The files that the release's commands and functions wrote open whole."""

import json

import pytest

import sokoban
from sokoban import sudoku, tectonic
from sokoban.formats import read_entries

JOURNALS = {
    "solve": "solve levels.xsb --level 1-2",
    "optimal": "solve levels.xsb --level 1 --optimal moves --algorithm astar --disable freeze",
    "optimize": "optimize levels.xsb --level 1 --solution druRR",
    "sudoku-solve": "sudoku solve graded --level 1-2",
    "sudoku-rate": "sudoku rate graded --level 1,21",
    "tectonic-hint": "tectonic hint tectonics --level 1 --config tectonic.toml",
}


@pytest.mark.parametrize("name", JOURNALS)
def test_a_journal_is_reused(run, files, name):
    journal = files / f"{name}.journal"
    before = journal.read_bytes()
    resumed = run(f"{JOURNALS[name]} --resume {journal.name} --json")
    # Whatever is solved again is appended.
    assert (journal.read_bytes(), resumed.err) == (before, "")
    printed = (files / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    for then, now in zip(map(json.loads, printed), resumed.records, strict=True):
        assert {key: now[key] for key in then} == then


def test_solved_levels(files):
    solved, stuck = entries = list(read_entries("solved.sok"))
    assert [(e.title, e.error, e.warnings) for e in entries] == [
        ("Easy", None, ()),
        ("Stuck", None, ()),
    ]
    assert solved.level.rows == ("#######", "#@ $ .#", "#     #", "#######")
    assert solved.level.author == "A. Name"
    assert [game.moves for game in solved.level.solutions] == ["rRR"]
    assert sokoban.verify(solved.level, solved.level.solutions[0].moves).status == "solved"
    assert (stuck.level.rows, stuck.level.solutions) == (("#####", "#$@.#", "#####"), ())


def test_sudoku_configuration(files):
    assert sudoku.load_config("sudoku.toml") == (
        sudoku.default_config()
        .move("Turbot Fish", before="Skyscraper")
        .disable("Uniqueness")
        .with_level("X-Wing", "Medium")
        .with_score("X-Wing", 90)
        .with_options(fish_max_fins=3)
        .with_ceilings(easy=700)
        .with_progress("ssts")
    )


def test_tectonic_configuration(files):
    assert tectonic.load_config("tectonic.toml") == (
        tectonic.default_config()
        .disable("Mixed Chain")
        .with_score("Hidden Subset", 99)
        .with_options(chain_max_length=7)
        .with_progress("dirkse")
    )


def test_saved_sudoku(files):
    (puzzle,) = sudoku.load("wrong.sdk")
    assert puzzle.rows == ((1, 2, 3, 0), (3, 4, 1, 2), (2, 1, 4, 3), (0, 0, 0, 0))
    assert (puzzle.entries, puzzle.struck, puzzle.title) == (((0, 1),), ((3, 4),), "")


def test_saved_tectonic(files):
    (puzzle,) = tectonic.load("game.tect")
    assert puzzle.blocks == ((0, 0, 1), (0, 0, 1), (None, 2, None))
    assert puzzle.rows == ((1, 3, 0), (2, 0, 1), (0, 0, 0))
    assert (puzzle.entries, puzzle.struck) == (((0, 1),), ((4, 4),))
    assert (puzzle.title, puzzle.notes) == ("An example", (("author", "A. Name"),))
