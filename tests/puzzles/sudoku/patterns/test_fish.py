"""Fish and templates on the places of one digit, against their plain definitions."""

import random
from functools import cache, reduce
from itertools import combinations
from operator import or_
from threading import Event

import pytest

from sokoban.errors import Cancelled
from sokoban.puzzles.common.masks import mask_of, members
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.technique import FinderContext
from sokoban.puzzles.sudoku.catalogue import CATALOGUE
from sokoban.puzzles.sudoku.options import SudokuOptions
from sokoban.puzzles.sudoku.patterns.board import GRID, HOUSES
from sokoban.puzzles.sudoku.patterns.finders import FINDERS
from sokoban.puzzles.sudoku.patterns.fish import BASIC, FISH_TECHNIQUES, FRANKEN, MUTANT
from sokoban.puzzles.sudoku.patterns.fish_search import FishSearch
from sokoban.puzzles.sudoku.patterns.template_search import TemplateSearch


@cache
def templates():
    found = [(0, 0)]
    for row in GRID.houses[:9]:
        found = [
            (cells | 1 << cell, seen | GRID.peer_masks[cell])
            for cells, seen in found
            for cell in row.cells
            if not seen >> cell & 1
        ]
    return [cells for cells, _ in found]


@cache
def used(places):
    return reduce(or_, (each for each in templates() if each & places == each), 0)


def scattered(seed):
    """A few templates and some stray cells."""
    dice = random.Random(seed)
    strays = mask_of(dice.sample(range(81), dice.randint(1, 6)))
    return reduce(or_, dice.sample(templates(), dice.randint(2, 3)), strays)


def with_ones(places):
    struck = [(cell, 1) for cell in range(81) if not places >> cell & 1]
    return Position(GRID, bytes(81), struck=struck)


def drawn(*rows):
    """The columns that can hold a 1 in the first rows. The other rows are open."""
    rows += ("123456789",) * (9 - len(rows))
    return with_ones(mask_of(9 * r + int(c) - 1 for r, row in enumerate(rows) for c in row))


def listing(technique, position, **options):
    return list(FINDERS[technique](position, FinderContext(SudokuOptions(**options), listing=True)))


def names(candidates):
    return " ".join(GRID.cell_name(cell) for cell, _ in candidates)


def overlaps(houses, places):
    once = twice = 0
    for house in houses:
        twice |= once & HOUSES[house] & places
        once |= HOUSES[house] & places
    return once, twice


