"""Chains, loops, ALS steps, Kraken fish and forcing nets, on seeded positions."""

import random
from collections import defaultdict
from functools import cache
from itertools import combinations, islice, pairwise, product
from threading import Event

import pytest

from sokoban.errors import Cancelled
from sokoban.puzzles.common.masks import digits_of
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.technique import FinderContext
from sokoban.puzzles.sudoku.catalogue import CATALOGUE
from sokoban.puzzles.sudoku.chains.finders import FINDERS
from sokoban.puzzles.sudoku.exact import first_two, solutions
from sokoban.puzzles.sudoku.grid import sudoku_grid
from sokoban.puzzles.sudoku.options import SudokuOptions

GRID = sudoku_grid()
BASICS = [technique for technique in CATALOGUE if technique.level in ("Easy", "Medium")]
EXHAUSTIVE = vars(SudokuOptions().exhaustive())
VARIANTS = {
    "remote-pair": {"0703-0"},
    "x-chain": {"0701-0"},
    "xy-chain": {"0702-0"},
    "nice-loop": {"0706-0", "0707-1", "0707-2", "0708-1", "0708-2"},
    "grouped-nice-loop": {"0709-1", "0709-2"}
    | {f"{code}-{variant}" for code in ("0710", "0711") for variant in (1, 2, 3, 4)},
    "als-xz": {"0901-1", "0901-2"},
    "als-xy-wing": {"0902-0"},
    "als-chain": {"0903-0"},
    "death-blossom": {"0904-0"},
    "kraken-fish": {"0371-0", "0372-0"},
    "forcing-chain": {"1301-0", "1302-0"},
    "forcing-net": {"1303-0", "1304-0"},
}


def find(technique, position, **options):
    return FINDERS[technique](position, FinderContext(SudokuOptions(**options), listing=True))


def results(technique, position, **options):
    return {(step.eliminations, step.placements) for step in find(technique, position, **options)}


def eliminated(technique, position, **options):
    return {each for step in find(technique, position, **options) for each in step.eliminations}


def minimal_puzzle(seed):
    digits = bytearray(next(solutions(bytes(81), 3, 3, seed=seed)))
    for cell in random.Random(seed).sample(range(81), 81):
        digit, digits[cell] = digits[cell], 0
        if len(first_two(bytes(digits), 3, 3)) > 1:
            digits[cell] = digit
    return bytes(digits)


def settled(givens):
    position, context = Position(GRID, givens), FinderContext(SudokuOptions())
    while step := next((s for basic in BASICS for s in basic.steps(position, context)), None):
        position.apply(step)
    return position


@cache
def stuck():
    """Positions where singles, intersections and subsets have nothing left to do."""
    positions = (settled(minimal_puzzle(seed)) for seed in range(150))
    return [position for position in positions if position.unsolved]


@cache
def ambiguous():
    """Stuck positions with several solutions, all of which a step must respect."""
    found = []
    for seed in range(1000, 1030):
        givens = bytearray(minimal_puzzle(seed))
        givens[next(cell for cell in range(81) if givens[cell])] = 0
        found.append(settled(bytes(givens)))
    return found[:8]


def candidates(position):
    return [(cell, digit) for cell in range(81) for digit in digits_of(position.candidates[cell])]


def clash(a, b):
    return a != b and (a[0] == b[0] or (a[1] == b[1] and b[0] in GRID.peers[a[0]]))


def assert_sound(position, steps):
    grids = [set(enumerate(grid)) for grid in solutions(bytes(position.values), 3, 3)]
    possible, certain = set.union(*grids), set.intersection(*grids)
    present = set(candidates(position))
    for step in steps:
        assert step.eliminations or step.placements
        assert set(step.eliminations) <= present - possible, step.text
        assert set(step.placements) <= present & certain, step.text
        assert all(GRID.cell_name(cell) in step.text for cell, _ in step.eliminations)
        assert step.cells
        assert all(set(mark.candidates) <= present for mark in step.marks)
        for link in step.links:
            assert link.strong or all(clash(a, b) for a, b in product(link.start, link.end))
            # In a net or a blossom, a strong link needs its siblings or its premise.
            if link.strong and step.code.startswith(("07", "0901", "0902", "0903")):
                assert all(grid.intersection(link.start + link.end) for grid in grids), step.text


