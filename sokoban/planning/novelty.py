"""Novelty (Lipovetzky and Geffner): how often a search has made the same local pattern.

A search that is stuck tries the same few moves in every combination with moves far away. So a move
is counted together with the boxes round its target, and the rare ones go first. Each part of the
board is then searched through once, whatever the other parts hold.
"""

from __future__ import annotations

import cython
from cython.cimports.libc.string import memset
from cython.cimports.sokoban.engine.surroundings import Surroundings
from cython.cimports.sokoban.native.bits import Bits, Word, field, flag, wide
from cython.cimports.sokoban.native.memory import Buffer
from cython.cimports.sokoban.planning.novelty import staleness_of

# The table starts small enough to clear at once. Past the most, 64 MB, it forgets more instead.
_FIRST_BITS = cython.declare(cython.int, 11)
_MOST_BITS = cython.declare(cython.int, 23)


class Novelty:
    """Each word of the table is a hash code above a count of 8 bits. A new code replaces the old.

    The `progress` of a position is any number. Patterns are counted apart for each.
    """

    def __init__(self, surroundings: Surroundings) -> None:
        self._surroundings = surroundings
        self._counts = Buffer(surroundings.board.budget)
        self._spare = Buffer(surroundings.board.budget)
        self._bits, self._used = _FIRST_BITS, 0
        if not self._counts.reserve(1 << _FIRST_BITS):
            raise MemoryError
        memset(self._counts.data, 0, 8 << _FIRST_BITS)

    def staleness(self, progress: Word, boxes: Bits, source: int, target: int) -> int:
        """`boxes` is the position before the move."""
        code = self._surroundings.code(target, boxes, source, progress)
        entry = self._counts.data[code >> (64 - self._bits)]
        self._surroundings.board.work += 2
        # Without a branch, the processor can fetch the entries of several moves at once.
        return staleness_of(field(entry, 0, 8) * flag((entry ^ code) >> 8 == 0))

    def note(self, progress: Word, boxes: Bits, source: int, target: int) -> None:
        code = self._surroundings.code(target, boxes, source, progress)
        entry = self._counts.data + (code >> (64 - self._bits))
        if not (entry[0] ^ code) >> 8:
            entry[0] += flag(field(entry[0], 0, 8) < 255)
            return
        entry[0] = code >> 8 << 8 | 1
        self._used += 1
        if wide(8 * self._used) == wide(1) << self._bits and self._bits < _MOST_BITS:
            self._grow()

    def _grow(self) -> None:
        """Double the table, if there is memory for it."""
        size = wide(1) << self._bits
        if not self._spare.reserve(2 * size):
            return
        memset(self._spare.data, 0, 16 * size)
        self._bits += 1
        for i in range(size):
            entry = self._counts.data[i]
            if entry:
                self._spare.data[entry >> (64 - self._bits)] = entry
        self._counts.swap(self._spare)
        self._spare.release()
