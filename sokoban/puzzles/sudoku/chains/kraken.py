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
from sokoban.puzzles.sudoku.chains.forcing import describe_case
from sokoban.puzzles.sudoku.chains.options import full_graph, proofs_per_result
from sokoban.puzzles.sudoku.chains.proof_text import ProofText
from sokoban.puzzles.sudoku.options import SudokuContext
from sokoban.puzzles.sudoku.patterns.fish_search import FishSearch

_SHAPES = ("basic", "franken", "mutant")


class _KrakenFish(NamedTuple):
    digit: int
    base: int
    cover: int
    outer_fins: int
    endo_fins: int
    targets: int

    @property
    def fins(self) -> int:
        return self.outer_fins | self.endo_fins


def kraken_fish(position: Position, context: SudokuContext) -> Iterator[Step]:
    kraken = _Kraken(position, context)
    yield from kraken.type_1()
    yield from kraken.type_2()


class _Kraken:
    def __init__(self, position: Position, context: SudokuContext) -> None:
        self.position = position
        self.context = context
        self.grid = position.grid
        self.graph = full_graph(position, context)
        self.consequences = Consequences(self.graph, 0)
        self.each = proofs_per_result(context.options.chain_one_per_elimination, context)
        self.candidates = [self.graph.candidate(number) for number in range(self.graph.count)]
        self.numbers = {candidate: number for number, candidate in enumerate(self.candidates)}
        self.refuted: dict[Candidate, int] = {}
        self.reach = {digit: [0] * len(self.grid.cells) for digit in self.grid.digits}
        for number, (cell, digit) in enumerate(self.candidates):
            context.check()
            refuted = self.consequences.refuted(2 * number + 1)
            self.refuted[cell, digit] = mask_of(refuted)
            places = (self.candidates[other] for other in refuted)
            self.reach[digit][cell] = mask_of(place for place, d in places if d == digit)

    def type_1(self) -> Iterator[Step]:
        """Each fin, by a chain, eliminates what the fish would eliminate without fins."""
        reported: Counter[tuple[Candidate, ...]] = Counter()
        for fish in self._finned_fish(self.reach):
            # The cells that see every fin need no chain: the plain finned fish eliminates them.
            cells = members(fish.targets & ~self.grid.seen_by_all(fish.fins))
            # With few `table_entries`, even a peer of a fin may have no chain from it.
            for fin in members(fish.fins):
                cells = [cell for cell in cells if self.reach[fish.digit][fin] >> cell & 1]
            victims = tuple((cell, fish.digit) for cell in cells)
            reported[victims] += 1
            if victims and reported[victims] <= self.each:
                unfinned = removals(self.grid, victims)
                yield self._step(1, fish, fish.fins, victims, unfinned)

    def type_2(self) -> Iterator[Step]:
        """A fin or one of a cover house's base candidates is true, and each eliminates the same."""
        grid, places = self.grid, self.position.places
        reported: Counter[int] = Counter()
        wanted = (1 << self.graph.count) - 1
        tried = set()
        for fish in self._finned_fish({d: [places[d]] * len(grid.cells) for d in grid.digits}):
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
                    reported[victim] += 1
                    if reported[victim] == self.each:
                        wanted ^= 1 << victim
                    cells = listed((grid.cell_name(cell) for cell in members(inside)), "or")
                    unfinned = f"the {fish.digit} of {grid.houses[house].name} is in {cells}"
                    victims = (self.candidates[victim],)
                    yield self._step(2, fish, inside | fish.fins, victims, unfinned)

    def _finned_fish(self, reach: dict[int, list[int]]) -> Iterator[_KrakenFish]:
        """The finned fish that the options allow, simplest first."""
        options, places = self.context.options, self.position.places
        sizes = range(2, options.kraken_max_size + 1)
        shapes = range(_SHAPES.index(options.kraken_type) + 1)
        for size, shape, digit in product(sizes, shapes, self.grid.digits):
            self.context.check()
            search = FishSearch(places[digit], places[digit], reach[digit])
            fins = options.kraken_max_fins, options.kraken_max_endo_fins
            for masks in search.fish(size, shape, True, *fins, self.context.check):
                self.context.check()
                yield _KrakenFish(digit, *masks)

    def _body(self, fish: _KrakenFish) -> int:
        cells = 0
        for house in members(fish.base):
            cells |= self.grid.houses[house].mask
        return cells & self.position.places[fish.digit]

    def _step(
        self,
        kind: int,
        fish: _KrakenFish,
        cases: int,
        victims: tuple[Candidate, ...],
        unfinned: str,
    ) -> Step:
        grid, digit = self.grid, fish.digit
        proof = ProofText(self.position, self.graph)
        for mark in (
            Mark("pattern", tuple((c, digit) for c in members(self._body(fish) & ~fish.fins))),
            Mark("fin", tuple((c, digit) for c in members(fish.outer_fins))),
            Mark("endo-fin", tuple((c, digit) for c in members(fish.endo_fins))),
        ):
            if mark.candidates:
                proof.marks[mark] = None
        goals = [2 * self.numbers[victim] for victim in victims]
        chains = [
            describe_case(proof, self.consequences, 2 * self.numbers[cell, digit] + 1, goals, False)
            for cell in members(cases)
        ]
        base, cover = members(fish.base), members(fish.cover)
        fins = listed((grid.cell_name(cell) for cell in members(fish.fins)), "or")
        return proof.step(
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
