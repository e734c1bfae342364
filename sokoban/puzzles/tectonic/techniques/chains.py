"""Alternating chains: if the first option is false the last is true, so one of the two holds."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from sokoban.puzzles.common.masks import digits_of, members
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Candidate, Link, Mark, Step, removals
from sokoban.puzzles.tectonic.options import TectonicContext


@dataclass(frozen=True)
class ChainType:
    """Which links a chain may use. Every chain may step between connected cells on one digit."""

    name: str
    two_options: bool
    """Strong links between the only two options of a cell."""
    two_places: bool
    """Strong links between the only two places of a digit in a block."""


SINGLE_DIGIT = ChainType("Single-Digit Chain", two_options=False, two_places=True)
TWO_OPTION = ChainType("Two-Option Chain", two_options=True, two_places=False)
MIXED = ChainType("Mixed Chain", two_options=True, two_places=True)


def either_or(
    position: Position, chain_type: ChainType = MIXED
) -> Iterator[tuple[Candidate, Candidate]]:
    """The pairs of options of which exactly one holds."""
    if chain_type.two_options:
        for cell in members(position.unsolved):
            if len(digits := digits_of(position.candidates[cell])) == 2:
                yield (cell, digits[0]), (cell, digits[1])
    if chain_type.two_places:
        for block in position.grid.houses:
            for digit, places in enumerate(position.places):
                if (places & block.mask).bit_count() == 2:
                    one, other = members(places & block.mask)
                    yield (one, digit), (other, digit)


class _Links:
    def __init__(self, position: Position, chain_type: ChainType) -> None:
        self.strong: dict[Candidate, list[Candidate]] = {}
        for one, other in either_or(position, chain_type):
            self.strong.setdefault(one, []).append(other)
            self.strong.setdefault(other, []).append(one)
        self.rivals = {option: set(rivals(position, *option)) for option in self.strong}
        within_cells = chain_type.two_options and chain_type.two_places
        self.weak = {
            option: sorted(
                rival
                for rival in opposed
                if rival in self.strong and (within_cells or rival[1] == option[1])
            )
            for option, opposed in self.rivals.items()
        }

    def ends(self, start: Candidate) -> Iterator[list[list[Candidate]]]:
        """For 3, 5, 7... links, the shortest chains from a false option that eliminate."""
        true_from = dict.fromkeys(self.strong[start], start)
        false_from = {start: start}
        frontier = list(true_from)

        def chain_to(end: Candidate) -> list[Candidate]:
            chain = [end, true_from[end]]
            while chain[-1] != start:
                chain += (false_from[chain[-1]], true_from[false_from[chain[-1]]])
            return chain[::-1]

        while frontier:
            reached = []
            for true in frontier:
                for false in self.weak[true]:
                    if false not in false_from:
                        false_from[false] = true
                        for end in self.strong[false]:
                            if end not in true_from:
                                true_from[end] = false
                                reached.append(end)
            targets = self.rivals[start]
            yield [chain_to(end) for end in reached if not targets.isdisjoint(self.rivals[end])]
            frontier = reached


def rivals(position: Position, cell: int, digit: int) -> list[Candidate]:
    """The options that cannot hold together with this one."""
    candidates, bit = position.candidates, 1 << digit - 1
    around = [(peer, digit) for peer in position.grid.peers[cell] if candidates[peer] & bit]
    return around + [(cell, other) for other in digits_of(candidates[cell] & ~bit)]


def chains(
    position: Position, context: TectonicContext, *, chain_type: ChainType
) -> Iterator[Step]:
    """Shortest first."""
    links = _Links(position, chain_type)
    growing = [links.ends(start) for start in sorted(links.strong)]
    seen: set[object] = set()
    for _ in range(3, context.options.chain_max_length + 1, 2):
        alive = []
        for ends in growing:
            context.check()
            if (found := next(ends, None)) is None:
                continue
            alive.append(ends)
            for chain in found:
                victims = tuple(sorted(links.rivals[chain[0]] & links.rivals[chain[-1]]))
                one_each = context.options.chain_one_per_elimination
                key = victims if one_each else frozenset(chain)
                if key not in seen:
                    seen.add(key)
                    yield _step(position, chain_type.name, chain, victims)
        growing = alive


def _step(
    position: Position, name: str, chain: list[Candidate], victims: tuple[Candidate, ...]
) -> Step:
    grid = position.grid
    clauses = [
        f"{grid.cell_name(cell)} is {'' if index % 2 else 'not '}{digit}"
        for index, (cell, digit) in enumerate(chain)
    ]
    for index, (cell, digit) in list(enumerate(chain))[1::2]:
        if cell == chain[index - 1][0]:
            clauses[index] += " (its other option)"
        else:
            clauses[index] += f" (the other place for {digit} in that block)"
    holds = dict.fromkeys(
        f"{grid.cell_name(cell)} is {digit}" for cell, digit in (chain[0], chain[-1])
    )
    text = (
        f"If {clauses[0]}, then {', so '.join(clauses[1:])}."
        f" Hence {' or '.join(holds)}: {removals(grid, victims)}."
    )
    return Step(
        technique=name,
        text=text,
        eliminations=victims,
        digits=tuple(sorted({digit for _, digit in chain})),
        cells=tuple(dict.fromkeys(cell for cell, _ in chain)),
        marks=(Mark("off", tuple(chain[::2])), Mark("on", tuple(chain[1::2]))),
        links=tuple(
            Link((start,), (end,), strong=index % 2 == 0)
            for index, (start, end) in enumerate(pairwise(chain))
        ),
    )