@pytest.mark.parametrize("technique", FINDERS)
def test_every_variant_fires_and_keeps_every_solution(technique):
    how_many = {
        "remote-pair": 99,
        "als-xz": 20,
        "kraken-fish": 1,
        "forcing-chain": 2,
        "forcing-net": 2,
    }
    count = how_many.get(technique, 8)
    seen = set()
    for position in [*ambiguous()[:count], *stuck()[:count]]:
        before = list(position.candidates)
        steps = list(find(technique, position, **EXHAUSTIVE))
        assert_sound(position, steps)
        assert position.candidates == before
        seen |= {f"{step.code}-{step.variant}" for step in steps}
    assert seen == VARIANTS[technique]


@pytest.mark.parametrize("technique", ["x-chain", "xy-chain", "nice-loop", "grouped-nice-loop"])
def test_a_chain_is_drawn_in_one_piece_with_alternating_links(technique):
    steps = [step for position in stuck()[:10] for step in find(technique, position)]
    assert steps
    for step in steps:
        for one, following in pairwise(step.links):
            assert one.end == following.start
            assert one.strong != following.strong


def by_plain_chains(position, in_cells, in_houses):
    """What alternating chains eliminate, straight from the definition."""
    every = candidates(position)
    units = [[c for c in every if c[0] == cell] for cell in range(81) if in_cells]
    for house, digit in product(GRID.houses if in_houses else (), range(1, 10)):
        units.append([c for c in every if c[1] == digit and c[0] in house.cells])
    strong = defaultdict(set)
    for a, b in (unit for unit in units if len(unit) == 2):
        strong[a].add(b)
        strong[b].add(a)
    mixed = in_cells and in_houses
    weak = {a: {b for b in every if clash(a, b) and (mixed or a[1] == b[1])} for a in every}
    found = set()
    for start in every:
        false, news = set(), weak[start]
        while news:
            false |= news
            news = {c for a in news for b in strong[a] for c in weak[b]} - false
        if start in false:
            found.add(start)
    return found


@pytest.mark.parametrize(
    ("technique", "in_cells", "in_houses"),
    [("x-chain", False, True), ("xy-chain", True, False), ("nice-loop", True, True)],
)
def test_chains_agree_with_their_definition(technique, in_cells, in_houses):
    for position in stuck()[:25]:
        found = eliminated(technique, position, chain_limit_length=False)
        expected = by_plain_chains(position, in_cells, in_houses)
        assert found <= expected
        # A walk that meets a node twice is no chain, but then a shorter part of it is.
        assert bool(found) == bool(expected)


def by_plain_xz(position):
    every = candidates(position)
    sets = {}
    for house in GRID.houses:
        empty = [cell for cell in house.cells if position.candidates[cell]]
        for cells in (c for size in range(1, len(empty)) for c in combinations(empty, size)):
            places = defaultdict(list)
            for cell in cells:
                for digit in digits_of(position.candidates[cell]):
                    places[digit].append((cell, digit))
            if len(places) == len(cells) + 1:
                sets[frozenset(cells)] = places
    found = set()
    for (cells, a), (others, b) in combinations(sets.items(), 2):
        shared = () if cells & others else a.keys() & b.keys()
        for x in (x for x in shared if all(clash(*pair) for pair in product(a[x], b[x]))):
            for z in shared - {x}:
                found |= {c for c in every if c[1] == z and all(clash(c, p) for p in a[z] + b[z])}
    return found


def test_als_xz_agrees_with_its_definition():
    for position in stuck()[:3]:
        steps = find("als-xz", position, als_one_per_elimination=False)
        singly = {each for step in steps if step.variant == 1 for each in step.eliminations}
        assert singly == by_plain_xz(position)


@pytest.mark.parametrize("technique", ["remote-pair", "x-chain", "xy-chain"])
def test_the_length_limit_counts_links(technique):
    def longest(**options):
        steps = (step for position in stuck() for step in find(technique, position, **options))
        return max((len(step.links) for step in steps), default=0)

    assert longest(chain_max_length=6) <= 5 < longest(chain_max_length=6, chain_limit_length=False)


