import random
import threading
from dataclasses import replace
from itertools import islice

import pytest
from tectonic_oracle import brute_force, loosened

from sokoban import tectonic
from sokoban.puzzles.tectonic.grid import sides


def listed(puzzle, method):
    found = tectonic.solutions(puzzle, method=method)
    return sorted(bytes(digit for row in rows for digit in row) for rows in found)


@pytest.mark.parametrize("method", ["auto", "dlx"])
def test_lists_what_brute_force_lists(method):
    for seed in range(25):
        puzzle = loosened(seed, largest_block=5 + seed % 5)
        assert listed(puzzle, method) == sorted(brute_force(puzzle))


def test_counts_right_on_arbitrary_layouts_with_holes():
    dice, statuses = random.Random(0), set()
    for _ in range(400):
        rows, columns = dice.randint(1, 3), dice.randint(1, 4)
        borders = [side for side in sides(rows, columns) if dice.random() < 0.55]
        holes = [cell for cell in range(1, rows * columns) if dice.random() < 0.15]
        try:
            puzzle = tectonic.from_borders(rows, columns, borders, holes=holes)
        except tectonic.InvalidPuzzle:
            continue
        if len(puzzle.grid.digits) <= 5:
            expected = sorted(brute_force(puzzle))
            assert listed(puzzle, "auto") == listed(puzzle, "dlx") == expected
            status = tectonic.solve(puzzle).status
            assert status == ("unsolvable", "unique", "multiple")[min(len(expected), 2)]
            statuses.add(status)
    assert len(statuses) == 3


def test_published_puzzles_are_unique_and_need_only_three_strategies(shared_data):
    folder = shared_data / "tectonic"
    puzzles = tectonic.load(folder)
    for puzzle, path in zip(puzzles, sorted(folder.glob("*.solution.txt")), strict=True):
        solution = bytes(map(int, path.read_text().split()[2:]))
        assert tectonic.solve(puzzle).found == (solution,)
        explanation = tectonic.explain(puzzle)
        assert explanation.reached.digits == solution
        assert {each.level for each in explanation.techniques} <= {"Easy", "Medium"}
    assert len(puzzles) == 100


def test_solutions_come_lazily_and_can_be_cancelled():
    cancel = threading.Event()
    found = tectonic.solutions(tectonic.from_blocks([[row] * 9 for row in range(9)]), cancel=cancel)
    assert len(set(islice(found, 50))) == 50
    cancel.set()
    with pytest.raises(tectonic.Cancelled):
        next(found)


def test_faults_name_the_cell_without_options_and_the_digit_without_a_place():
    puzzle = tectonic.from_blocks(["aab", "aab"], [[0, 0, 0], [0, 0, 0]])
    assert tectonic.faults(puzzle) == ()
    faults = tectonic.faults(replace(puzzle, entries=((1, 1), (4, 2))))
    assert [fault.text for fault in faults] == [
        "C1 has no option left.",
        "C2 has no option left.",
        "There is no place left for 1 in the block at C1.",
        "There is no place left for 2 in the block at C1.",
    ]
    clash, *_ = tectonic.faults(replace(puzzle, entries=((1, 1), (5, 1))))
    assert (clash.kind, clash.cells, clash.digit) == ("clash", (1, 5), 1)


def test_a_hint_says_what_is_wrong_with_the_givens():
    puzzle = tectonic.from_blocks(["aab"], [[0, 1, 0]])
    assert "C1 has no option left" in tectonic.hint(puzzle).text


def test_borders_rebuild_the_grid_and_loose_ends_do_not_count():
    puzzle = tectonic.from_blocks(["aab", "aab"])
    assert puzzle.grid.borders == {(1, 2), (4, 5)}
    assert tectonic.from_borders(2, 3, [(2, 1), (4, 5), (0, 1)]) == puzzle
    with pytest.raises(tectonic.InvalidPuzzle, match="block at A1 has 12 cells"):
        tectonic.from_borders(3, 4, [])


def test_wide_grids_name_their_columns_as_spreadsheets_do():
    grid = tectonic.from_blocks([range(30)] * 2).grid
    assert [grid.cell_name(cell) for cell in (0, 25, 26, 59)] == ["A1", "Z1", "AA1", "AD2"]


def test_group_patterns():
    assert [len(tectonic.group_patterns(size)) for size in (2, 9)] == [4, 1]
    domino = tectonic.group_patterns(2)[0]
    assert domino == (((0, 0), (0, 1)), ((-1, 0), (-1, 1), (1, 0), (1, 1)))
    triples = {pattern.members for pattern in tectonic.group_patterns(3)}
    assert ((0, 0), (0, 1), (0, 2)) in triples
    assert ((0, 0), (0, 2), (2, 0)) not in triples
    with pytest.raises(ValueError, match="2 to 9"):
        tectonic.group_patterns(1)
