"""Learned deadlocks, in a trie over their boxes.

Each one says: any position is lost that has these boxes, the player in this region, and no box
on these targets. Those that `fill_database` adds, and proofs that use them, hold only for positions
that can be reached from the search's own end of the level.
"""

from __future__ import annotations

import cython
from cython.cimports.libc.string import memcpy
from cython.cimports.sokoban.deadlocks.learned import Branch, Branches
from cython.cimports.sokoban.engine.board import Board
from cython.cimports.sokoban.native.bits import (
    Bits,
    copy,
    flag,
    has,
    meets,
    members,
    popcount,
    wide,
    within,
)
from cython.cimports.sokoban.native.memory import Arena, Buffer


class LearnedDeadlocks:
    """A record is three sets, the boxes, the region and the vacant targets, and then one word.

    That word is 1 + the number of the next record with the same boxes. The trie is of `Branch`es.
    """

    def __init__(self, board: Board) -> None:
        self._board = board
        self._arena = Arena(self._board.budget)
        self._tree = Buffer(self._board.budget)
        self._records = Buffer(self._board.budget)
        self._squares = self._arena.ints(self._board.box_count)
        self._stack = self._arena.ints((board.box_count + 1) * min(board.box_count + 1, 256))
        self._record_words = 3 * self._board.words + 1
        self._branch_count = 0
        self.count = 0

    def record(self, pattern: int) -> Bits:
        return self._records.data + pattern * self._record_words

    def add(self, boxes: Bits, region: Bits, vacant: Bits) -> None:
        """Remember a pattern of 1 to 255 boxes, unless memory is short."""
        words = self._board.words
        size = members(self._squares, boxes, words)
        if not 0 < size < 256 or not self._records.reserve((self.count + 1) * self._record_words):
            return
        # At worst each box needs a branch for a new word, or a copy of a full row of branches.
        if not self._tree.reserve(
            cython.sizeof(Branch) // 8 * (self._branch_count + 2 * size + 65)
        ):
            return
        self._branches = cython.cast(Branches, self._tree.data)
        at = 0 if self.count else self._new_branch()
        for i in range(size):
            at = self._below(at, self._squares[i])
        record = self.record(self.count)
        copy(record, boxes, words)
        copy(record + words, region, words)
        copy(record + 2 * words, vacant, words)
        record[3 * words] = self._branches[at].pattern + 1
        self._branches[at].pattern = self.count
        self.count += 1

    def _below(self, at: int, square: int) -> int:
        """The branch that this box leads to, which is made if there is none."""
        branch = self._branches + at
        while branch.squares and branch.word != square >> 6:
            branch.more = branch.more or self._new_branch()
            branch = self._branches + branch.more
        bit = wide(1) << (square & 63)
        place = popcount(branch.squares & (bit - 1))
        if not branch.squares & bit:
            # The row of branches has no room to grow where it is.
            old, branch.first = self._branches + branch.first, self._branch_count
            for i in range(popcount(branch.squares) + 1):
                new = self._branches + self._new_branch()
                if i != place:
                    new[0] = old[i - 1 if i > place else i]
            branch.squares, branch.word = branch.squares | bit, square >> 6
        return branch.first + place

    def _new_branch(self) -> int:
        branch = self._branches + self._branch_count
        branch.squares = branch.word = branch.first = branch.more = 0
        branch.pattern = -1
        self._branch_count += 1
        return self._branch_count - 1

    def match(self, boxes: Bits, player: int, goals: Bits) -> bool:
        """`goals` is the targets that are known to be empty unless `boxes` covers them."""
        words = self._board.words
        self._stack[0] = 0
        waiting = 1 if self.count else 0
        looked = 0
        found = False
        while waiting and not found:
            waiting -= 1
            branch = self._branches + self._stack[waiting]
            pattern = branch.pattern
            while pattern >= 0 and not found:
                record = self.record(pattern)
                vacant = record + 2 * words
                if has(record + words, player) and not meets(vacant, boxes, words):
                    found = within(vacant, goals, words)
                pattern = cython.cast(cython.int, record[3 * words]) - 1
            self._stack[waiting] = branch.more
            waiting += flag(branch.more != 0)
            present = branch.squares & boxes[branch.word]
            while present:
                below = branch.squares & (present - 1) & ~present
                self._stack[waiting] = branch.first + popcount(below)
                waiting += 1
                present &= present - 1
            looked += 1
        self._board.work += 1 + looked * 3 // 4
        return found

    def export(self, start: int) -> bytes:
        """The patterns from number `start` on, for `adopt` on a like board."""
        size = 8 * self._record_words
        if start == self.count:
            return b""
        return cython.cast(cython.p_char, self._records.data)[start * size : self.count * size]

    def adopt(self, exported: bytes) -> None:
        words = self._board.words
        arena = Arena(self._board.budget)
        records = arena.words(len(exported) // 8)
        memcpy(records, cython.cast(cython.p_char, exported), len(exported))
        for i in range(len(exported) // (8 * self._record_words)):
            record = records + i * self._record_words
            self.add(record, record + words, record + 2 * words)