@pytest.mark.parametrize(
    ("technique", "option", "less", "more"),
    [
        ("grouped-nice-loop", "als_in_chains", False, True),
        ("forcing-chain", "als_in_chains", False, True),
        ("als-xz", "als_overlap", False, True),
        ("als-xy-wing", "als_overlap", False, True),
        ("als-chain", "als_overlap", False, True),
        ("death-blossom", "als_overlap", False, True),
        ("nice-loop", "table_entries", 10, 1000),
        ("forcing-chain", "table_entries", 10, 1000),
        ("forcing-net", "net_depth", 1, 4),
        ("kraken-fish", "kraken_type", "basic", "franken"),
        ("kraken-fish", "kraken_max_size", 2, 3),
        ("kraken-fish", "kraken_max_fins", 1, 2),
        ("kraken-fish", "kraken_max_endo_fins", 0, 1),
    ],
)
def test_a_wider_option_finds_more(technique, option, less, more):
    base = {"kraken_max_size": 2}
    for position in stuck():
        steps = list(find(technique, position, **{**base, option: more}))
        assert_sound(position, steps)
        if len(steps) > len(list(find(technique, position, **{**base, option: less}))):
            return
    pytest.fail("the option changed nothing")


@pytest.mark.parametrize(
    ("technique", "option"),
    [("xy-chain", "chain_one_per_elimination"), ("als-xy-wing", "als_one_per_elimination")],
)
def test_the_filter_keeps_one_step_for_each_result(technique, option):
    kept = unfiltered = 0
    for position in stuck()[:10]:
        distinct = results(technique, position, **{option: False})
        assert results(technique, position) == distinct
        assert len(list(find(technique, position))) == len(distinct)
        kept += len(distinct)
        unfiltered += len(list(find(technique, position, **{option: False})))
    assert kept < unfiltered


def test_sets_overlap_only_when_allowed():
    def overlaps(**options):
        for position in stuck()[:6]:
            for step in find("als-chain", position, **options):
                sets = [set(mark.candidates) for mark in step.marks if mark.role == "group"]
                yield from (bool(a & b) for a, b in pairwise(sets))

    assert not any(overlaps())
    assert any(overlaps(als_overlap=True))


def test_a_remote_pair_is_spelled_out():
    cells = [0, 4, 40, 43]
    struck = [(cell, digit) for cell in cells for digit in range(3, 10)]
    (step,) = find("remote-pair", Position(GRID, bytes(81), struck=struck))
    assert step.eliminations == ((7, 1), (7, 2), (36, 1), (36, 2))
    assert "one is in r1c1 and r5c5, the other in r1c5 and r5c8" in step.text


def test_an_xy_chain_is_spelled_out():
    kept = {0: (1, 2), 4: (2, 3), 40: (1, 3)}
    struck = [(cell, d) for cell in kept for d in range(1, 10) if d not in kept[cell]]
    (step,) = find("xy-chain", Position(GRID, bytes(81), struck=struck))
    assert step.text == (
        "If r1c1 is not 1, then r1c1 is 2 (its last candidate), so r1c5 is not 2, so r1c5 is 3 "
        "(its last candidate), so r5c5 is not 3, so r5c5 is 1 (its last candidate). "
        "So either r1c1 is 1, or r5c5 is 1. Either way r5c1 cannot be 1."
    )


@pytest.mark.parametrize("technique", FINDERS)
def test_a_full_grid_and_an_empty_one_have_no_steps(technique):
    for givens in (bytes(81), next(solutions(bytes(81), 3, 3))):
        assert not list(islice(find(technique, Position(GRID, givens), **EXHAUSTIVE), 1))


@pytest.mark.parametrize("technique", FINDERS)
def test_a_search_can_be_cancelled(technique):
    position = next(position for position in stuck() if next(find(technique, position), None))
    cancel = Event()
    cancel.set()
    with pytest.raises(Cancelled):
        next(FINDERS[technique](position, FinderContext(SudokuOptions(), cancel=cancel)))
