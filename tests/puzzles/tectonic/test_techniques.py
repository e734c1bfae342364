import random
from collections import Counter
from itertools import combinations

import pytest
from tectonic_oracle import brute_force, loosened

from sokoban import tectonic
from sokoban.puzzles.common.masks import digits_of, mask_of, members
from sokoban.puzzles.common.technique import FinderContext
from sokoban.puzzles.tectonic.techniques.groups import tight_groups
from sokoban.puzzles.tectonic.techniques.implications import ImplicationTrace

CONFIG = tectonic.default_config()
TECHNIQUES = CONFIG.techniques[:-1]
BUNDLED = {puzzle.title: puzzle for puzzle in tectonic.load("tectonics")}


@pytest.fixture(scope="module")
def positions():
    """Positions with their solutions. Most have several, so that luck cannot pass for logic."""
    found = []
    for seed in range(42):
        puzzle, dice = loosened(seed, largest_block=5 + seed % 3), random.Random(seed)
        solutions = brute_force(puzzle)
        position = puzzle.position()
        found.append((position.copy(), solutions))
        kept = dice.choices(solutions, k=3)
        for cell in members(position.unsolved):
            for digit in digits_of(position.candidates[cell]):
                if dice.random() < 0.4 and all(each[cell] != digit for each in kept):
                    position.eliminate(cell, digit)
                    solutions = [each for each in solutions if each[cell] != digit]
        found.append((position, solutions))
    assert sum(len(solutions) > 1 for _, solutions in found) > 28
    return found


@pytest.mark.parametrize("technique", TECHNIQUES, ids=lambda each: each.id)
def test_every_step_holds_in_every_solution(technique, positions):
    count = 0
    for position, solutions in positions:
        for step in technique.steps(
            position, FinderContext(CONFIG.options.exhaustive(), listing=True)
        ):
            count += 1
            assert step.technique == technique.name
            assert step.placements or step.eliminations
            for cell, digit in step.placements:
                assert all(each[cell] == digit for each in solutions), step.text
            for cell, digit in step.eliminations:
                assert digit in digits_of(position.candidates[cell])
                assert all(each[cell] != digit for each in solutions), step.text
                assert position.grid.cell_name(cell) in step.text
    assert count >= 10


@pytest.mark.parametrize("index", range(len(TECHNIQUES)), ids=[each.id for each in TECHNIQUES])
def test_each_technique_has_a_puzzle_that_the_earlier_ones_cannot_finish(index):
    puzzle = BUNDLED[TECHNIQUES[index].name]
    ids = [technique.id for technique in CONFIG.techniques]
    assert not tectonic.explain(puzzle, CONFIG.disable(*ids[index:])).solved
    assert tectonic.explain(puzzle, CONFIG.disable(*ids[index + 1 :])).solved


def test_groups_are_all_the_cliques_with_few_enough_options(positions):
    sizes = Counter()
    for position, _ in positions[:16]:
        for size in range(2, 6):
            expected = {
                mask_of(cells)
                for cells in combinations(members(position.unsolved), size)
                if all(a in position.grid.peers[b] for a, b in combinations(cells, 2))
                and len({d for cell in cells for d in digits_of(position.candidates[cell])}) <= size
            }
            found = [group.cells for group in tight_groups(position, size, position.unsolved)]
            assert sorted(found) == sorted(expected)
            sizes[size] += len(found)
    assert all(sizes.values())


def test_a_trimmed_proof_can_be_followed_without_the_implications_left_out(positions):
    endings = set()
    for start, _ in positions[:40]:
        for cell in members(start.unsolved):
            for digit in digits_of(start.candidates[cell]):
                trace = ImplicationTrace(start, (cell, digit), "groups", 1000)
                if trace.refuted:
                    endings.add(trace.implications[-1].about)
                    replay(
                        start,
                        [trace.implications[i] for i in trace.proof(len(trace.implications) - 1)],
                    )
    assert endings == {"cell", "block", "group"}


def replay(start, implications):
    options = {cell: set(digits_of(mask)) for cell, mask in enumerate(start.candidates)}
    for implication in implications:
        cells, digits = members(implication.cells), set(digits_of(implication.digits))
        if implication.about == "block":
            others = set(start.grid.houses[implication.block].cells) - set(cells)
            assert not any(options[cell] & digits for cell in others)
        elif implication.about != "assumption":
            assert all(options[cell] <= digits for cell in cells)
        for loser, digit in implication.struck:
            holders = [cell for cell in cells if digit in options[cell]]
            assert implication.placed or all(loser in start.grid.peers[cell] for cell in holders)
            options[loser].discard(digit)


def test_a_killer_in_words():
    puzzle = tectonic.from_blocks(["aab", "ccb", "ccb"])
    step = tectonic.steps(puzzle, technique="block-option-killer")[0]
    assert step.text == (
        "In the block at A1, 1 fits only in A1 and B1. Wherever it goes, it touches A2 and B2:"
        " A2 and B2 cannot be 1."
    )


def test_chains_alternate_and_respect_their_limit():
    puzzle = tectonic.explain(BUNDLED["Mixed Chain"], up_to="dirkse").reached
    config = CONFIG.with_options(chain_max_length=5, chain_one_per_elimination=False)
    steps = tectonic.steps(puzzle, config, technique="mixed-chain")
    assert {len(step.links) for step in steps} == {3, 5}
    for step in steps:
        assert [link.strong for link in step.links] == [True, False] * (len(step.links) // 2) + [
            True
        ]


def test_backdoors_and_progress_come_from_the_shared_frame():
    puzzle = BUNDLED["What-If"]
    found = tectonic.backdoors(puzzle)
    assert found.size >= 1
    opened = puzzle.after(tectonic.Step(technique="", text="", placements=found.found[0]))
    assert tectonic.explain(opened, up_to="singles").solved
    assert tectonic.rank(puzzle, tectonic.steps(puzzle))[0].singles > 0


def test_hints_speak_of_options_and_answer_to_sudoku_names():
    puzzle = tectonic.from_blocks(["aab", "aab"], [[0, 3, 0], [2, 0, 1]])
    texts = [step.text for step in tectonic.steps(puzzle, technique="Naked Single")]
    assert "2 is the only option left in C1." in texts
    assert tectonic.from_blocks(puzzle.blocks, puzzle.rows) == puzzle
