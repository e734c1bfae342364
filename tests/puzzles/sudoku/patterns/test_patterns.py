"""Each pattern on a position drawn for it, and all of them against the solutions of puzzles."""

import random
from itertools import islice

import pytest

from sokoban import sudoku
from sokoban.puzzles.common.masks import members
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.technique import FinderContext
from sokoban.puzzles.sudoku.catalogue import CATALOGUE
from sokoban.puzzles.sudoku.exact import first_two, solutions
from sokoban.puzzles.sudoku.options import SudokuOptions
from sokoban.puzzles.sudoku.patterns.board import GRID
from sokoban.puzzles.sudoku.patterns.finders import FINDERS
from sokoban.puzzles.sudoku.patterns.fish import FISH_TECHNIQUES

PATTERNS = [each for each in CATALOGUE if each.id in FINDERS]
# Generated puzzles that between them show every pattern.
RARE = [
    ".43.1..85....3.2.4.6..4.7.18...524.....8.......51....3.8.4..5..9......7....9.3...",
    "......79.5.83....16.....5....2..........9.3..7.3..56.225.1....7....7.......5...2.",
    "..546...2....2.35....73.6.849.6.1...81.....2...72.....6.....8.....3...97....54...",
    "...2..57..8...742..6.........4...2...2..9.8......3..1.7..6..9.3...9...4...13.....",
    "...25....5....3.64.......2..6.......79.4.....254...9.338..7..........2.1..96.2.38",
]
SKYSCRAPER = ".2.....8331...2.........6.2..4.1..6..3....5.9...4.9.....2..14......8.7....564...."


def cell_at(name):
    return 9 * int(name[1]) + int(name[3]) - 10


def drawn(sketch):
    """An open grid, but for "r1c1=12" (its candidates), "r1c1+5" (an entry) and "r3:15" (the 1s
    of row 3 are in its first and fifth cells; c and b for columns and boxes)."""
    entries, struck = [], []
    for word in sketch.split():
        if word[2] == ":":
            cells = GRID.houses[9 * "rcb".index(word[0]) + int(word[1]) - 1].cells
            struck += [(cell, 1) for i, cell in enumerate(cells, 1) if str(i) not in word[3:]]
        elif word[4] == "+":
            entries.append((cell_at(word), int(word[5])))
        else:
            struck += [(cell_at(word), d) for d in range(1, 10) if str(d) not in word[5:]]
    return Position(GRID, bytes(81), entries, struck)


def results(technique, sketch, **options):
    steps = FINDERS[technique](drawn(sketch), FinderContext(SudokuOptions(**options), listing=True))
    return {(step.code, spelled(step.eliminations + step.placements)) for step in steps}


def spelled(candidates):
    return " ".join(f"{digit}{cell // 9 + 1}{cell % 9 + 1}" for cell, digit in candidates)


FLOOR = "r1c1=12 r2c1=12"
KITE = "r1:27 c1:27"
TWO_IN_BOX = "b1:24 r5:17"
CASES = [
    ("skyscraper", "r1:15 r4:16", "0400", "126 136 155 165"),
    ("2-string-kite", KITE, "0401", "177"),
    ("turbot-fish", "b1:19 r5:38", "0403", "118"),
    ("empty-rectangle", "b1:124 r5:17", "0402", "117"),
    ("xy-wing", "r1c1=12 r1c5=13 r5c1=23", "0800", "355"),
    ("xyz-wing", "r1c1=123 r1c5=13 r2c2=23", "0801", "312 313"),
    ("w-wing", "r1c1=12 r5c5=12 r9:15", "0803", "215 251"),
    ("simple-colors", "r1:15 c5:15 r5:25", "0500", "122 132 141 161"),
    ("simple-colors", "r1:15 c5:15 r5:25 c2:25", "0501", "111 122 155"),
    ("multi-colors", "r1:15 r4:16", "0502", "126 136 155 165"),
    ("multi-colors", "r1:15 b2:26 r7:16", "0503", "111 126"),
    ("uniqueness-test-1", f"{FLOOR} r1c4=12", "0600", "124 224"),
    (
        "uniqueness-test-2",
        f"{FLOOR} r1c4=123 r2c4=123",
        "0601",
        "315 316 325 326 334 335 336 344 354 364 374 384 394",
    ),
    (
        "uniqueness-test-3",
        f"{FLOOR} r1c4=123 r2c4=124 r5c4=34 r3c4=5 r4c4=6 r6c4=7 r7c4=8",
        "0602",
        "384 484 394 494",
    ),
    ("uniqueness-test-4", f"{FLOOR} c4:12", "0603", "214 224"),
    ("uniqueness-test-5", "r1c1=12 r2c1=123 r1c4=123 r2c4=123", "0604", "325 326"),
    ("uniqueness-test-6", "r1c1=12 r2c4=12 r1:14 r2:14", "0605", "114 121"),
    ("hidden-rectangle", "r1c1=12 r2:14 c4:12", "0606", "224"),
    ("avoidable-rectangle-1", "r1c1+1 r2c1+2 r1c4+2", "0607", "124"),
    ("avoidable-rectangle-2", "r1c1+1 r2c4+1 r2c1=23 r1c4=23", "0608", "312 313 325 326"),
    ("template-delete", "r1:15 r4:16", "1202", "126 136 155 165"),
    ("template-set", "r1:15 r4:15 r7:159", "1201", "179"),
]


@pytest.mark.parametrize(("technique", "sketch", "code", "result"), CASES)
def test_a_pattern_is_found_where_it_was_drawn(technique, sketch, code, result):
    assert (code, result) in results(technique, sketch)


