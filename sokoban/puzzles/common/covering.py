"""Filling a grid by exact cover. A row of the matrix is labelled `cell << 8 | digit`."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from sokoban.puzzles.exact_cover.clause_learning import ClauseLearning
from sokoban.puzzles.exact_cover.dancing_links import DancingLinks
from sokoban.puzzles.exact_cover.enumeration import SlicedSearch, solutions_of
from sokoban.puzzles.exact_cover.matrix import Matrix

_SEARCHES: dict[str, Callable[[Matrix, int | None], SlicedSearch[list[int]]]] = {
    "auto": ClauseLearning,
    "dlx": DancingLinks,
}


def filled_grids(
    matrix: Matrix, cells: int, method: str, seed: int | None, check: Callable[[], None] | None
) -> Iterator[bytes]:
    """The digits of each cover in reading order, lazily. A cell that no row fills stays 0."""
    if method not in _SEARCHES:
        raise ValueError(f"unknown method {method!r}: choose from {', '.join(_SEARCHES)}")
    covers = solutions_of(_SEARCHES[method](matrix, seed), check)
    return (_digits(cover, cells) for cover in covers)


def _digits(cover: list[int], cells: int) -> bytes:
    digits = bytearray(cells)
    for label in cover:
        digits[label >> 8] = label & 255
    return bytes(digits)
