"""Cuts out the stretches of a solution that end where they began."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Iterable

from sokoban.model import Square


def without_cycles(pushes: Iterable[tuple[Square, Square]]) -> list[tuple[Square, Square]]:
    """Vicinity search does this too, but needs memory for every position of the solution.

    Positions are compared by codes of 128 bits. The result is replayed like any other.
    """
    rng = random.Random(0)
    keys: dict[Square, int] = defaultdict(lambda: rng.getrandbits(128))
    code = 0
    # The push that first led to each position: the code of its boxes, and the player's square.
    path: dict[tuple[int, Square], tuple[Square, Square]] = {}
    for source, target in pushes:
        code ^= keys[source] ^ keys[target]
        path.setdefault((code, source), (source, target))
        while next(reversed(path)) != (code, source):
            path.popitem()
    return list(path.values())
