"""The options of the tectonic techniques."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Self, TypeAlias

from sokoban.puzzles.common.options import Options, option
from sokoban.puzzles.common.technique import FinderContext


@dataclass(frozen=True, kw_only=True)
class TectonicOptions(Options):
    subset_max_size: int = option(4, "In-Block Subset, Hidden Subset: most cells", range(2, 9))
    group_max_size: int = option(9, "Fully and Partly Connected Group: most cells", range(2, 10))
    chain_max_length: int = option(
        15, "Single-Digit, Two-Option and Mixed Chain: most links", range(3, 1001)
    )
    chain_one_per_elimination: bool = option(
        True, "Chains: when listing all steps, keep only the shortest for each result"
    )

    def exhaustive(self) -> Self:
        return replace(self, chain_one_per_elimination=False)


TectonicContext: TypeAlias = FinderContext[TectonicOptions]