@pytest.mark.parametrize("technique", [each.id for each in PATTERNS])
def test_an_open_grid_has_no_pattern(technique):
    assert not results(technique, "")


def test_sue_de_coq_locks_digits_in_the_line_and_in_the_box():
    ((code, result),) = results("sue-de-coq", "r1c1=1234 r1c2=1234 r1c7=12 r2c1=34")
    in_row = {f"{digit}1{column}" for digit in "12" for column in "345689"}
    in_box = {f"{digit}{cell}" for digit in "34" for cell in ("13", "22", "23", "31", "32", "33")}
    assert (code, set(result.split())) == ("1101", in_row | in_box)


def test_an_empty_rectangle_of_two_candidates_is_optional():
    assert not results("empty-rectangle", TWO_IN_BOX)
    found = results("empty-rectangle", TWO_IN_BOX, empty_rectangle_two_candidates=True)
    assert found == {("0402", "117")}


@pytest.mark.parametrize(
    ("technique", "sketch", "dual"),
    [
        ("2-string-kite", "r1:27 c1:27 r2:14 c2:14", ("0404", "144 177")),
        ("empty-rectangle", "b1:12347 r5:17 c7:15", ("0405", "117 151")),
    ],
)
def test_duals_are_optional(technique, sketch, dual):
    plain = results(technique, sketch)
    assert results(technique, sketch, duals_and_siamese=True) - plain == {dual}


def test_missing_candidates_are_optional():
    sketch = f"{FLOOR} r1c4=12 r2c4=134"
    assert results("uniqueness-test-1", sketch) == {("0600", "124")}
    assert not results("uniqueness-test-1", sketch, uniqueness_missing_candidates=False)


def test_a_rectangle_needs_two_boxes_and_no_given():
    assert not results("uniqueness-test-1", "r1c1=12 r4c1=12 r1c4=12")
    position = drawn("r1c1+1 r2c1+2 r1c4+2")
    position.givens = 1
    assert not list(FINDERS["avoidable-rectangle-1"](position, FinderContext(SudokuOptions())))


def test_uniqueness_is_not_assumed():
    position, context = drawn(f"{FLOOR} r1c4=12"), FinderContext(SudokuOptions())
    (technique,) = (each for each in PATTERNS if each.id == "uniqueness-test-1")
    assert not list(technique.steps(position, context))
    position.unique = True
    assert list(technique.steps(position, context))


def minimal_puzzle(seed):
    solution = next(solutions(bytes(81), 3, 3, seed=seed))
    givens = bytearray(solution)
    for cell in random.Random(seed).sample(range(81), 81):
        givens[cell] = 0
        if len(first_two(bytes(givens), 3, 3)) > 1:
            givens[cell] = solution[cell]
    return bytes(givens)


def stalls(givens):
    """The positions of a puzzle at which singles and intersections run out."""
    position, dice, context = (
        Position(GRID, givens),
        random.Random(0),
        FinderContext(SudokuOptions()),
    )
    (position.solution,) = first_two(givens, 3, 3)
    position.unique = True
    while position.unsolved:
        if step := next((s for each in CATALOGUE[:7] for s in each.steps(position, context)), None):
            position.apply(step)
            continue
        yield position
        # Striking false candidates at random also makes rectangles that lack some.
        for cell in dice.choices(members(position.unsolved), k=10):
            if (digit := dice.randint(1, 9)) != position.solution[cell]:
                position.eliminate(cell, digit)


def checked_codes(givens):
    """Check every step along the way. The large fish have tests of their own."""
    context = FinderContext(SudokuOptions().exhaustive(), listing=True)
    codes = set()
    for position in stalls(givens):
        for technique in PATTERNS:
            if getattr(FINDERS[technique.id], "size", 0) < 5:
                for step in islice(technique.steps(position, context), 8):
                    codes.add(step.code)
                    check(step, position, position.solution)
    return codes


def test_no_step_contradicts_the_solution():
    puzzles = [minimal_puzzle(seed) for seed in range(20)]
    puzzles += [sudoku.parse(text).givens for text in RARE]
    codes = set().union(*map(checked_codes, puzzles))
    others = [each for each in PATTERNS if FINDERS[each.id] not in FISH_TECHNIQUES]
    assert codes >= {code for each in others for code in each.codes}


def check(step, position, solution):
    def true(candidates):
        return sum(solution[cell] == digit for cell, digit in candidates)

    assert step.eliminations or step.placements
    assert not true(step.eliminations), step.text
    assert true(step.placements) == len(step.placements), step.text
    drawn_on = [candidate for mark in step.marks for candidate in mark.candidates]
    assert drawn_on
    for link in step.links:
        ends = bool(true(link.start)) + bool(true(link.end))
        assert ends >= 1 if link.strong else ends <= 1, step.text
        drawn_on += link.start + link.end
    for cell, digit in (*step.eliminations, *step.placements, *drawn_on):
        assert position.places[digit] >> cell & 1, step.text


def test_moving_turbot_fish_ahead_of_skyscraper_changes_the_name():
    def path(puzzle, config=None):
        return sudoku.explain(puzzle, config).steps

    turbot_first = sudoku.default_config().move("Turbot Fish", before="Skyscraper")
    puzzle = sudoku.parse(SKYSCRAPER)
    usual, moved = path(puzzle), path(puzzle, turbot_first)
    at = [step.technique for step in usual].index("Skyscraper")
    assert moved[:at] == usual[:at]
    assert moved[at].technique == "Turbot Fish"
    assert moved[at].eliminations == usual[at].eliminations
    assert not {"Skyscraper", "2-String Kite"} & {step.technique for step in moved}
