"""What the release's windows saved opens whole."""

import pytest

import sokoban
from sokoban import sudoku, tectonic

# The stores have no public name. These imports follow them when they move.
from sokoban.viewer.puzzles.saves import PuzzleSaves as Keeper
from sokoban.viewer.puzzles.saves import key_of
from sokoban.viewer.saves import Saves


def test_saved_game(files):
    level = sokoban.load("solved.sok")[0]
    game, record = Saves(files / "saves", pytest.fail).resume(level)
    assert (record.best_moves, record.best_pushes) == ("rRR", "rRR")
    assert game.outline() == [(0, "rdrr"), (1, "RR")]
    assert (game.cursor, game.player) == (3, (2, 3))


def test_viewer_settings(files):
    settings, recent = Saves(files / "saves", pytest.fail).settings()
    overlays = ("dead_squares", "assignment", "packing_order", "lower_bound")
    assert all(getattr(settings, name) for name in overlays)
    assert (settings.warnings, settings.speed) == (False, 16)
    assert recent == [path.stem for path in files.glob("saves/" + "?" * 32 + ".json")]


@pytest.mark.parametrize(
    ("module", "source", "computed"),
    [(sudoku, "wrong.sdk", (12, 4)), (tectonic, "game.tect", (2, 2))],
)
def test_puzzle_work_and_preferences(files, module, source, computed):
    (puzzle,) = module.load(source)
    keeper = Keeper(puzzle.kind, files / "saves", pytest.fail)
    preferences, (key,) = keeper.settings()
    assert (preferences.candidates, preferences.errors) == (False, False)
    assert preferences.paper == "letter"

    work = keeper.work(key)
    assert key_of(work.sheet) == key  # or opening the puzzle would not find it
    assert (work.source, work.number) == (source, 1)
    assert work.origin.puzzle == puzzle
    assert [sheet.puzzle for sheet in work.stored] == [puzzle.restarted(), puzzle]
    assert (work.sheet.entered, work.sheet.computed) == (set(puzzle.entries), {computed})
    now = work.sheet.puzzle
    assert (now.restarted(), now.struck) == (puzzle.restarted(), puzzle.struck)
    assert (now.title, now.notes) == (puzzle.title, puzzle.notes)
    assert (work.failed, work.caption.split()[0]) == ([set(), set()], source)

    keeper.save(work, preferences)  # in today's version
    assert keeper.work(key) == work
