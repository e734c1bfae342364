"""Looks through one position for a group of boxes that a bounded search proves lost.

The solver's learner waits until it has seen a group often. Here there is one position, so every
corral and every cluster of boxes is tried, with more room and more effort in each round.
"""

from __future__ import annotations

from collections.abc import Iterable

import cython
from cython.cimports.sokoban.analysis.position_queries import PositionQueries
from cython.cimports.sokoban.deadlocks.groups import (
    fence_of,
    next_area,
    sealed_floor,
    targets_to_fill,
)
from cython.cimports.sokoban.deadlocks.learned import LearnedDeadlocks
from cython.cimports.sokoban.deadlocks.prover import LARGEST_GROUP, Prover
from cython.cimports.sokoban.native.bits import common, copy, first, minus, size_of, union
from cython.cimports.sokoban.native.memory import Arena

from sokoban.model import Square

# Each round has one more square of margin and four times the nodes: it proves more, and is slower.
_ROUNDS = cython.declare(cython.int, 6)
_FIRST_NODES = cython.declare(cython.int, 40)


class GroupSearch:
    """Puts one `_group` of boxes at a time to the prover, within a `_zone` of squares."""

    def __init__(self, queries: PositionQueries) -> None:
        self._queries = queries
        self._board = queries.board
        self._prover = Prover(queries.distances, LearnedDeadlocks(self._board))
        self._arena = Arena(self._board.budget)
        words = self._board.words
        self._boxes = self._arena.words(words)
        self._sealed = self._arena.words(words)
        self._left = self._arena.words(words)
        self._area = self._arena.words(words)
        self._group = self._arena.words(words)
        self._zone = self._arena.words(words)
        self._pending = self._arena.words(words)
        self.used = 0
        """The positions that the latest proof expanded."""

    def find(self, boxes: Iterable[Square], player: Square, effort: int) -> frozenset[Square]:
        """A lost group, or no boxes if none is found within about this much work."""
        self._queries.load(self._boxes, boxes)
        self._player = self._queries.number(player)
        self._until = self._board.work + effort
        with cython.nogil:
            found = self._search()
        return self._queries.named(self._group) if found else frozenset()

    def proves(
        self,
        group: Iterable[Square],
        player: Square,
        pending: Iterable[Square],
        most: int,
        anywhere: bool,
    ) -> bool:
        """Whether the group cannot reach goals and cover the pending ones.

        Boxes are followed over the whole floor, or else as far as in the latest `find`.
        """
        self._queries.load(self._group, group)
        self._queries.load(self._pending, pending)
        stand = self._queries.number(player)
        nodes = cython.declare(cython.int, most)
        zone = self._board.floor if anywhere else self._zone
        with cython.nogil:
            proved = self._prover.proves(self._group, stand, self._pending, zone, nodes)
        return bool(proved)

    def _search(self) -> bool:
        self._board.reach(self._area, self._boxes, self._player)
        sealed_floor(self._board, self._sealed, self._boxes, self._area)
        for margin in range(_ROUNDS):
            most = _FIRST_NODES << 2 * margin
            if self._corrals(margin, most) or self._clusters(margin, most):
                return True
        return False

    def _corrals(self, margin: int, most: int) -> bool:
        """Try the fence of each sealed region, with the boxes that touch it."""
        copy(self._left, self._sealed, self._board.words)
        while self._board.work < self._until and next_area(self._board, self._area, self._left):
            fence_of(self._board, self._group, self._area, self._boxes)
            if self._attempt(margin, most):
                return True
        return False

    def _clusters(self, margin: int, most: int) -> bool:
        """Try the boxes that lie near one another, or round the same sealed floor."""
        words = self._board.words
        copy(self._left, self._boxes, words)
        while first(self._left, words) >= 0 and self._board.work < self._until:
            self._board.grow(self._zone, self._boxes)
            union(self._zone, self._zone, self._sealed, words)
            for _ in range(margin - 1):
                self._board.grow(self._zone, self._zone)
            self._board.area(self._area, self._zone, first(self._left, words))
            common(self._group, self._area, self._boxes, words)
            minus(self._left, self._left, self._group, words)
            common(self._area, self._area, self._sealed, words)
            if self._attempt(margin, most):
                return True
        return False

    def _attempt(self, margin: int, most: int) -> bool:
        """Try `_group`, writing off a box once it is `margin` squares from it and from `_area`."""
        words = self._board.words
        count = size_of(self._group, words)
        self._board.work += 10 * words
        if count > LARGEST_GROUP:
            return False
        union(self._zone, self._area, self._group, words)
        for _ in range(margin):
            self._board.grow(self._zone, self._zone)
        targets_to_fill(self._board, self._pending, self._board.goals, self._group, self._boxes)
        affordable = (self._until - self._board.work) // (20 + 8 * words * count)
        if affordable < most:
            most = max(affordable, 1)
        proved = self._prover.proves(self._group, self._player, self._pending, self._zone, most)
        self.used = self._prover.used
        return proved
