"""The tectonic techniques in their default order. The first six are David Dirkse's."""

from __future__ import annotations

from sokoban.puzzles.common.technique import BRUTE_FORCE, Technique

_TABLE = (
    ("single-option-cell", "Single-Option Cell", "Singles", "Easy", 4),
    ("single-cell-option", "Single-Cell Option", "Singles", "Easy", 8),
    ("block-option-killer", "Block-Option Killer", "Intersections", "Medium", 25),
    ("in-block-subset", "In-Block Subset", "Subsets", "Hard", 60),
    ("fully-connected-group", "Fully Connected Group", "Groups", "Hard", 90),
    ("partly-connected-group", "Partly Connected Group", "Groups", "Hard", 120),
    ("hidden-subset", "Hidden Subset", "Subsets", "Hard", 130),
    ("single-digit-chain", "Single-Digit Chain", "Chains", "Unfair", 200),
    ("two-option-chain", "Two-Option Chain", "Chains", "Unfair", 240),
    ("mixed-chain", "Mixed Chain", "Chains", "Unfair", 280),
    ("single-digit-what-if", "Single-Digit What-If", "Trials", "Extreme", 350),
    ("both-ways", "Both Ways", "Trials", "Extreme", 400),
    ("what-if", "What-If", "Trials", "Extreme", 450),
    ("deep-what-if", "Deep What-If", "Trials", "Extreme", 700),
    (BRUTE_FORCE, "Brute Force", "Last Resort", "Extreme", 10_000),
)

CATALOGUE = tuple(
    Technique(*row, enabled=True, module="sokoban.puzzles.tectonic.techniques.finders")
    for row in _TABLE
)
ALIASES = {
    "Naked Single": "single-option-cell",
    "Hidden Single": "single-cell-option",
    "Naked Subset": "in-block-subset",
    "Group, fully connected": "fully-connected-group",
    "Group, partly connected": "partly-connected-group",
}
