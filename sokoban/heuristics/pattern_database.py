"""A pattern database: groups of boxes that pay more together than they would apart.

A pattern is a group, a region for the player, and the group's excess. The groups of two are the
linear conflicts and their like. The excesses of disjoint groups add up, for every assignment of
boxes to targets, because potentials settle what each target is worth.
"""

from __future__ import annotations

import cython
from cython.cimports.sokoban.engine.states import States
from cython.cimports.sokoban.engine.types import HOPELESS, UNREACHABLE
from cython.cimports.sokoban.heuristics.dual_potentials import DualPotentials, whole_pushes
from cython.cimports.sokoban.heuristics.heuristic import Heuristic
from cython.cimports.sokoban.heuristics.pattern_database import (
    Found,
    Founds,
    branch_at,
    pattern_at,
    region_of,
)
from cython.cimports.sokoban.native.bits import (
    Bits,
    Word,
    clear,
    copy,
    greater,
    has,
    lesser,
    lowest,
    members,
    popcount,
    put,
    same,
    wide,
)
from cython.cimports.sokoban.native.memory import Arena, Buffer

# Patterns looked at in one position. More would tighten the bound on crowded boards, slowly.
_MOST_FOUND = cython.declare(cython.int, 256)


class PatternDatabase:
    """`Pattern` records, and a tree of `PatternBranch` records with a level for each box.

    After `pack`, the first `packed` numbers in `packing` are the patterns that it has added up.
    """

    def __init__(self, potentials: DualPotentials) -> None:
        self.potentials = potentials
        self._board = self.potentials.distances.board
        self._words = self._board.words
        self._arena = Arena(self._board.budget)
        self._patterns = Buffer(self._board.budget)
        self._tree = Buffer(self._board.budget)
        self._found = cython.cast(Founds, self._arena.allocate(_MOST_FOUND * cython.sizeof(Found)))
        self._squares = self._arena.ints(self._board.box_count)
        self._bit = self._arena.octets(self._board.size)
        self.packing = self._arena.ints(self._board.box_count)
        self._trial = self._arena.ints(self._board.box_count)
        self.count = self.packed = 0
        self._branches = 1
        if not self._tree.reserve(self._words + 1):
            raise MemoryError
        self._clear_branch(0)

    @property
    def bytes_used(self) -> int:
        return 8 * (
            wide(self.count) * (1 + 2 * self._words) + wide(self._branches) * (1 + self._words)
        )

    def add(self, boxes: Bits, region: Bits, excess: int) -> int:
        """The number of the pattern, whose excess only ever rises. -1 when there is no room."""
        words, at = self._words, 0
        for i in range(members(self._squares, boxes, words)):
            at = self._child(at, self._squares[i])
            if at < 0:
                return -1
        number = branch_at(self, at).pattern
        while number >= 0 and not same(region_of(self, number), region, words):
            number = pattern_at(self, number).next
        if number < 0:
            if not self._patterns.reserve(wide(self.count + 1) * (1 + 2 * words)):
                return -1
            number = self.count
            self.count += 1
            pattern = pattern_at(self, number)
            pattern.excess, pattern.next = 0, branch_at(self, at).pattern
            copy(pattern.boxes, boxes, words)
            copy(region_of(self, number), region, words)
            branch_at(self, at).pattern = number
        pattern_at(self, number).excess = greater(pattern_at(self, number).excess, excess)
        return number

    def _clear_branch(self, at: int) -> None:
        branch = branch_at(self, at)
        branch.first_child, branch.pattern = 0, -1
        clear(branch.onward, self._words)

    def _child(self, at: int, square: int) -> int:
        """The branch that leads on by this square, made if need be. -1 when there is no room."""
        branch, size = branch_at(self, at), self._words + 1
        children = rank = 0
        for i in range(self._words):
            if i == square >> 6:
                rank = children + popcount(branch.onward[i] & ((wide(1) << (square & 63)) - 1))
            children += popcount(branch.onward[i])
        old = new = branch.first_child
        self._board.work += 2
        if has(branch.onward, square):
            return old + rank
        # Children lie side by side, in room for a power of two of them.
        if children & (children - 1) == 0:
            new = self._branches
            if not self._tree.reserve(wide(new + greater(2 * children, 1)) * size):
                return -1
            self._branches += greater(2 * children, 1)
            copy(
                self._tree.data + wide(new) * size, self._tree.data + wide(old) * size, rank * size
            )
        while children > rank:
            source = self._tree.data + wide(old + children - 1) * size
            copy(self._tree.data + wide(new + children) * size, source, size)
            children -= 1
        branch_at(self, at).first_child = new
        put(branch_at(self, at).onward, square)
        self._clear_branch(new + rank)
        return new + rank

    def excess(self, boxes: Bits, player: int) -> int:
        """The summed excess of some disjoint groups, or UNREACHABLE if one is lost."""
        return self.pack(boxes, player, HOPELESS, 1)

    def pack(self, boxes: Bits, player: int, budget: int, tries: int) -> int:
        """`excess`, with as few boxes as it can once the sum is over the budget.

        Besides the greedy packing, it tries some that start with one of the dearest patterns.
        """
        # Boxes that share a bit only hide a packing.
        for i in range(members(self._squares, boxes, self._words)):
            self._bit[self._squares[i]] = i & 63
        self._boxes, self._player = boxes, player
        self._found_count = self.packed = 0
        self._board.work += 12
        if self._collect(0, 0):
            return UNREACHABLE
        found = self._found
        best = fewest = 0
        for start in range(-1, lesser(tries, self._found_count - 1)):
            for other in range(start + 1, self._found_count if start >= 0 else 0):
                if found[other].excess > found[start].excess:
                    found[other], found[start] = found[start], found[other]
            total = self._pack_greedily(start, budget)
            if (total > budget and popcount(self._taken) < fewest) or total > best <= budget:
                best, fewest = total, popcount(self._taken)
                self.packing, self._trial = self._trial, self.packing
                self.packed = self._trial_count
        return best

    def _collect(self, at: int, mask: Word) -> bool:
        """Find the patterns of the position from this branch on. True at one that is lost."""
        branch = branch_at(self, at)
        self._board.work += 2 + self._words // 2
        number = branch.pattern
        while number >= 0 and not has(region_of(self, number), self._player):
            number = pattern_at(self, number).next
        if number >= 0 and pattern_at(self, number).excess >= HOPELESS:
            self.packing[0], self.packed = number, 1
            return True
        if number >= 0 and self._found_count < _MOST_FOUND:
            found = self._found + self._found_count
            found.mask, found.number, found.excess = mask, number, pattern_at(self, number).excess
            found.merit = 60 * found.excess // (popcount(mask) + 1) + 1
            self._found_count += 1
        child = branch.first_child
        for i in range(self._words):
            present = branch.onward[i] & self._boxes[i]
            while present:
                before = popcount(branch.onward[i] & (present - 1) & ~present)
                bit = wide(1) << self._bit[64 * i + lowest(present)]
                if self._collect(child + before, mask | bit):
                    return True
                present &= present - 1
            child += popcount(branch.onward[i])
        return False

    def _pack_greedily(self, start: int, budget: int) -> int:
        """Take the pattern `start`, unless that is -1, and then others by excess for each box."""
        found, total, chosen = self._found, 0, start
        self._taken = self._trial_count = 0
        while True:
            if chosen >= 0:
                total += found[chosen].excess
                self._taken |= found[chosen].mask
                self._trial[self._trial_count] = found[chosen].number
                self._trial_count += 1
            if total > budget:
                return total
            merit = 0
            for i in range(self._found_count):
                if found[i].merit > merit and not found[i].mask & self._taken:
                    chosen, merit = i, found[i].merit
            self._board.work += 2 + self._found_count // 2
            if not merit:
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
