"""The options of the sudoku techniques. Defaults are those of HoDoKu 2.2."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Self, TypeAlias

from sokoban.puzzles.common.options import Options, option
from sokoban.puzzles.common.technique import FinderContext

_FISH_KINDS = ("basic", "franken", "mutant")


@dataclass(frozen=True, kw_only=True)
class SudokuOptions(Options):
    fish_max_fins: int = option(5, "Most fins of a fish", range(21))
    fish_max_endo_fins: int = option(2, "Most endo-fins of a fish", range(11))
    fish_display: str = option(
        "normal", "Details of a fish's structure in its text", ("normal", "numbers", "cells")
    )
    fish_check_templates: bool = option(True, "Skip digits that templates prove have no fish")
    fish_one_per_elimination: bool = option(True, "Keep only the smallest fish for a result")

    kraken_type: str = option("franken", "Most general fish in a Kraken Fish", _FISH_KINDS)
    kraken_max_fins: int = option(2, "Most fins of a Kraken Fish", range(1, 11))
    kraken_max_endo_fins: int = option(0, "Most endo-fins of a Kraken Fish", range(11))
    kraken_max_size: int = option(4, "Most base sets of a Kraken Fish", range(2, 8))

    chain_max_length: int = option(
        20, "Most links of an X-Chain, XY-Chain or Remote Pair", range(3, 1001)
    )
    chain_limit_length: bool = option(True, "Whether chain_max_length applies")
    nice_loop_max_length: int = option(10, "Without effect, as in HoDoKu", range(3, 1001))

    table_entries: int = option(1000, "Consequences kept for each premise", range(10, 100_001))
    net_depth: int = option(4, "Look-ahead of a Forcing Net", range(1, 101))
    chain_one_per_elimination: bool = option(True, "Keep only the shortest chain for a result")
    als_in_chains: bool = option(False, "Let almost locked sets be nodes of chains")
    listing_als_in_chains: bool = option(True, "The same, when listing all steps")

    als_overlap: bool = option(False, "Let neighbouring almost locked sets share cells")
    listing_als_overlap: bool = option(True, "The same, when listing all steps")
    als_one_per_elimination: bool = option(True, "Keep only the smallest ALS step for a result")

    empty_rectangle_two_candidates: bool = option(False, "Allow a box with just two candidates")
    duals_and_siamese: bool = option(False, "Merge two kites, Empty Rectangles or fish into one")
    uniqueness_missing_candidates: bool = option(True, "A rectangle's corner may lack a digit")
    export_zeros: bool = option(False, "Write 0 for an empty cell, not a dot")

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
