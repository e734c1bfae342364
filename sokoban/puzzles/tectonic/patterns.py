"""The shapes that a group across several blocks can have."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

_Square = tuple[int, int]


class GroupPattern(NamedTuple):
    """Squares are (row, column), with the top and the left of the members at 0."""

    members: tuple[_Square, ...]
    targets: tuple[_Square, ...]
    """The other squares that touch two members or more, and so may lose options."""


@cache
def group_patterns(size: int) -> tuple[GroupPattern, ...]:
    """Every shape of a group of `size` cells, 2 to 9, with its rotations and reflections.

    Members that do not touch must share a block.
    """
    if not 2 <= size <= 9:
        raise ValueError(f"a group has 2 to 9 cells, not {size}")
    # Each member touches every member in another block, so a group fits in 3x3 squares.
    return tuple(
        GroupPattern(shape, _targets(shape))
        for shape in combinations(_squares(range(3)), size)
        if shape[0][0] == 0 == min(column for _, column in shape) and _can_span_blocks(shape)
    )


def _squares(span: Iterable[int]) -> list[_Square]:
    return [(row, column) for row, column in product(span, repeat=2)]


def _touch(one: _Square, other: _Square) -> bool:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) <= 1


def _can_span_blocks(shape: tuple[_Square, ...]) -> bool:
    block = [shape[0]]
    for member in block:
        block += [other for other in shape if other not in block and not _touch(member, other)]
    return len(block) < len(shape)


def _targets(shape: tuple[_Square, ...]) -> tuple[_Square, ...]:
    return tuple(
        square
        for square in _squares(range(-1, 4))
        if square not in shape and sum(_touch(square, member) for member in shape) > 1
    )
