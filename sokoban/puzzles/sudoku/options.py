"""The options of the sudoku techniques. Defaults are those of HoDoKu 2.2."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Self, TypeAlias

from sokoban.puzzles.common.options import Options, option
from sokoban.puzzles.common.technique import FinderContext

_FISH_KINDS = ("basic", "franken", "mutant")


@dataclass(frozen=True, kw_only=True)
class SudokuOptions(Options):
    fish_max_fins: int = option(5, "Finned and Sashimi Fish: most fins", range(21))
    fish_max_endo_fins: int = option(
        2, "Franken and Mutant Fish: most endo-fins, which lie in two base houses", range(11)
    )
    fish_display: str = option(
        "normal",
        "Fish: whether a hint also counts (numbers) or names (cells) its corners and fins",
        ("normal", "numbers", "cells"),
    )
    fish_check_templates: bool = option(
        True, "Fish: search faster, by skipping what templates show no fish can remove"
    )
    fish_one_per_elimination: bool = option(
        True, "Fish: when listing all steps, keep only the smallest for each result"
    )

    kraken_type: str = option("franken", "Kraken Fish: most general kind of fish", _FISH_KINDS)
    kraken_max_fins: int = option(2, "Kraken Fish: most fins", range(1, 11))
    kraken_max_endo_fins: int = option(0, "Kraken Fish: most endo-fins", range(11))
    kraken_max_size: int = option(4, "Kraken Fish: most base houses", range(2, 8))

    chain_max_length: int = option(20, "X-Chain, XY-Chain, Remote Pair: most links", range(3, 1001))
    chain_limit_length: bool = option(
        True, "X-Chain, XY-Chain, Remote Pair: limit their links; off allows any length"
    )
    nice_loop_max_length: int = option(
        10,
        "Nice Loop/AIC: a length that is only stored; loops of any length are found",
        range(3, 1001),
    )

    table_entries: int = option(
        1000,
        "Nice Loop/AIC, Forcing Chain and Net, Kraken Fish: most consequences of a premise",
        range(10, 100_001),
    )
    net_depth: int = option(
        4, "Forcing Net: how often in a row eliminations may combine into a single", range(1, 101)
    )
    chain_one_per_elimination: bool = option(
        True, "Chains and Loops: when listing all steps, keep only the shortest for each result"
    )
    als_in_chains: bool = option(
        False, "Grouped Nice Loop, Forcing Chain and Net, Kraken Fish: use ALS nodes in hints"
    )
    listing_als_in_chains: bool = option(
        True, "Grouped Nice Loop, Forcing Chain and Net, Kraken Fish: use ALS nodes in all steps"
    )

    als_overlap: bool = option(
        False, "Almost Locked Sets, Death Blossom: let sets share cells, in hints"
    )
    listing_als_overlap: bool = option(
        True, "Almost Locked Sets, Death Blossom: let sets share cells, when listing all steps"
    )
    als_one_per_elimination: bool = option(
        True, "Almost Locked Sets: when listing all steps, keep only the smallest for each result"
    )

    empty_rectangle_two_candidates: bool = option(
        False, "Empty Rectangle: also use a box in which the digit has only two places"
    )
    duals_and_siamese: bool = option(
        False, "2-String Kite, Empty Rectangle, Fish: join two into one dual or Siamese step"
    )
    uniqueness_missing_candidates: bool = option(
        True, "Uniqueness Tests, Hidden Rectangle: a corner may have lost one of the two digits"
    )
    export_zeros: bool = option(
        False, "Copy, generate, convert: write 0 for an empty cell, not a dot"
    )

    def for_listing(self) -> Self:
        return replace(
            self, als_in_chains=self.listing_als_in_chains, als_overlap=self.listing_als_overlap
        )

    def exhaustive(self) -> Self:
        return replace(
            self,
            fish_one_per_elimination=False,
            chain_one_per_elimination=False,
            als_one_per_elimination=False,
            als_in_chains=True,
            als_overlap=True,
            empty_rectangle_two_candidates=True,
            duals_and_siamese=True,
            uniqueness_missing_candidates=True,
        )


SudokuContext: TypeAlias = FinderContext[SudokuOptions]
