import threading

import pytest

from sokoban import tectonic


@pytest.mark.parametrize("level", tectonic.LEVELS)
def test_a_puzzle_is_unique_at_its_level_and_follows_its_seed(level):
    puzzle = tectonic.generate(level, seed=3, size=(7, 8))
    rating = tectonic.rate(puzzle)
    assert (rating.status, rating.level, rating.guessed) == ("unique", level, False)
    assert (puzzle.grid.rows, puzzle.grid.columns) == (7, 8)
    assert puzzle == tectonic.generate(level, seed=3, size=(7, 8))


def test_seeds_differ():
    assert len({tectonic.generate(seed=seed).grid for seed in range(8)}) == 8


@pytest.mark.parametrize("size", [(1, 1), (1, 7), (7, 1), (2, 2), (3, 3), (5, 2), (9, 11)])
@pytest.mark.parametrize("largest", [5, 9])
def test_any_rectangle(size, largest):
    puzzle = tectonic.generate("Easy", seed=0, size=size, largest_block=largest)
    assert tectonic.solve(puzzle).status == "unique"
    assert len(puzzle.grid.digits) <= largest


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"size": 0}, "no cells"),
        ({"size": 500}, "more than 10,000"),
        ({"largest_block": 4}, "5 to 9"),
        ({"level": "Hrad"}, "Hard"),
        ({"seed": -1}, "seed"),
        ({"level": "Unfair", "config": tectonic.default_config().disable("Chains")}, "switched on"),
    ],
)
def test_bad_requests(arguments, message):
    with pytest.raises(tectonic.InvalidConfig, match=message):
        tectonic.generate(**arguments)


def test_gives_up_on_the_impossible():
    with pytest.raises(tectonic.NotGenerated, match="Extreme 1x1"):
        tectonic.generate("Extreme", size=1)


def test_can_be_cancelled():
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(tectonic.Cancelled):
        tectonic.generate(size=100, cancel=cancel)


def test_the_bundled_set_is_graded_truly():
    puzzles = tectonic.load("tectonics")
    ratings = [tectonic.rate(puzzle) for puzzle in puzzles]
    for puzzle, rating in zip(puzzles, ratings, strict=True):
        notes = dict(puzzle.notes)
        assert (rating.level, rating.hardest) == (notes["level"], notes["needs"])
        assert not rating.guessed
    levels = [tectonic.LEVELS.index(rating.level) for rating in ratings]
    assert levels == sorted(levels)
    assert len(set(puzzles)) == len(puzzles) >= 40


def test_a_large_extreme_puzzle():
    rating = tectonic.rate(tectonic.generate("Extreme", seed=1, size=20))
    assert (rating.status, rating.level, rating.guessed) == ("unique", "Extreme", False)
