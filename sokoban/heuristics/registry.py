"""The heuristics that have a name. To add one, write a `Heuristic` in a file and list it here."""

from __future__ import annotations

from sokoban.heuristics.heuristic import Heuristic
from sokoban.heuristics.manhattan import Manhattan
from sokoban.heuristics.matching import MatchingHeuristic
from sokoban.heuristics.nearest_goal import NearestGoal

REGISTRY: dict[str, type[Heuristic]] = {
    "zero": Heuristic,
    "manhattan": Manhattan,
    "nearest-goal": NearestGoal,
    "matching": MatchingHeuristic,
    # The solver fills the database first, and the search consults it lazily on top of this.
    "pattern-database": MatchingHeuristic,
}

HEURISTICS = tuple(REGISTRY)
