"""Learned deadlocks, in a trie over their boxes.

Each one says: any position is lost that has these boxes, the player in this region, and no box
on these targets.
"""

from __future__ import annotations

import cython
from cython.cimports.libc.string import memcpy
from cython.cimports.sokoban.deadlocks.learned import Branches
from cython.cimports.sokoban.engine.board import Board
from cython.cimports.sokoban.native.bits import Bits, copy, has, lowest, meets, members, put, within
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
        self._roots = self._arena.ints(self._board.size)
        self._leading = self._arena.words(self._board.words)
        self._squares = self._arena.ints(self._board.box_count)
        self._stack = self._arena.ints(self._board.box_count * min(self._board.box_count, 256))
        self._record_words = 3 * self._board.words + 1
        self._branch_count = 1
        self.count = 0

    def add(self, boxes: Bits, region: Bits, vacant: Bits) -> None:
        """Remember a pattern of 1 to 255 boxes, unless memory is short."""
        words = self._board.words
        size = members(self._squares, boxes, words)
        if not 0 < size < 256 or not self._records.reserve((self.count + 1) * self._record_words):
            return
        if not self._tree.reserve(2 * (self._branch_count + size)):
            return
        self._branches = cython.cast(Branches, self._tree.data)
        if not self._roots[self._squares[0]]:
            self._roots[self._squares[0]] = self._branch(self._squares[0], 0)
            put(self._leading, self._squares[0])
        at = self._roots[self._squares[0]]
        for i in range(1, size):
            below = self._branches[at].child
            while below and self._branches[below].square != self._squares[i]:
                below = self._branches[below].sibling
            if not below:
                below = self._branch(self._squares[i], self._branches[at].child)
                self._branches[at].child = below
            at = below
        record = self._records.data + self.count * self._record_words
        copy(record, boxes, words)
        copy(record + words, region, words)
        copy(record + 2 * words, vacant, words)
        record[3 * words] = self._branches[at].pattern + 1
        self._branches[at].pattern = self.count
        self.count += 1

    def _branch(self, square: int, sibling: int) -> int:
        branch = self._branches + self._branch_count
        branch.square = square
        branch.child = 0
        branch.sibling = sibling
        branch.pattern = -1
        self._branch_count += 1
        return self._branch_count - 1

    def match(self, boxes: Bits, player: int, goals: Bits) -> bool:
        """`goals` is the targets that are known to be empty unless `boxes` covers them."""
        words = self._board.words
        waiting = 0
        for i in range(words):
            rest = boxes[i] & self._leading[i]
            while rest:
                self._stack[waiting] = self._roots[64 * i + lowest(rest)]
                waiting += 1
                rest &= rest - 1
        looked = 0
        found = False
        while waiting and not found:
            waiting -= 1
            branch = self._branches + self._stack[waiting]
            pattern = branch.pattern
            while pattern >= 0 and not found:
                record = self._records.data + pattern * self._record_words
                vacant = record + 2 * words
                if has(record + words, player) and not meets(vacant, boxes, words):
                    found = within(vacant, goals, words)
                pattern = cython.cast(cython.int, record[3 * words]) - 1
            below = branch.child
            looked += 3
            while below:
                self._stack[waiting] = below
                waiting += has(boxes, self._branches[below].square)
                below = self._branches[below].sibling
                looked += 1
        self._board.work += 1 + looked // 3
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
