"""The text by which a journal recognises a configuration.

It is the configuration's TOML, which has a comment on each option. Journals that users have hold
keys made with the comments below, so these stay as they are when an option's label is reworded.
"""

from __future__ import annotations

import re

from sokoban.puzzles.common.config import Config

_COMMON = {
    "backdoor_cells": "Search for backdoors made of cells",
    "backdoor_candidates": "Search for backdoors made of candidates",
    "backdoor_candidate_size": "Most candidates in a backdoor",
    "backdoor_limit": "Most backdoors listed",
}
_SUDOKU = {
    "fish_max_fins": "Most fins of a fish",
    "fish_max_endo_fins": "Most endo-fins of a fish",
    "fish_display": "Details of a fish's structure in its text",
    "fish_check_templates": "Skip digits that templates prove have no fish",
    "fish_one_per_elimination": "Keep only the smallest fish for a result",
    "kraken_type": "Most general fish in a Kraken Fish",
    "kraken_max_fins": "Most fins of a Kraken Fish",
    "kraken_max_endo_fins": "Most endo-fins of a Kraken Fish",
    "kraken_max_size": "Most base sets of a Kraken Fish",
    "chain_max_length": "Most links of an X-Chain, XY-Chain or Remote Pair",
    "chain_limit_length": "Whether chain_max_length applies",
    "nice_loop_max_length": "Without effect, as in HoDoKu",
    "table_entries": "Consequences kept for each premise",
    "net_depth": "Look-ahead of a Forcing Net",
    "chain_one_per_elimination": "Keep only the shortest chain for a result",
    "als_in_chains": "Let almost locked sets be nodes of chains",
    "listing_als_in_chains": "The same, when listing all steps",
    "als_overlap": "Let neighbouring almost locked sets share cells",
    "listing_als_overlap": "The same, when listing all steps",
    "als_one_per_elimination": "Keep only the smallest ALS step for a result",
    "empty_rectangle_two_candidates": "Allow a box with just two candidates",
    "duals_and_siamese": "Merge two kites, Empty Rectangles or fish into one",
    "uniqueness_missing_candidates": "A rectangle's corner may lack a digit",
    "export_zeros": "Write 0 for an empty cell, not a dot",
}
_TECTONIC = {
    "subset_max_size": "Most cells of a subset in a block",
    "group_max_size": "Most cells of a group",
    "chain_max_length": "Most links of a chain",
    "chain_one_per_elimination": "Keep only the shortest chain for a result",
}


def journal_key(config: Config) -> str:
    comments = _COMMON | (_SUDOKU if config.kind.name == "sudoku" else _TECTONIC)
    return re.sub(
        r"(?m)^((\w+) = \S+  # ).*",
        lambda line: line[1] + comments.get(line[2], ""),
        config.to_toml(),
    )
