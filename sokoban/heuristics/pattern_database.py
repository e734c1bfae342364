"""A pattern database: small groups of boxes that pay more together than they would apart.

An entry is a group, a region for the player, and the group's excess. The groups of two are the
linear conflicts and their like. The excesses of disjoint groups add up, for every assignment of
boxes to targets, because potentials settle what each target is worth.
"""

from __future__ import annotations

import cython
from cython.cimports.sokoban.engine.types import UNREACHABLE
from cython.cimports.sokoban.heuristics.dual_potentials import DualPotentials
from cython.cimports.sokoban.heuristics.pattern_database import LARGEST
from cython.cimports.sokoban.native.bits import (
    Bits,
    Word,
    clear,
    copy,
    field,
    has,
    lowest,
    popcount,
    put,
    wide,
)
from cython.cimports.sokoban.native.memory import Arena, Buffer
from cython.cimports.sokoban.native.queues import Queues

_MOST_FOUND = cython.declare(cython.int, 256)


class PatternDatabase:
    """A group is one word: its squares plus one, ascending from the top, in 16 bits each."""

    def __init__(self, potentials: DualPotentials) -> None:
        self.potentials = potentials
        self._board = self.potentials.distances.board
        self._words = self._board.words
        self._arena = Arena(self._board.budget)
        self._entries = Buffer(self._board.budget)
        self._tree = Buffer(self._board.budget)
        self._entry_words = 2 + self._words  # the group, its excess, and the region
        self._found = self._arena.words(2 * _MOST_FOUND)
        self._used = self._arena.words(self._words)
        self._stack = self._arena.ints(LARGEST * self._board.box_count + 1)
        self.count = self._branches = 0

    def add(self, squares: Word, region: Bits, excess: int) -> bool:
        """Note an entry for the next `index`. False when there is no room."""
        if not self._entries.reserve(wide(self.count + 1) * self._entry_words):
            return False
        entry = self._entries.data + wide(self.count) * self._entry_words
        entry[0], entry[1] = squares, excess
        copy(entry + 2, region, self._words)
        self.count += 1
        return True

    def index(self) -> None:
        """Sort the entries, and build a tree with one level for each box of a group.

        A branch is its first child, its entries' range, and the set of squares that have a child.
        """
        queue = Queues(self._board.budget)
        unsorted = self._entries
        size = self._entry_words
        for i in range(self.count):
            if not queue.push(0, unsorted.data[i * size], i):
                raise MemoryError
        entries = Buffer(self._board.budget)
        if not entries.reserve(self.count * size) or not self._tree.reserve(self._words + 2):
            raise MemoryError
        for i in range(self.count):
            queue.pop(0)
            copy(entries.data + i * size, unsorted.data + queue.value * size, size)
        self._entries = entries
        self._branches = 1
        if not self._branch(0, entries.data, 0, self.count, 0):
            self._branches = 0
            raise MemoryError

    def _branch(self, at: int, entries: Bits, start: int, end: int, depth: int) -> bool:
        size, shift = self._entry_words, 48 - 16 * depth
        branch = self._tree.data + wide(at) * (self._words + 2)
        own = start
        while own < end and (depth == LARGEST or not field(entries[own * size], shift, 16)):
            own += 1
        child = self._branches
        branch[0], branch[1] = child, wide(own) << 32 | wide(start)
        clear(branch + 2, self._words)
        for i in range(own, end):
            square = field(entries[i * size], shift, 16) - 1
            self._branches += 1 - has(branch + 2, square)
            put(branch + 2, square)
        if not self._tree.reserve(wide(self._branches) * (self._words + 2)):
            return False
        while own < end:
            start = own
            while own < end and not (entries[own * size] ^ entries[start * size]) >> shift:
                own += 1
            if not self._branch(child, entries, start, own, depth + 1):
                return False
            child += 1
        return True

    def excess(self, boxes: Bits, player: int) -> int:
        """The summed excess of some disjoint groups, or UNREACHABLE if one is lost."""
        words, stack = self._words, self._stack
        stack[0] = 0
        waiting = 1 if self._branches else 0
        found = looked = 0
        while waiting:
            waiting -= 1
            looked += 1
            branch = self._tree.data + wide(stack[waiting]) * (words + 2)
            for number in range(field(branch[1], 0, 31), field(branch[1], 32, 31)):
                entry = self._entries.data + wide(number) * self._entry_words
                if has(entry + 2, player) and found < _MOST_FOUND:
                    if entry[1] == wide(UNREACHABLE):
                        self._board.work += looked
                        return UNREACHABLE
                    self._found[2 * found], self._found[2 * found + 1] = entry[0], entry[1]
                    found += 1
            child = field(branch[0], 0, 31)
            for i in range(words):
                present = branch[2 + i] & boxes[i]
                while present:
                    stack[waiting] = child + popcount(branch[2 + i] & (present - 1) & ~present)
                    waiting += 1
                    present &= present - 1
                child += popcount(branch[2 + i])
        self._board.work += looked
        return self._pack(found) if found else 0

    def _pack(self, found: int) -> int:
        """Take groups greedily, by excess for each box."""
        clear(self._used, self._words)
        total = 0
        while found:
            best = merit = kept = 0
            for i in range(found):
                group, excess = self._found[2 * i], field(self._found[2 * i + 1], 0, 31)
                size = LARGEST - lowest(group) // 16
                clash = 0
                for box in range(size):
                    clash |= has(self._used, field(group, 48 - 16 * box, 16) - 1)
                if not clash:
                    if 60 * excess // (size + 1) > merit:
                        best, merit = kept, 60 * excess // (size + 1)
                    self._found[2 * kept], self._found[2 * kept + 1] = group, excess
                    kept += 1
            self._board.work += found
            found = kept
            if kept:
                total += field(self._found[2 * best + 1], 0, 31)
                group = self._found[2 * best]
                while group:
                    put(self._used, field(group, 48, 16) - 1)
                    group <<= 16
        return total