def shape_of(base, cover):
    kinds = {house // 9 for house in base}, {house // 9 for house in cover}
    if kinds in (({0}, {1}), ({1}, {0})):
        return BASIC
    if any(kinds[0] <= {line, 2} and kinds[1] <= {1 - line, 2} for line in (0, 1)):
        return FRANKEN
    return MUTANT


def every_fish(places, size, max_fins, max_endo_fins):
    for base in combinations(range(27), size):
        body, endo_fins = overlaps(base, places)
        if endo_fins.bit_count() > max_endo_fins:
            continue
        others = [house for house in range(27) if house not in base and HOUSES[house] & body]
        for cover in combinations(others, size):
            once, twice = overlaps(cover, places)
            fins = body & ~once & ~endo_fins
            if fins.bit_count() > max_fins:
                continue
            if victims := (once & ~body | twice) & GRID.seen_by_all(fins | endo_fins):
                found = mask_of(base), mask_of(cover), fins, endo_fins, victims
                yield shape_of(base, cover), bool(fins | endo_fins), found


@pytest.mark.parametrize(("seed", "size"), [(2, 2), (3, 2), (4, 2), (4, 3)])
def test_the_search_finds_exactly_the_fish_of_the_definition(seed, size):
    places = scattered(seed)
    expected = sorted(every_fish(places, size, 3, 1))
    assert expected
    for targets in (places, places & ~used(places)):
        search = FishSearch(places, targets)
        found = [
            (shape, finned, found)
            for shape in (BASIC, FRANKEN, MUTANT)
            for finned in (False, True)
            for found in search.fish(size, shape, finned, 3, 1)
        ]
        assert sorted(found) == expected


def test_used_cells_are_those_of_the_listed_templates():
    assert len(templates()) == 46_656
    dice = random.Random(0)
    for _ in range(30):
        places = mask_of(dice.sample(range(81), dice.randint(20, 45)))
        assert TemplateSearch().used(places) == used(places)


def test_every_pattern_technique_has_a_finder():
    ours = {each.id: each for each in CATALOGUE if ".patterns." in each.module}
    assert set(FINDERS) == set(ours)
    for key, finder in FINDERS.items():
        if finder in FISH_TECHNIQUES:
            assert (finder.name, (finder.code,)) == (ours[key].name, ours[key].codes)


@pytest.mark.parametrize("technique", FISH_TECHNIQUES, ids=lambda technique: technique.name)
def test_each_fish_turns_up_and_spares_every_template(technique):
    context = FinderContext(SudokuOptions(fish_max_fins=2, fish_max_endo_fins=1))
    for seed in range(3000):
        places = scattered(seed)
        if step := next(technique(with_ones(places), context), None):
            break
    else:
        pytest.fail("no such fish")
    assert len(step.houses) == len(step.cover) == technique.size
    assert shape_of(step.houses, step.cover) == technique.shape
    assert any("fin" in mark.role for mark in step.marks) == technique.finned
    assert step.eliminations
    assert not mask_of(cell for cell, _ in step.eliminations) & used(places)


def test_a_finned_fish_says_why_and_what_to_draw():
    (step,) = listing("finned-x-wing", drawn("15", "123456789", "123456789", "156"))
    assert step.text == (
        "In rows 1 and 4, every place for 1 lies in columns 1 and 5, apart from the fin r4c6. "
        "If the fin is 1, no cell that sees it can be. If not, the first 2 houses use up the 1s "
        "of the other 2. So r5c5 and r6c5 cannot be 1."
    )
    assert (step.houses, step.cover) == ((0, 3), (9, 13))
    marks = {mark.role: names(mark.candidates) for mark in step.marks}
    assert marks == {"pattern": "r1c1 r1c5 r4c1 r4c5", "fin": "r4c6"}


def test_options_limit_fins_and_add_details():
    position = drawn("15", "123456789", "123456789", "1456")
    assert not listing("finned-x-wing", position, fish_max_fins=1)
    (plain,) = listing("finned-x-wing", position, fish_check_templates=False)
    (numbers,) = listing("finned-x-wing", position, fish_display="numbers")
    (cells,) = listing("finned-x-wing", position, fish_display="cells")
    assert numbers.text.startswith(f"{plain.text} (Corners: 4; fins: 2; endo-fins: 0;")
    assert "; fins: r4c4 and r4c6; endo-fins: none;" in cells.text


def test_endo_fins_and_cannibals_are_found_and_explained():
    position = with_ones(scattered(4))
    steps = listing("finned-mutant-jellyfish", position, fish_one_per_elimination=False)
    assert any("endo-fin" in step.text for step in steps)
    cannibals = [step for step in steps if {c for c, _ in step.eliminations} & set(step.cells)]
    assert cannibals
    assert all("two of those at once" in step.text for step in cannibals)
    without = listing("finned-mutant-jellyfish", position, fish_max_endo_fins=0)
    assert not any("endo-fin" in step.text for step in without)


def test_a_skyscraper_is_a_siamese_pair_of_sashimi_fish():
    position = drawn("15", "123456789", "123456789", "16")
    assert [step.code for step in listing("sashimi-x-wing", position)] == ["0320", "0320"]
    merged = listing("sashimi-x-wing", position, duals_and_siamese=True)[-1]
    assert (merged.technique, merged.code) == ("Siamese Sashimi X-Wing", "03201")
    assert names(merged.eliminations) == "r2c6 r3c6 r5c5 r6c5"
    assert merged.eliminations == listing("skyscraper", position)[0].eliminations


def test_only_the_smallest_fish_is_kept_for_a_result():
    position = drawn("15", "123456789", "123456789", "15")
    (x_wing,) = listing("x-wing", position)
    (leviathan,) = listing("leviathan", position, fish_one_per_elimination=False)
    assert leviathan.eliminations == x_wing.eliminations
    assert not listing("leviathan", position)


def test_a_fin_that_reaches_further_eliminates_more():
    places = drawn("15", "123456789", "123456789", "159").places[1]
    assert not list(FishSearch(places, places).fish(2, BASIC, True, 1, 0))
    reach = [0] * 81
    reach[35] = 1 << 72
    ((*_, victims),) = FishSearch(places, places, reach).fish(2, BASIC, True, 1, 0)
    assert members(victims) == [72]


def test_the_search_can_be_cancelled():
    cancel = Event()
    cancel.set()
    context = FinderContext(SudokuOptions(fish_check_templates=False), cancel=cancel)
    with pytest.raises(Cancelled):
        next(FINDERS["finned-mutant-leviathan"](drawn(), context))
