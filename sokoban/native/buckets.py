"""A priority queue for small whole costs, in which pushing and popping take constant time."""

from __future__ import annotations

import cython
from cython.cimports.sokoban.native.bits import check, field, lesser, wide
from cython.cimports.sokoban.native.memory import Arena, Budget, Buffer

_COSTS = cython.declare(cython.int, 1024)


class Buckets:
    """A stack for each cost, so the newest of equals comes out first. Costs stop at 1,023.

    An entry is a number above the place of the entry below it. Place 0 is none.
    """

    def __init__(self, budget: Budget) -> None:
        self._arena = Arena(budget)
        self._tops = self._arena.ints(_COSTS)
        self._entries = Buffer(budget)
        self._used = 1
        self._free = self.least = self.waiting = 0

    def push(self, cost: int, number: int) -> bool:
        """False when memory has run out."""
        cost, at = lesser(cost, _COSTS - 1), self._free
        if at:
            self._free = self._entries.data[at]
        elif self._entries.reserve(self._used + 1):
            at = self._used
            self._used += 1
        else:
            return False
        self._entries.data[at] = wide(number) << 32 | self._tops[cost]
        self._tops[cost] = at
        self.least = lesser(self.least, cost)
        self.waiting += 1
        return True

    def pop(self) -> int:
        """The next number. Its cost is left in `least`."""
        check(self.waiting > 0, b"nothing to pop")
        while not self._tops[self.least]:
            self.least += 1
        at = self._tops[self.least]
        entry = self._entries.data[at]
        self._tops[self.least] = field(entry, 0, 31)
        self._entries.data[at], self._free = self._free, at
        self.waiting -= 1
        return field(entry, 32, 31)
