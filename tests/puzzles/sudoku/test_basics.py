"""Singles, intersections, subsets and trial, against their definitions and against each other."""

import random
from dataclasses import replace
from itertools import combinations

import pytest

from sokoban import sudoku
from sokoban.puzzles.common.path import walk
from sokoban.puzzles.common.propagation import Propagator
from sokoban.puzzles.common.technique import FinderContext
from sokoban.puzzles.common.verdict import examine
from sokoban.puzzles.sudoku.library import LibraryLine

CONFIG = sudoku.default_config()
CONTEXT = FinderContext(CONFIG.options)


def thinned(size, seed):
    """A position with a solution, and with false candidates struck at random."""
    dice = random.Random(seed)
    puzzle = sudoku.generate(seed=seed, **{"box" if type(size) is tuple else "size": size})
    solution = sudoku.solve(puzzle).found[0]
    puzzle = replace(puzzle, givens=bytes(d * (dice.random() < 0.7) for d in puzzle.givens))
    struck = [
        (cell, digit)
        for cell, left in enumerate(puzzle.candidates)
        for digit in left
        if digit != solution[cell] and dice.random() < 0.25
    ]
    return replace(puzzle, struck=tuple(struck)), solution


def removed_by(puzzle, *names):
    return {each for step in sudoku.steps(puzzle, technique=names) for each in step.eliminations}


@pytest.mark.parametrize("size", [4, 6, (3, 2), 9, 12])
@pytest.mark.parametrize("seed", range(3))
def test_techniques_find_what_their_definitions_say(size, seed):
    puzzle, _ = thinned(size, seed)
    left = [set(digits) for digits in puzzle.candidates]
    houses = [{cell for cell in house.cells if left[cell]} for house in puzzle.grid.houses]
    singles = {(cell, *digits) for cell, digits in enumerate(left) if len(digits) == 1}
    locked, naked, hidden = set(), set(), set()
    for house in houses:
        places = {d: {cell for cell in house if d in left[cell]} for d in puzzle.grid.digits}
        for digit, cells in places.items():
            singles |= {(cell, digit) for cell in cells if len(cells) == 1}
            for other in houses:
                if len(cells) > 1 and cells <= other:
                    locked |= {(cell, digit) for cell in other - cells if digit in left[cell]}
        for count in (2, 3, 4):
            for cells in combinations([cell for cell in house if len(left[cell]) > 1], count):
                if len(digits := set().union(*(left[cell] for cell in cells))) == count:
                    naked |= {(cell, d) for cell in house - {*cells} for d in left[cell] & digits}
            for digits in combinations([d for d in places if len(places[d]) > 1], count):
                if len(cells := set().union(*(places[d] for d in digits))) == count:
                    hidden |= {(cell, d) for cell in cells for d in left[cell] - {*digits}}
    assert {step.placements[0] for step in sudoku.steps(puzzle, technique="Singles")} == singles
    assert removed_by(puzzle, "pointing", "claiming") == locked
    sizes = ("pair", "triple", "quadruple")
    assert removed_by(puzzle, "0110", "0111", *(f"naked {size}" for size in sizes)) == naked
    assert removed_by(puzzle, *(f"hidden {size}" for size in sizes)) == hidden


@pytest.mark.parametrize(("size", "seeds"), [(6, 10), (9, 25), (12, 4), (16, 3)])
@pytest.mark.parametrize("preset", ["singles", "default"])
def test_the_steps_and_the_compiled_propagation_end_alike(size, seeds, preset):
    """The propagator has no notion of technique, so this also shows no changed house is skipped."""
    for seed in range(seeds):
        puzzle, solution = thinned(size, seed)
        position = puzzle.position()
        position.solution = solution
        propagator = Propagator(position, overlap=preset == "default", subsets=preset == "default")
        for _, step in walk(position, CONFIG.preset(preset), CONTEXT):
            assert all(solution[cell] == digit for cell, digit in step.placements)
            assert all(solution[cell] != digit for cell, digit in step.eliminations)
        assert propagator.settle() == position.unsolved.bit_count()
        assert propagator.candidates(0) == position.candidates


def test_clean_houses_are_skipped_until_they_change():
    position = sudoku.load("graded")[0].position()
    for house in range(27):
        position.dirty_houses("test")
        position.mark_clean("test", house)
    assert position.dirty_houses("test") == 0
    cell = position.values.index(0)
    position.eliminate(cell, position.candidates[cell].bit_length())
    assert position.dirty_houses("test") == position.grid.house_masks[cell]


def test_a_subset_of_six_in_a_row_of_sixteen():
    empty = sudoku.parse("." * 256)
    cells = (0, 1, 4, 5, 8, 12)
    puzzle = replace(empty, struck=tuple((cell, d) for cell in cells for d in range(7, 17)))
    (step,) = sudoku.steps(puzzle, technique="Subsets")
    assert (step.technique, step.cells, len(step.eliminations)) == ("Large Subset", cells, 60)


def test_a_trial_is_sound_and_explains_itself():
    for puzzle in sudoku.load("graded")[20::6]:
        stuck = sudoku.explain(puzzle, up_to="default").reached
        solution = examine(stuck).position.solution
        trials = sudoku.steps(stuck, technique="trial")
        assert all(solution[cell] != digit for step in trials for cell, digit in step.eliminations)
        # Following the first trial's placements must lead to the dead end that it names.
        step, position = trials[0], stuck.position()
        for cell, digit in (*step.eliminations, *step.marks[0].candidates):
            assert position.candidates[cell] >> digit - 1 & 1
            position.place(cell, digit)
        assert Propagator(position).settle() == -1 or not position.candidates[step.cells[-1]]
        assert step.text.startswith(f"If {stuck.grid.cell_name(step.cells[0])} were")


def test_the_library_lines_of_the_basics(shared_data):
    texts = (shared_data / "sudoku" / "reglib.txt").read_text().splitlines()
    texts = [text for text in texts if text.startswith((":00", ":01", ":02"))]
    assert len(texts) > 100
    for text in texts:
        line = LibraryLine.parse(text)
        found = sudoku.steps(sudoku.parse(text), technique=line.code, exhaustive=True)
        results = {(s.eliminations, s.placements) for s in found if s.digits == line.digits}
        assert results == {(line.eliminations, line.placements)}, text
