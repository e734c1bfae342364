"""A pattern database: small groups of boxes that pay more together than they would apart.

An entry is a group, a region for the player, and the group's excess. The groups of two are the
linear conflicts and their like. The excesses of disjoint groups add up, for every assignment of
boxes to targets, because potentials settle what each target is worth.
"""

from __future__ import annotations

import cython
from cython.cimports.sokoban.engine.states import States
from cython.cimports.sokoban.engine.types import UNREACHABLE
from cython.cimports.sokoban.heuristics.dual_potentials import DualPotentials, whole_pushes
from cython.cimports.sokoban.heuristics.heuristic import Heuristic
from cython.cimports.sokoban.heuristics.pattern_database import (
    LARGEST,
    Found,
    Founds,
    branch_at,
    pattern_at,
)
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

# Groups looked at in one position. More would tighten the bound on crowded boards, slowly.
_MOST_FOUND = cython.declare(cython.int, 256)


class PatternDatabase:
    """`Pattern` records, and a tree of `PatternBranch` records with a level for each box.

    A group is one word: its squares plus one, ascending from the top, in 16 bits each.
    """

    def __init__(self, potentials: DualPotentials) -> None:
        self.potentials = potentials
        self._board = self.potentials.distances.board
        self._words = self._board.words
        self._arena = Arena(self._board.budget)
        self._entries = Buffer(self._board.budget)
        self._tree = Buffer(self._board.budget)
        self._entry_words = 2 + self._words
        self._found = cython.cast(Founds, self._arena.allocate(_MOST_FOUND * cython.sizeof(Found)))
        self._used = self._arena.words(self._words)
        self._stack = self._arena.ints(LARGEST * self._board.box_count + 1)
        self.count = self._branches = 0

    def add(self, squares: Word, region: Bits, excess: int) -> bool:
        """Note an entry for the next `index`. False when there is no room."""
        if not self._entries.reserve(wide(self.count + 1) * self._entry_words):
            return False
        entry = pattern_at(self, self.count)
        entry.group, entry.excess = squares, excess
        copy(entry.region, region, self._words)
        self.count += 1
        return True

    def index(self) -> None:
        """Sort the entries, and build the tree."""
        queue = Queues(self._board.budget)
        unsorted = self._entries
        size = self._entry_words
        for i in range(self.count):
            if not queue.push(0, pattern_at(self, i).group, i):
                raise MemoryError
        entries = Buffer(self._board.budget)
        if not entries.reserve(self.count * size) or not self._tree.reserve(self._words + 2):
            raise MemoryError
        for i in range(self.count):
            queue.pop(0)
            copy(entries.data + i * size, unsorted.data + queue.value * size, size)
        self._entries = entries
        self._branches = 1
        if not self._branch(0, 0, self.count, 0):
            self._branches = 0
            raise MemoryError

    def _branch(self, at: int, start: int, end: int, depth: int) -> bool:
        """Fill in the branch for the entries that agree on their first `depth` boxes."""
        shift = 48 - 16 * depth
        branch = branch_at(self, at)
        own = start
        while own < end and (depth == LARGEST or not field(pattern_at(self, own).group, shift, 16)):
            own += 1
        child = self._branches
        branch.first_child, branch.start, branch.end = child, start, own
        clear(branch.onward, self._words)
        for i in range(own, end):
            square = field(pattern_at(self, i).group, shift, 16) - 1
            self._branches += 1 - has(branch.onward, square)
            put(branch.onward, square)
        if not self._tree.reserve(wide(self._branches) * (self._words + 2)):
            return False
        while own < end:
            start = own
            prefix = pattern_at(self, start).group >> shift
            while own < end and pattern_at(self, own).group >> shift == prefix:
                own += 1
            if not self._branch(child, start, own, depth + 1):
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
            branch = branch_at(self, stack[waiting])
            for number in range(branch.start, branch.end):
                entry = pattern_at(self, number)
                if has(entry.region, player) and found < _MOST_FOUND:
                    if entry.excess == UNREACHABLE:
                        self._board.work += looked
                        return UNREACHABLE
                    self._found[found].group, self._found[found].excess = entry.group, entry.excess
                    found += 1
            child = branch.first_child
            for i in range(words):
                present = branch.onward[i] & boxes[i]
                while present:
                    stack[waiting] = child + popcount(branch.onward[i] & (present - 1) & ~present)
                    waiting += 1
                    present &= present - 1
                child += popcount(branch.onward[i])
        self._board.work += looked
        return self._pack(found) if found else 0

    def _pack(self, found: int) -> int:
        """Take groups greedily, by excess for each box."""
        clear(self._used, self._words)
        total = 0
        while found:
            best = merit = kept = 0
            for i in range(found):
                group, excess = self._found[i].group, self._found[i].excess
                size = LARGEST - lowest(group) // 16
                clash = 0
                for box in range(size):
                    clash |= has(self._used, field(group, 48 - 16 * box, 16) - 1)
                if not clash:
                    if 60 * excess // (size + 1) > merit:
                        best, merit = kept, 60 * excess // (size + 1)
                    self._found[kept] = self._found[i]
                    kept += 1
            self._board.work += found
            found = kept
            if kept:
                total += self._found[best].excess
                group = self._found[best].group
                while group:
                    put(self._used, field(group, 48, 16) - 1)
                    group <<= 16
        return total


class PatternHeuristic(Heuristic):
    """The bound that a database gives, or 0 where it adds nothing to the matching."""

    def __init__(self, database: PatternDatabase) -> None:
        super().__init__(database.potentials.distances, admissible=True)
        self._database = database

    def evaluate(self, state: States) -> int:
        excess = self._database.excess(state.boxes, state.player)
        if excess == 0 or excess == UNREACHABLE:
            return excess
        return whole_pushes(
            self._database.potentials.cost_apart(state.boxes, state.player) + excess
        )
