"""The finder of each technique in the catalogue."""

from __future__ import annotations

from functools import partial

from sokoban.puzzles.common.basics import singles
from sokoban.puzzles.common.technique import BRUTE_FORCE, Finder
from sokoban.puzzles.tectonic.techniques import blocks, chains, groups, what_if

FINDERS: dict[str, Finder] = {
    "single-option-cell": partial(singles.naked_singles, name="Single-Option Cell", noun="option"),
    "single-cell-option": partial(singles.hidden_singles, name="Single-Cell Option"),
    "block-option-killer": blocks.killers,
    "in-block-subset": blocks.naked_subsets,
    "fully-connected-group": groups.fully_connected,
    "partly-connected-group": groups.partly_connected,
    "hidden-subset": blocks.hidden_subsets,
    "single-digit-chain": partial(chains.chains, chain_type=chains.SINGLE_DIGIT),
    "two-option-chain": partial(chains.chains, chain_type=chains.TWO_OPTION),
    "mixed-chain": partial(chains.chains, chain_type=chains.MIXED),
    "single-digit-what-if": partial(what_if.refutations, reach="digit"),
    "what-if": partial(what_if.refutations, reach="singles"),
    "both-ways": what_if.both_ways,
    "deep-what-if": partial(what_if.refutations, reach="groups"),
    BRUTE_FORCE: singles.brute_force,
}
