import random
from itertools import combinations, islice

import pytest

from sokoban.puzzles.exact_cover.clause_learning import ClauseLearning
from sokoban.puzzles.exact_cover.dancing_links import DancingLinks
from sokoban.puzzles.exact_cover.enumeration import solutions_of
from sokoban.puzzles.exact_cover.matrix import matrix_of

both = pytest.mark.parametrize("search", [DancingLinks, ClauseLearning])


def covers(search, matrix, seed=None):
    return sorted(tuple(sorted(cover)) for cover in solutions_of(search(matrix, seed)))


def brute_force(rows, primary):
    for size in range(primary + 1):
        for chosen in combinations(range(len(rows)), size):
            columns = [column for row in chosen for column in rows[row]]
            if len(columns) == len(set(columns)) and set(range(primary)) <= set(columns):
                yield chosen


def queens(n):
    rows = [(r, n + c, 2 * n + r + c, 5 * n + r - c) for r in range(n) for c in range(n)]
    return matrix_of(rows, 2 * n, 4 * n)


def pigeons(holes):
    rows = [(bird, holes + 1 + hole) for bird in range(holes + 1) for hole in range(holes)]
    return matrix_of(rows, holes + 1, holes)


@both
def test_agrees_with_brute_force(search):
    dice = random.Random(1)
    found = 0
    for seed in range(300):
        primary, secondary = dice.randint(1, 5), dice.randint(0, 3)
        rows = [
            {
                dice.randrange(primary),
                *dice.choices(range(primary + secondary), k=dice.randrange(3)),
            }
            for _ in range(dice.randrange(12))
        ]
        expected = sorted(brute_force(rows, primary))
        assert covers(search, matrix_of(rows, primary, secondary), seed or None) == expected
        found += len(expected)
    assert found > 300


@both
@pytest.mark.parametrize(("n", "count"), [(1, 1), (3, 0), (8, 92), (11, 2680)])
def test_counts_queens_with_the_diagonals_as_secondary_columns(search, n, count):
    found = covers(search, queens(n))
    assert len(found) == len(set(found)) == count


@both
def test_proves_that_pigeons_do_not_fit(search):
    assert covers(search, pigeons(7)) == []


@both
def test_nothing_to_cover_has_the_empty_cover(search):
    assert covers(search, matrix_of([], 0)) == [()]


@both
def test_is_lazy_and_follows_its_seed(search):
    def first(seed):
        return list(islice(solutions_of(search(queens(20), seed)), 3))

    assert first(1) == first(1) != first(2)


@both
def test_a_check_ends_an_endless_search_without_a_verdict(search):
    calls = iter(range(3))

    def check():
        if next(calls) == 2:
            raise TimeoutError

    endless = search(pigeons(30))
    with pytest.raises(TimeoutError):
        next(solutions_of(endless, check))
    assert not endless.exhausted


@pytest.mark.parametrize(
    ("row", "message"), [([], "no primary"), ([2], "no primary"), ([0, 3], "does not exist")]
)
def test_a_bad_row_is_named(row, message):
    with pytest.raises(ValueError, match=f"row 1 .*{message}"):
        matrix_of([[0], row], 2, 1)
