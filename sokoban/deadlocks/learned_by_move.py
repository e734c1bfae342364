"""The learned deadlocks, listed under each move that can complete one.

A move from a position without a pattern can only make one that has the moved box. With a few
hundred patterns those lists are much quicker to read than the trie.
"""

from __future__ import annotations

import cython
from cython.cimports.sokoban.deadlocks.learned_by_move import Listeds
from cython.cimports.sokoban.deadlocks.pruner import Pruner
from cython.cimports.sokoban.deadlocks.statistics import Counter
from cython.cimports.sokoban.engine.types import side_table
from cython.cimports.sokoban.native.bits import (
    Bits,
    Word,
    has,
    lowest,
    meets,
    size_of,
    wide,
    within,
)
from cython.cimports.sokoban.native.memory import Arena, Buffer


def _fold(boxes: Bits, words: int) -> Word:
    folded = wide(0)
    for i in range(words):
        folded |= boxes[i]
    return folded


class LearnedByMove:
    """Has a list of `Listed` entries for each square and side, of the first `count` patterns."""

    def __init__(self, pruner: Pruner) -> None:
        self._board = pruner.board
        self._learned = pruner.shared.learned
        self._is_on = "patterns" in pruner.statistics.counters
        self._counter = pruner.statistics.counters["patterns"] if self._is_on else Counter()
        self._arena = Arena(self._board.budget)
        self._entries = Buffer(self._board.budget)
        self._first = side_table(self._arena, self._board.size)
        self._entry_count = 1
        self.count = 0

    def catch_up(self) -> None:
        """List the patterns learned since the last call, as far as memory lasts."""
        words = self._board.words
        while self._is_on and self.count < self._learned.count:
            boxes = self._learned.record(self.count)
            if not self._entries.reserve(2 * (self._entry_count + 4 * size_of(boxes, words))):
                return
            folded = _fold(boxes, words)
            for i in range(words):
                rest = boxes[i]
                while rest:
                    square = 64 * i + lowest(rest)
                    rest &= rest - 1
                    for side in range(4):
                        if has(boxes + words, self._board.step[square][side]):
                            entry = cython.cast(Listeds, self._entries.data) + self._entry_count
                            entry.folded, entry.pattern = folded, self.count
                            entry.next = self._first[square][side]
                            self._first[square][side] = self._entry_count
                            self._entry_count += 1
            self.count += 1

    def completes(self, boxes: Bits, moved: int, side: int) -> bool:
        """Whether a whole position has a pattern with this box, and the player on this side."""
        words, entries = self._board.words, cython.cast(Listeds, self._entries.data)
        empty = ~_fold(boxes, words)
        at = self._first[moved][side]
        self._counter.calls += 1
        while at:
            if not entries[at].folded & empty:
                record = self._learned.record(entries[at].pattern)
                if within(record, boxes, words) and not meets(record + 2 * words, boxes, words):
                    self._counter.cuts += 1
                    return True
            at = entries[at].next
        return False
