"""Any number of priority queues of (key, value) words; the least pair comes out first."""

from __future__ import annotations

import cython
from cython.cimports.sokoban.native.bits import Word, check, prefetch
from cython.cimports.sokoban.native.garbage import keep_fields
from cython.cimports.sokoban.native.memory import Budget, Buffer
from cython.cimports.sokoban.native.queues import Entries, Heaps


def _precedes(key: Word, value: Word, entry: Entries) -> bool:
    return (key < entry.key) | ((key == entry.key) & (value < entry.value))


def _rise(entries: Entries, hole: int, key: Word, value: Word) -> None:
    while hole > 0 and _precedes(key, value, entries + (hole - 1) // 2):
        entries[hole] = entries[(hole - 1) // 2]
        hole = (hole - 1) // 2
    entries[hole].key = key
    entries[hole].value = value


class Queues:
    """Binary heaps, at first only number 0. `pop` leaves its entry in `key` and `value`."""

    def __init__(self, budget: Budget) -> None:
        keep_fields(cython.cast(cython.p_void, self))
        self._budget = budget
        self._store = Buffer(budget)
        self.count = 0
        self.waiting = 0
        if not self.add_queue():
            raise MemoryError

    def __dealloc__(self) -> None:
        for queue in range(self.count):
            self._budget.resize(self._heaps[queue].entries, self._heaps[queue].capacity * 16, 0)

    def add_queue(self) -> bool:
        if not self._store.reserve(3 * (self.count + 1)):
            return False
        self._heaps = cython.cast(Heaps, self._store.data)
        heap = self._heaps + self.count
        heap.entries = cython.NULL
        heap.size = heap.capacity = 0
        self.count += 1
        return True

    def is_empty(self, queue: int) -> bool:
        return self._heaps[queue].size == 0

    def least_key(self, queue: int) -> Word:
        """Of a queue that is not empty."""
        return self._heaps[queue].entries.key

    def reset(self, queue: int) -> None:
        self.waiting -= self._heaps[queue].size
        self._heaps[queue].size = 0

    def push(self, queue: int, key: Word, value: Word) -> bool:
        """False when memory has run out."""
        check(0 <= queue < self.count, b"no queue has this number")
        heap = self._heaps + queue
        if heap.size == heap.capacity:
            capacity = heap.capacity + heap.capacity // 4 + 64
            moved = self._budget.resize(heap.entries, heap.capacity * 16, capacity * 16)
            if not moved:
                return False
            heap.entries = cython.cast(Entries, moved)
            heap.capacity = capacity
        _rise(heap.entries, heap.size, key, value)
        heap.size += 1
        self.waiting += 1
        return True

    def pop(self, queue: int) -> None:
        check(0 <= queue < self.count and not self.is_empty(queue), b"nothing to pop")
        heap = self._heaps + queue
        entries = heap.entries
        self.key = entries[0].key
        self.value = entries[0].value
        heap.size -= 1
        self.waiting -= 1
        # The hole sinks to a leaf first: the last entry nearly always belongs down there.
        hole = 0
        child = 1
        while child < heap.size:
            prefetch(entries + 4 * child + 3)
            prefetch(entries + 4 * child + 7)
            child += _precedes(entries[child + 1].key, entries[child + 1].value, entries + child)
            entries[hole] = entries[child]
            hole = child
            child = 2 * hole + 1
        _rise(entries, hole, entries[heap.size].key, entries[heap.size].value)
