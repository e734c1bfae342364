"""The branching order of clause learning: VSIDS (Moskewicz and others)."""

from __future__ import annotations

import cython
from cython.cimports.sokoban.native.memory import Arena, Budget
from cython.cimports.sokoban.puzzles.exact_cover.activity import Doubles


class ActivityHeap:
    """A max-heap of the numbers below `count`, by how often and how lately each was bumped."""

    def __init__(self, budget: Budget, count: int) -> None:
        self._arena = Arena(budget)
        self._count = count
        self._score = cython.cast(Doubles, self._arena.words(count))
        self._heap = self._arena.ints(count + 1)
        self._slot = self._arena.ints(count)
        self._increment = 1.0
        self.size = 0

    def insert(self, item: int) -> None:
        if not self._slot[item]:
            self.size += 1
            self._sift_up(item, self.size)

    def bump(self, item: int, share: float) -> None:
        self._score[item] += self._increment * share
        if self._slot[item]:
            self._sift_up(item, self._slot[item])

    def decay(self) -> None:
        """Make later bumps count for more than earlier ones."""
        # A larger factor follows the latest conflicts more closely, and forgets older ones sooner.
        self._increment *= 1.03
        if self._increment > 1e100:  # Rescale before the scores overflow.
            self._increment *= 1e-100
            for item in range(self._count):
                self._score[item] *= 1e-100

    def pop(self) -> int:
        """Remove the most active item. The heap must not be empty."""
        heap = self._heap
        best, last = heap[1], heap[self.size]
        self.size -= 1
        hole = 1
        while 2 * hole <= self.size:
            child = 2 * hole
            if child < self.size and self._score[heap[child + 1]] > self._score[heap[child]]:
                child += 1
            heap[hole] = heap[child]
            self._slot[heap[hole]] = hole
            hole = child
        self._sift_up(last, hole)
        self._slot[best] = 0
        return best

    def _sift_up(self, item: int, slot: int) -> None:
        heap = self._heap
        while slot > 1 and self._score[heap[slot // 2]] < self._score[item]:
            heap[slot] = heap[slot // 2]
            self._slot[heap[slot]] = slot
            slot //= 2
        heap[slot] = item
        self._slot[item] = slot
