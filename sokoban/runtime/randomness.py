"""Random choices that are the same on every machine."""

from __future__ import annotations

import os
import random
from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")
_SEEDS = 2**63


def check_seed(seed: int) -> None:
    if not (isinstance(seed, int) and 0 <= seed < _SEEDS):
        raise ValueError(f"seed must be a whole number from 0 to {_SEEDS - 1}, not {seed!r}")


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(4)) % 10**9


class SeededRandom:
    """Built on `random()` alone, the one method whose sequence Python promises to keep."""

    def __init__(self, seed: int) -> None:
        self._next = random.Random(seed).random

    def below(self, limit: int) -> int:
        return int(self._next() * limit)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]
