"""Sets held as integers: cell or house `i` is bit `i`, and digit `d` is bit `d - 1`."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache


def members(mask: int) -> list[int]:
    """The cells or houses of a mask, lowest first."""
    found = []
    while mask:
        low = mask & -mask
        found.append(low.bit_length() - 1)
        mask ^= low
    return found


def lowest(mask: int) -> int:
    """The first cell or house of a mask that is not empty."""
    return (mask & -mask).bit_length() - 1


def mask_of(indexes: Iterable[int]) -> int:
    """The mask of these cells or houses."""
    mask = 0
    for index in indexes:
        mask |= 1 << index
    return mask


@lru_cache(maxsize=1 << 14)
def digits_of(mask: int) -> tuple[int, ...]:
    """The digits of a candidate mask, ascending."""
    return tuple(index + 1 for index in members(mask))


def digit_mask(digits: Iterable[int]) -> int:
    """The candidate mask of these digits."""
    return mask_of(digit - 1 for digit in digits)
