"""Kraken Fish: finned fish whose fins act through chains."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from sokoban.puzzles.common.grid import listed
from sokoban.puzzles.common.masks import mask_of, members
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Candidate, Mark, Step, removals
from sokoban.puzzles.sudoku.chains.consequences import Consequences
from sokoban.puzzles.sudoku.chains.forcing import full_web, tell_case
from sokoban.puzzles.sudoku.chains.story import Story, proofs_per_result
from sokoban.puzzles.sudoku.options import SudokuSearch
from sokoban.puzzles.sudoku.patterns.trawl import Trawl

_SHAPES = ("basic", "franken", "mutant")


class _Fish(NamedTuple):
    digit: int
    base: int
    cover: int
    outer_fins: int
    endo_fins: int
    targets: int

    @property
    def fins(self) -> int:
        return self.outer_fins | self.endo_fins


def kraken_fish(position: Position, search: SudokuSearch) -> Iterator[Step]:
    kraken = _Kraken(position, search)
    yield from kraken.type_1()
    yield from kraken.type_2()


class _Kraken:
    def __init__(self, position: Position, search: SudokuSearch) -> None:
        self.position = position
        self.search = search
        self.grid = position.grid
        self.web = full_web(position, search)
        self.consequences = Consequences(self.web, 0)
        self.each = proofs_per_result(search.options.chain_one_per_elimination, search)
        self.candidates = [self.web.candidate(number) for number in range(self.web.count)]
        self.numbers = {candidate: number for number, candidate in enumerate(self.candidates)}
        self.refuted: dict[Candidate, int] = {}
        self.reach = {digit: [0] * len(self.grid.cells) for digit in self.grid.digits}
        for number, (cell, digit) in enumerate(self.candidates):
            search.check()
            refuted = self.consequences.refuted(2 * number + 1)
            self.refuted[cell, digit] = mask_of(refuted)
            places = (self.candidates[other] for other in refuted)
            self.reach[digit][cell] = mask_of(place for place, d in places if d == digit)

    def type_1(self) -> Iterator[Step]:
        """What the fish would eliminate without its fins, every fin eliminates by a chain."""
        told: Counter[tuple[Candidate, ...]] = Counter()
        for fish in self._shoal(self.reach):
            # The cells that see every fin need no chain: they fall to the plain finned fish.
            cells = members(fish.targets & ~self.grid.seen_by_all(fish.fins))
            # A small table may have cut off even the peers of a fin.
            for fin in members(fish.fins):
                cells = [cell for cell in cells if self.reach[fish.digit][fin] >> cell & 1]
            victims = tuple((cell, fish.digit) for cell in cells)
            told[victims] += 1
            if victims and told[victims] <= self.each:
                unfinned = removals(self.grid, victims)
                yield self._step(1, fish, fish.fins, victims, unfinned)

    def type_2(self) -> Iterator[Step]:
        """A fin is true, or a base candidate of one cover house is, and they all agree."""
        grid, places = self.grid, self.position.places
        told: Counter[int] = Counter()
        wanted = (1 << self.web.count) - 1
        tried = set()
        for fish in self._shoal({d: [places[d]] * len(grid.cells) for d in grid.digits}):
            body = self._body(fish)
            for house in members(fish.cover):
                inside = body & grid.houses[house].mask & ~fish.fins
                if not inside or (fish.digit, inside | fish.fins) in tried:
                    continue
                tried.add((fish.digit, inside | fish.fins))
                agreed = wanted
                for cell in members(inside | fish.fins):
                    agreed &= self.refuted[cell, fish.digit]
                for victim in members(agreed):
                    told[victim] += 1
                    if told[victim] == self.each:
                        wanted ^= 1 << victim
                    cells = listed((grid.cell_name(cell) for cell in members(inside)), "or")
                    unfinned = f"the {fish.digit} of {grid.houses[house].name} is in {cells}"
                    victims = (self.candidates[victim],)
                    yield self._step(2, fish, inside | fish.fins, victims, unfinned)

    def _shoal(self, reach: dict[int, list[int]]) -> Iterator[_Fish]:
        """The finned fish that the options allow, simplest first."""
        options, places = self.search.options, self.position.places
        sizes = range(2, options.kraken_max_size + 1)
        shapes = range(_SHAPES.index(options.kraken_type) + 1)
        for size, shape, digit in product(sizes, shapes, self.grid.digits):
            self.search.check()
            trawl = Trawl(places[digit], places[digit], reach[digit])
            fins = options.kraken_max_fins, options.kraken_max_endo_fins
            for catch in trawl.fish(size, shape, True, *fins, self.search.check):
                self.search.check()
                yield _Fish(digit, *catch)

    def _body(self, fish: _Fish) -> int:
        cells = 0
        for house in members(fish.base):
            cells |= self.grid.houses[house].mask
        return cells & self.position.places[fish.digit]

    def _step(
        self, kind: int, fish: _Fish, cases: int, victims: tuple[Candidate, ...], unfinned: str
    ) -> Step:
        grid, digit = self.grid, fish.digit
        story = Story(self.position, self.web)
        for mark in (
            Mark("pattern", tuple((c, digit) for c in members(self._body(fish) & ~fish.fins))),
            Mark("fin", tuple((c, digit) for c in members(fish.outer_fins))),
            Mark("endo-fin", tuple((c, digit) for c in members(fish.endo_fins))),
        ):
            if mark.candidates:
                story.marks[mark] = None
        goals = [2 * self.numbers[victim] for victim in victims]
        chains = [
            tell_case(story, self.consequences, 2 * self.numbers[cell, digit] + 1, goals, False)
            for cell in members(cases)
        ]
        base, cover = members(fish.base), members(fish.cover)
        fins = listed((grid.cell_name(cell) for cell in members(fish.fins)), "or")
        return story.step(
            technique=f"Kraken Fish Type {kind}",
            code=f"037{kind}",
            text=(
                f"Unless {fins} is {digit}, the {digit}s of "
                f"{listed(grid.houses[house].name for house in base)} take up "
                f"{listed(grid.houses[house].name for house in cover)}, so that {unfinned}. "
                f"{' '.join(chains)} In every case {removals(grid, victims)}."
            ),
            eliminations=victims,
            digits=(digit,),
            houses=tuple(base),
            cover=tuple(cover),
        )
