"""The clauses of a learning search, each watched by its first two literals."""

from __future__ import annotations

import cython
from cython.cimports.sokoban.native.bits import Ints, lesser
from cython.cimports.sokoban.native.memory import Arena, Budget, Buffer
from cython.cimports.sokoban.puzzles.exact_cover.clauses import GLUE, LENGTH, LITERALS, NEXT


class Clauses:
    """Clauses laid end to end in `data`. A clause is known by its offset, which is never 0.

    Its record is its length, its glue, the next clause in the watch list of its first literal and
    in that of its second, and then its literals. Glue is the number of decision levels in a learned
    clause (Audemard and Simon): the less, the more useful. A clause of the problem itself has glue
    0, and is never dropped.
    """

    def __init__(self, budget: Budget, literals: int) -> None:
        self._arena = Arena(budget)
        self._buffer = Buffer(budget)
        self._literals = literals
        self.watching = self._arena.ints(literals)
        self._end = 1
        self.learned = 0

    def add(self, literals: Ints, length: int, glue: int) -> int:
        """Store two or more literals; `data` may move. Returns 0 when memory has run out."""
        clause = self._end
        if clause > 1 << 30 or not self._buffer.reserve((clause + LITERALS + length) // 2 + 1):
            return 0
        self.data = cython.cast(Ints, self._buffer.data)
        self.data[clause + LENGTH] = length
        self.data[clause + GLUE] = lesser(glue, 255)
        for i in range(length):
            self.data[clause + LITERALS + i] = literals[i]
        self._end += LITERALS + length
        if glue:
            self.learned += 1
        self._watch(clause)
        return clause

    def forget_half(self) -> None:
        """Drop the learned clauses with most glue, the older first. The others move."""
        data = self.data
        counts = cython.declare(cython.int[256])
        for glue in range(256):
            counts[glue] = 0
        clause = 1
        while clause < self._end:
            counts[data[clause + GLUE]] += 1
            clause += LITERALS + data[clause + LENGTH]
        excess = self.learned // 2
        self.learned -= excess
        for glue in range(255, -1, -1):
            counts[glue] = lesser(counts[glue], excess)
            excess -= counts[glue]

        for literal in range(self._literals):
            self.watching[literal] = 0
        clause = kept = 1
        while clause < self._end:
            size = LITERALS + data[clause + LENGTH]
            if counts[data[clause + GLUE]]:
                counts[data[clause + GLUE]] -= 1
            else:
                for i in range(size):
                    data[kept + i] = data[clause + i]
                self._watch(kept)
                kept += size
            clause += size
        self._end = kept

    def _watch(self, clause: int) -> None:
        for side in range(2):
            literal = self.data[clause + LITERALS + side]
            self.data[clause + NEXT + side] = self.watching[literal]
            self.watching[literal] = clause
