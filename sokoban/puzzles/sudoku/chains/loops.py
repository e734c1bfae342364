"""X-Chains, XY-Chains, Nice Loops and Alternating Inference Chains."""

from __future__ import annotations

from collections.abc import Iterator

from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Step, removals
from sokoban.puzzles.sudoku.chains.alternating import CLOSED, OPEN, START_FALSE, START_TRUE, Tracer
from sokoban.puzzles.sudoku.chains.harvest import Harvest
from sokoban.puzzles.sudoku.chains.story import Story, digits_in, proofs_per_result, weave
from sokoban.puzzles.sudoku.chains.web import CELLS, GROUPS, HOUSES, SET_LINKS, Web
from sokoban.puzzles.sudoku.options import SudokuSearch

# The name of each kind of step, its code, and its code when grouped.
_KINDS = {
    CLOSED: ("Continuous Nice Loop", "0706", "0709"),
    START_TRUE: ("Discontinuous Nice Loop", "0707", "0710"),
    START_FALSE: ("Discontinuous Nice Loop", "0707", "0710"),
    OPEN: ("AIC", "0708", "0711"),
}


def longest_chain(search: SudokuSearch) -> int:
    """The most links of an X-Chain, XY-Chain or Remote Pair."""
    return search.options.chain_max_length if search.options.chain_limit_length else 1 << 20


def x_chain(position: Position, search: SudokuSearch) -> Iterator[Step]:
    return _digit_chains(position, search, HOUSES, 3, "X-Chain", "0701")


def xy_chain(position: Position, search: SudokuSearch) -> Iterator[Step]:
    return _digit_chains(position, search, CELLS, 5, "XY-Chain", "0702")


def nice_loop(position: Position, search: SudokuSearch) -> Iterator[Step]:
    return _loops(position, search, [CELLS | HOUSES])


def grouped_nice_loop(position: Position, search: SudokuSearch) -> Iterator[Step]:
    parts = [CELLS | HOUSES | GROUPS]
    if search.options.als_in_chains:
        # Both, because short cuts through sets would hide the chains that need only groups.
        parts.append(parts[0] | SET_LINKS)
    return _loops(position, search, parts)


def _harvest(web: Web, search: SudokuSearch) -> Harvest:
    return Harvest(web, proofs_per_result(search.options.chain_one_per_elimination, search))


def _digit_chains(
    position: Position, search: SudokuSearch, parts: int, shortest: int, name: str, code: str
) -> Iterator[Step]:
    web = weave(position, search, parts)
    harvest = _harvest(web, search)
    Tracer(web, harvest, False, search.check).digit_chains(shortest, longest_chain(search))
    for kind, numbers, (nodes, reasons) in harvest.ranked():
        story = Story(position, web)
        victims = story.candidates(numbers)
        text = f"{_argue(story, kind, nodes, reasons)} {removals(story.grid, victims)}."
        yield story.step(
            technique=name, code=code, text=text, eliminations=victims, digits=digits_in(victims)
        )


def _loops(position: Position, search: SudokuSearch, variants: list[int]) -> Iterator[Step]:
    grouped = bool(variants[0] & GROUPS)
    filtered = search.options.chain_one_per_elimination
    webs = [weave(position, search, parts) for parts in variants]
    # Nodes keep their numbers when a web gains parts, so the last web can tell every chain.
    shared = _harvest(webs[-1], search)
    harvests = [shared if filtered or web is webs[-1] else _harvest(web, search) for web in webs]
    for web, harvest in zip(webs, harvests, strict=True):
        Tracer(web, harvest, grouped, search.check).loops(search.listing and not filtered)
    told = set()
    for harvest in dict.fromkeys(harvests):
        for kind, numbers, (nodes, reasons) in harvest.ranked():
            search.check()
            if (identity := (kind, tuple(numbers), frozenset(nodes))) not in told:
                told.add(identity)
                yield _loop_step(Story(position, webs[-1]), grouped, kind, numbers, nodes, reasons)


def _loop_step(
    story: Story, grouped: bool, kind: int, numbers: list[int], nodes: list[int], reasons: list[int]
) -> Step:
    victims = story.candidates(numbers)
    digits = digits_in(victims)
    text = f"{_argue(story, kind, nodes, reasons)} {removals(story.grid, victims)}."
    name, code, grouped_code = _KINDS[kind]
    if kind == CLOSED:
        variant = grouped + bool(story.sets)
    else:
        second = kind == START_FALSE or (kind == OPEN and len(digits) > 1)
        variant = 1 + second + 2 * bool(story.sets)
    return story.step(
        technique=f"Grouped {name}" if grouped else name,
        code=grouped_code if grouped else code,
        variant=variant,
        text=text,
        eliminations=victims,
        digits=digits,
    )


def _argue(story: Story, kind: int, nodes: list[int], reasons: list[int]) -> str:
    """The reasoning, up to where the eliminations are named."""
    chain = story.chain(nodes, reasons)
    start, end = story.claim(2 * nodes[0] + 1), story.claim(2 * nodes[-1] + 1)
    if kind == OPEN and start != end:
        return f"{chain} So either {start}, or {end}. Either way"
    if kind in (OPEN, START_TRUE):
        return f"{chain} That contradicts itself, so {start}, and"
    if kind == START_FALSE:
        return f"{chain} That contradicts itself, so"
    sets = ", and each set holds all its digits that the loop does not use" if story.sets else ""
    return f"{chain} The loop closes, so exactly one end of every link is true{sets}. Therefore"
