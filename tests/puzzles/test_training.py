from threading import Event

import pytest

from sokoban import sudoku, tectonic
from sokoban.puzzles.common.training import steps_before


def used(api, puzzle, config=None):
    return [each.name for each in api.explain(puzzle, config).techniques]


@pytest.mark.parametrize(
    ("api", "name", "level"),
    [
        (sudoku, "Full House", "Easy"),
        (sudoku, "Naked Triple", "Medium"),
        (sudoku, "Swordfish", "Hard"),
        (sudoku, "XY-Chain", "Unfair"),
        (tectonic, "Block-Option Killer", "Medium"),
        (tectonic, "Partly Connected Group", "Hard"),
    ],
)
def test_the_path_uses_the_technique_and_nothing_of_a_higher_level(api, name, level):
    puzzle, config = api.generate(technique=name, seed=1), api.default_config()
    path = api.explain(puzzle)
    assert (path.status, path.solved) == ("unique", True)
    assert name in used(api, puzzle)
    assert max(api.LEVELS.index(each.level) for each in path.techniques) == api.LEVELS.index(level)
    assert dict(puzzle.notes)["level"] == api.rate(puzzle).level
    assert api.generate(technique=name, seed=1) == puzzle
    reached = puzzle.after(*steps_before(puzzle, config, name, None))
    assert used(api, reached)[0] == name


def test_the_order_level_and_symmetry_are_respected():
    config = sudoku.default_config().move("X-Wing", before="Hidden Single")
    puzzle = sudoku.generate("Unfair", config, technique="x-wing", seed=2, symmetry="mirror")
    assert "X-Wing" in used(sudoku, puzzle, config)
    assert sudoku.rate(puzzle, config).level == "Unfair"
    assert all([*map(bool, row)] == [*map(bool, reversed(row))] for row in puzzle.rows)


@pytest.mark.parametrize(
    ("api", "options", "message"),
    [
        (sudoku, {"technique": "swordfsh"}, "'Swordfish', then .*'Finned Swordfish'"),
        (sudoku, {"technique": "Whale"}, "config enable whale"),
        (sudoku, {"technique": "X-Wing", "level": "Medium"}, "no Medium puzzle"),
        (sudoku, {"technique": "X-Wing", "size": 6}, "only in a 9x9"),
        (sudoku, {"technique": "Large Subset"}, "larger than 9x9"),
        (sudoku, {"technique": "X-Wing", "time_limit": float("nan")}, "time limit"),
        (tectonic, {"technique": "Hidden Subset"}, "7 cells or more"),
    ],
)
def test_what_cannot_be_made_is_refused_at_once(api, options, message):
    with pytest.raises(api.InvalidConfig, match=message):
        api.generate(**options)


def test_the_time_limit_and_cancelling_are_told_apart():
    # Locked Candidates always come before a Franken X-Wing.
    with pytest.raises(sudoku.NotGenerated, match=r"Franken X-Wing turned up in 0\.05 s"):
        sudoku.generate(technique="franken-x-wing", time_limit=0.05)
    cancel = Event()
    cancel.set()
    with pytest.raises(sudoku.Cancelled):
        sudoku.generate(technique="x-wing", cancel=cancel)
