"""The costly bounds, for a position that is about to be expanded."""

from __future__ import annotations

from collections.abc import Iterable

import cython
from cython.cimports.sokoban.deadlocks.freeze import Freeze
from cython.cimports.sokoban.engine.types import HOPELESS, UNREACHABLE
from cython.cimports.sokoban.heuristics.dual_potentials import whole_pushes
from cython.cimports.sokoban.heuristics.lazy import Records
from cython.cimports.sokoban.heuristics.pattern_database import PatternDatabase
from cython.cimports.sokoban.heuristics.walled_matching import WalledMatching
from cython.cimports.sokoban.native.bits import Bits, first, flag, greater
from cython.cimports.sokoban.native.memory import Arena


def _is_due(record: Records) -> bool:
    """A bound that seldom gains anything is only sampled."""
    record.offers += 1
    if record.tries > 1000 + 50 * record.gains + record.offers // 32:
        return False
    record.tries += 1
    return True


class LazyHeuristic:
    def __init__(self, database: PatternDatabase) -> None:
        self._database = database
        distances = self._database.potentials.distances
        self._walled = WalledMatching(distances)
        self._freeze = Freeze(distances)
        self._words = distances.board.words
        self._arena = Arena(distances.board.budget)
        self._database_record = cython.cast(Records, self._arena.words(3))
        self._by_walls = cython.cast(Records, self._arena.words(3))

    def bound(self, boxes: Iterable[int], player: int, estimate: int) -> int | None:
        board = self._database.potentials.distances.board
        arena = Arena(board.budget)
        sharpened = self.sharpen(board.bits(arena, boxes), player, estimate)
        return None if sharpened == UNREACHABLE else sharpened

    def sharpen(self, boxes: Bits, player: int, estimate: int) -> int:
        """Raise a bound in pushes, or return UNREACHABLE.

        A push takes one box to the other colour of a chessboard, so all solutions are even or all
        are odd, like the matching bound. The `estimate` must have that parity, and keeps it.
        """
        bound = estimate
        if _is_due(self._database_record):
            excess = self._database.excess(boxes, player)
            if excess >= HOPELESS:
                bound = UNREACHABLE
            elif excess:
                cost = self._database.potentials.cost_apart(boxes, player) + excess
                bound = greater(bound, whole_pushes(cost, estimate))
            self._database_record.gains += flag(bound > estimate)
        if bound == estimate and _is_due(self._by_walls):
            if self._freeze.find(boxes):
                bound = UNREACHABLE
            elif first(self._freeze.frozen, self._words) >= 0:
                bound = greater(bound, self._walled.bound(boxes, self._freeze.frozen, player))
            self._by_walls.gains += flag(bound > estimate)
        return bound
