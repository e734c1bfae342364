"""Draws the solutions out of a compiled search, one slice of work at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Protocol, TypeVar

Solution_co = TypeVar("Solution_co", covariant=True)


class SlicedSearch(Protocol[Solution_co]):
    """A search that pauses often, so that Python can stop it."""

    @property
    def exhausted(self) -> bool:
        """Whether it is proved that no solution is left."""

    def advance(self) -> Solution_co | None:
        """Work for a few milliseconds at most, and return the next solution if it turns up."""


def solutions_of(
    search: SlicedSearch[Solution_co], check: Callable[[], None] | None = None
) -> Iterator[Solution_co]:
    """Every solution once. Between slices Ctrl-C is answered, and `check` may raise to give up."""
    while not search.exhausted:
        if check is not None:
            check()
        solution = search.advance()
        if solution is not None:
            yield solution
