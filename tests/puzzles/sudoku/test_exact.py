import random
from itertools import islice

import pytest

from sokoban.puzzles.sudoku.exact import first_two, solutions

METHODS = ["auto", "dlx"]


def obeys_rules(digits, box_rows, box_columns):
    size = box_rows * box_columns
    facts = set()
    for cell, digit in enumerate(digits):
        row, column = divmod(cell, size)
        box = row // box_rows, column // box_columns
        facts |= {("row", row, digit), ("column", column, digit), (box, digit)}
    return len(facts) == 3 * size * size and set(digits) == set(range(1, size + 1))


def thinned(box_rows, box_columns, givens, seed):
    cells = (box_rows * box_columns) ** 2
    full = next(solutions(bytes(cells), box_rows, box_columns, seed=seed))
    kept = set(random.Random(seed).sample(range(cells), givens))
    return bytearray(digit if cell in kept else 0 for cell, digit in enumerate(full))


@pytest.mark.parametrize("method", METHODS)
def test_there_are_288_grids_of_four_by_four(method):
    grids = list(solutions(bytes(16), 2, 2, method))
    assert len(grids) == len(set(grids)) == 288
    assert all(obeys_rules(grid, 2, 2) for grid in grids)


def test_the_three_searches_list_the_same_solutions():
    dice = random.Random(0)
    counts = set()
    for seed in range(400):
        puzzle = thinned(3, 3, dice.randint(28, 45), seed)
        if seed % 3 == 0:
            puzzle[dice.randrange(81)] = dice.randint(1, 9)
        masks = [511 & ~(1 << dice.randrange(90)) for _ in puzzle] if seed % 4 == 0 else None
        expected = sorted(solutions(puzzle, 3, 3, "dlx", candidates=masks))
        assert sorted(solutions(puzzle, 3, 3, candidates=masks)) == expected
        assert sorted(solutions(puzzle, 3, 3, candidates=masks, seed=seed)) == expected
        assert all(obeys_rules(grid, 3, 3) for grid in expected[:3])
        counts.add(min(len(expected), 2))
    assert counts == {0, 1, 2}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("other", [1, 8, 10, 20, 27, 72])
def test_clashing_givens_have_no_solution(method, other):
    puzzle = bytearray(81)
    puzzle[0] = puzzle[other] = 5
    assert first_two(puzzle, 3, 3, method) == ()


@pytest.mark.parametrize("box", [(2, 3), (3, 2), (2, 4), (3, 3), (2, 5), (3, 4), (4, 4), (5, 5)])
def test_solves_every_size(box):
    puzzle = thinned(*box, (box[0] * box[1]) ** 2 * 5 // 9, seed=1)
    found = first_two(puzzle, *box)
    assert found
    for grid in found:
        assert obeys_rules(grid, *box)
        assert all(given in (0, digit) for given, digit in zip(puzzle, grid, strict=True))


@pytest.mark.parametrize("givens", [0, 30, 150, 220])
def test_a_sparse_25x25_has_several_solutions(givens):
    one, other = first_two(thinned(5, 5, givens, seed=2), 5, 5)
    assert one != other
    assert obeys_rules(one, 5, 5)
    assert obeys_rules(other, 5, 5)


def test_the_solutions_of_an_empty_grid_come_lazily():
    assert len(set(islice(solutions(bytes(81), 3, 3), 500))) == 500


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((bytes(80), 3, 3), "81 digits"),
        ((bytes(80) + b"\x0a", 3, 3), "from 0 to 9"),
        ((bytes(81), 3, 3, "magic"), "unknown method"),
        ((b"", 0, 3), "not supported"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        first_two(*arguments)
