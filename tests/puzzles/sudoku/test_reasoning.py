"""Paths, ratings, hints, the progress measure, backdoors and the generator."""

import doctest
import threading
from dataclasses import replace
from itertools import combinations, takewhile

import pytest

from sokoban import sudoku
from sokoban.puzzles.common.path import walk
from sokoban.puzzles.common.technique import FinderContext
from sokoban.puzzles.common.verdict import examine

DEFAULT = sudoku.default_config()
GRADED = sudoku.load("graded")
EASY, MEDIUM, HARD, UNFAIR, EXTREME = GRADED[::10]
SEVERAL = replace(EASY, givens=bytes(27) + EASY.givens[27:])
SINGLES = ("Full House", "Naked Single", "Hidden Single")


def only(*names):
    return DEFAULT.disable(*{each.category for each in DEFAULT.techniques}).enable(*names)


def continuation(puzzle, preset):
    position = examine(puzzle).position
    path = [
        each for each, _ in walk(position, DEFAULT.preset(preset), FinderContext(DEFAULT.options))
    ]
    return path, not position.unsolved


def test_the_example_in_the_module():
    assert doctest.testmod(sudoku) == (0, 3)


def test_the_bundled_puzzles_are_graded_truly_and_solved_soundly():
    for index, puzzle in enumerate(GRADED):
        rating, path = sudoku.rate(puzzle), sudoku.explain(puzzle)
        assert rating.level == sudoku.LEVELS[index // 10] == puzzle.title.split(",")[0]
        assert (rating.score, rating.guessed) == (path.score, False)
        assert path.reached.rows == sudoku.solve(puzzle).solution
        assert sudoku.hint(path.reached).text == "The puzzle is solved."


def test_a_high_score_raises_the_level_and_a_low_one_never_lowers_it():
    score = sudoku.rate(EASY).score
    assert sudoku.rate(EASY, DEFAULT.with_ceilings(easy=score)).level == "Easy"
    assert sudoku.rate(EASY, DEFAULT.with_ceilings(easy=9, medium=score - 1)).level == "Hard"
    cheap = DEFAULT.with_level("Singles", "Unfair").with_score("Singles", 0)
    assert (sudoku.rate(EASY, cheap).level, sudoku.rate(EASY, cheap).score) == ("Unfair", 0)


def test_brute_force_fills_the_middle_cell_and_without_it_the_path_gives_up():
    empty = [cell for cell in range(81) if not HARD.givens[cell]]
    guess = sudoku.hint(HARD, only("Brute Force")).step
    assert guess.placements[0][0] == empty[len(empty) // 2]
    assert sudoku.rate(HARD, only("Singles", "Brute Force")).guessed
    path = sudoku.explain(HARD, only("Singles"))
    assert (path.solved, path.steps[-1].technique) == (False, "Give Up")
    assert sudoku.rate(HARD, only("Singles")).score == path.score > 20_000


def test_several_solutions_allow_no_uniqueness_step_and_no_guess():
    path = sudoku.explain(SEVERAL, DEFAULT.disable("Forcing Chain", "Forcing Net"))
    assert (path.status, path.solved, path.guessed) == ("multiple", False, False)
    assert not examine(SEVERAL).position.unique
    assert sudoku.steps(path.reached, technique="Uniqueness") == []
    assert sudoku.rate(SEVERAL) == sudoku.Rating(status="multiple")


@pytest.mark.parametrize("preset", ["singles", "default", "ssts", "hard"])
def test_solving_up_to_a_preset_halts_before_the_first_other_step(preset):
    allowed = DEFAULT.preset(preset)
    for puzzle in GRADED[15::7]:
        whole, part = sudoku.explain(puzzle), sudoku.explain(puzzle, up_to=preset)
        length = len(list(takewhile(allowed.__contains__, whole.techniques)))
        assert part.steps == whole.steps[:length]


def test_a_hint_points_out_mistakes_instead_of_reasoning_from_them():
    solution = sudoku.solve(HARD).found[0]
    one, other = [cell for cell, left in enumerate(HARD.candidates) if len(left) > 1][:2]
    wrong = next(digit for digit in HARD.candidates[one] if digit != solution[one])
    game = replace(HARD, entries=((one, wrong),), struck=((other, solution[other]),))
    hint = sudoku.hint(game)
    assert hint.step is None
    assert [(each.kind, each.cell) for each in hint.mistakes] == [("entry", one), ("struck", other)]
    assert HARD.grid.cell_name(one) in hint.text
    assert sudoku.explain(game).steps == ()
    assert sudoku.rate(game) == sudoku.rate(HARD)


def test_among_several_solutions_only_an_entry_that_leaves_none_is_a_mistake():
    for solution in sudoku.solve(SEVERAL).found:
        assert not sudoku.hint(replace(SEVERAL, entries=tuple(enumerate(solution[:9])))).mistakes
    hint = sudoku.hint(replace(SEVERAL, entries=((0, solution[0]), (1, solution[0]))))
    assert [each.cell for each in hint.mistakes] == [1]


@pytest.mark.parametrize("work", [sudoku.hint, sudoku.rate, sudoku.steps, sudoku.backdoors])
def test_work_can_be_cancelled_midway(work):
    class Soon(threading.Event):
        asked = 0

        def is_set(self):
            self.asked += 1
            return self.asked > 8

    with pytest.raises(sudoku.Cancelled):
        work(sudoku.explain(EXTREME, up_to="hard").reached, cancel=Soon())


@pytest.mark.parametrize("preset", ["default", "ssts"])
def test_the_progress_measure_counts_the_continuation(preset):
    puzzle = sudoku.explain(UNFAIR, up_to="singles").reached
    found = sudoku.steps(puzzle, technique=["Intersections", "Subsets", "XY-Chain", "Trial"])[:40]
    ranked = sudoku.rank(puzzle, found, preset=preset)
    for each in ranked:
        path, _ = continuation(puzzle.after(each.step), preset)
        singles = [technique.name in SINGLES for technique in path]
        assert each.direct_singles == [*singles, False].index(False)
        assert (each.singles, each.score) == (sum(singles), sum(t.score for t in path))
    counts = [each.singles for each in ranked]
    assert counts == sorted(counts, reverse=True)
    assert counts[0] > counts[-1]


@pytest.mark.parametrize("preset", ["singles", "default", "ssts"])
@pytest.mark.parametrize("candidates", [False, True])
def test_backdoors_are_those_that_trying_every_set_finds(preset, candidates):
    puzzle = sudoku.explain(GRADED[33], up_to="ssts").reached
    solution = sudoku.solve(puzzle).found[0]
    choices = [
        (cell, digit)
        for cell, left in enumerate(puzzle.candidates)
        for digit in left
        if (digit != solution[cell]) == candidates
    ]
    key = "eliminations" if candidates else "placements"
    expected = [
        chosen
        for chosen in combinations(choices, 1)
        if continuation(puzzle.after(sudoku.Step(technique="", text="", **{key: chosen})), preset)[
            1
        ]
    ]
    found = sudoku.backdoors(puzzle, candidates=candidates, using=preset)
    assert (found.size, list(found.found)) == (1, expected)


def test_pairs_of_cells_are_both_filled():
    puzzle = sudoku.generate("Extreme", seed=139)
    found = sudoku.backdoors(puzzle, DEFAULT.with_options(backdoor_limit=3))
    assert (len(found.found), found.truncated) == (3, True)
    for pair in found.found:
        assert continuation(replace(puzzle, entries=pair), "singles")[1]
        assert not any(continuation(replace(puzzle, entries=(one,)), "singles")[1] for one in pair)
    assert sudoku.backdoors(puzzle, max_size=1).size is None
    assert sudoku.backdoors(EASY) == sudoku.Backdoors(status="unique", size=0)


def test_fewest_guesses_is_the_smallest_backdoor_to_the_basics():
    for puzzle in GRADED[::7]:
        assert sudoku.rate(puzzle).fewest_guesses == sudoku.backdoors(puzzle, using="default").size


def test_easter_monster_needs_three_cells(shared_data):
    monster = sudoku.load(shared_data / "sudoku" / "hardest.sdm")[89]
    found = sudoku.backdoors(monster)
    assert found.size == 3
    assert continuation(replace(monster, entries=found.found[0]), "singles")[1]


@pytest.mark.parametrize(
    ("level", "size"),
    [*((level, 9) for level in sudoku.LEVELS), ("Extreme", 6), ("Medium", 12), ("Medium", 16)],
)
def test_the_generator_is_seeded_and_meets_the_level(level, size):
    puzzle = sudoku.generate(level, seed=77, size=size)
    assert sudoku.generate(level, seed=77, size=size) == puzzle
    assert sudoku.generate(level, seed=78, size=size) != puzzle
    assert sudoku.rate(puzzle).level == level
    assert list(map(bool, puzzle.givens)) == list(map(bool, puzzle.givens[::-1]))


def test_the_generator_follows_the_configuration_and_can_give_up(monkeypatch):
    config = DEFAULT.with_level("Hidden Single", "Hard")
    assert sudoku.explain(sudoku.generate("Easy", config, seed=1), only("Naked Single")).solved
    monkeypatch.setattr("sokoban.puzzles.sudoku.generator._ATTEMPTS", 20)
    with pytest.raises(sudoku.NotGenerated, match="no Hard 4x4 puzzle"):
        sudoku.generate("Hard", size=4, seed=1)
