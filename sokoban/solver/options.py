"""The choices that `solve` offers, and the strategies that each one stands for."""

from __future__ import annotations

from collections.abc import Iterable

from sokoban.deadlocks.names import DETECTORS

EXHAUSTIVE = ("astar", "idastar")
ALGORITHMS = ("auto", *EXHAUSTIVE, "greedy", "fess", "target")


def check_options(
    *, optimal: str | None = None, algorithm: str = "auto", disable: Iterable[str] = ()
) -> None:
    """Raise ValueError for an unknown name or a combination that cannot work."""
    if optimal not in (None, "pushes", "moves"):
        raise ValueError(f"optimal must be 'pushes' or 'moves', not {optimal!r}")
    if algorithm not in ALGORITHMS:
        raise ValueError(f"unknown algorithm {algorithm!r}; choose from {', '.join(ALGORITHMS)}")
    for name in disable:
        if name not in DETECTORS:
            raise ValueError(f"unknown detector {name!r}; choose from {', '.join(DETECTORS)}")
    if optimal is not None and algorithm not in ("auto", *EXHAUSTIVE):
        raise ValueError(
            f"{algorithm} cannot prove the fewest {optimal}; "
            f"choose from auto, {', '.join(EXHAUSTIVE)}"
        )
