"""A heap that puts first whatever was favoured often and lately (VSIDS, Moskewicz and others)."""

from __future__ import annotations

import cython
from cython.cimports.sokoban.native.memory import Arena, Budget
from cython.cimports.sokoban.puzzles.exact_cover.activity import Doubles


class Activity:
    """Items are numbers below `count`. Slots count from 1, and slot 0 means absent."""

    def __init__(self, budget: Budget, count: int) -> None:
        self._arena = Arena(budget)
        self._count = count
        self._score = cython.cast(Doubles, self._arena.words(count))
        self._heap = self._arena.ints(count + 1)
        self._slot = self._arena.ints(count)
        self._reward = 1.0
        self.waiting = 0

    def offer(self, item: int) -> None:
        if not self._slot[item]:
            self.waiting += 1
            self._rise(item, self.waiting)

    def favour(self, item: int, share: float) -> None:
        self._score[item] += self._reward * share
        if self._slot[item]:
            self._rise(item, self._slot[item])

    def age(self) -> None:
        """Make later favours count for more than earlier ones."""
        self._reward *= 1.03
        if self._reward > 1e100:
            self._reward *= 1e-100
            for item in range(self._count):
                self._score[item] *= 1e-100

    def take(self) -> int:
        """Remove the best of the waiting items."""
        heap = self._heap
        best, last = heap[1], heap[self.waiting]
        self.waiting -= 1
        hole = 1
        while 2 * hole <= self.waiting:
            child = 2 * hole
            if child < self.waiting and self._score[heap[child + 1]] > self._score[heap[child]]:
                child += 1
            heap[hole] = heap[child]
            self._slot[heap[hole]] = hole
            hole = child
        self._rise(last, hole)
        self._slot[best] = 0
        return best

    def _rise(self, item: int, slot: int) -> None:
        heap = self._heap
        while slot > 1 and self._score[heap[slot // 2]] < self._score[item]:
            heap[slot] = heap[slot // 2]
            self._slot[heap[slot]] = slot
            slot //= 2
        heap[slot] = item
        self._slot[item] = slot
