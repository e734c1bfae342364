"""IDA*, optimal in pushes or in moves, with a transposition table of bounded size."""

from __future__ import annotations

from cython.cimports.sokoban.deadlocks.pruner import Pruner
from cython.cimports.sokoban.engine.types import EXHAUSTED, FULL, SOLVED, UNREACHABLE
from cython.cimports.sokoban.native.bits import (
    Bits,
    Word,
    copy,
    digest,
    field,
    flag,
    greater,
    lesser,
    same,
    wide,
)
from cython.cimports.sokoban.native.hash_table import HashTable
from cython.cimports.sokoban.native.memory import Buffer
from cython.cimports.sokoban.search.stepwise import StepwiseSearch


class IdaStar(StepwiseSearch):
    def __init__(
        self, pruner: Pruner, by_moves: bool, nontrivial: bool, table_bytes: int, bound: int = 0
    ) -> None:
        """`bound` is a length that no solution is known to be below."""
        super().__init__(pruner, by_moves, nontrivial)
        # After the position: the least cost it was reached at, and the last round that did so.
        self._table = HashTable(self.board.budget, self.words + 1, 1)
        # A record takes up to a quarter more than its words, and 36 bytes while the index grows.
        self._most_records = table_bytes // (10 * (self.words + 2) + 36)
        # A frame of the path: the position, its hash code, the push that led to it, and its cost.
        self._frame_words = self.words + 4
        self._path = Buffer(self.board.budget)
        # Pushes still to try, deepest last: depth, bound afterwards, push.
        self._waiting = Buffer(self.board.budget)
        self._waiting_count = 0
        self._depth = self._cost = self._round = 0
        self._next_bound = bound

    def solution(self) -> list[int]:
        made = [self._frame(depth)[self.words + 2] for depth in range(1, self._depth + 1)]
        return self.spelled_out(made)

    def _frame(self, depth: int) -> Bits:
        return self._path.data + wide(depth) * self._frame_words

    def step(self) -> None:
        if not self._waiting_count:
            self._begin_round()
            return
        self._waiting_count -= 1
        entry = self._waiting.data[self._waiting_count]
        self._depth = field(entry, 42, 22)
        push = field(entry, 0, 18)
        frame = self._frame(self._depth - 1)
        copy(self.node, frame, self.words + 1)
        # Tested only now, as most of the pushes that are lined up are never made.
        if self.make_child(push):
            self.pushes[0] = push
            self.measure_walks(self.pushes, 1)
            self._cost = field(frame[self.words + 3], 0, 31) + self.walk(push) + self.length
            copy(self.node, self.child, self.words)
            self.node[self.words] = self.board.step[4 * self.target + (push & 3)]
            self._enter(push, field(entry, 18, 24))

    def _begin_round(self) -> None:
        estimate = self.estimate_start(self.board.player)
        if estimate < 0 or self._next_bound >= self.ceiling:
            self.state = EXHAUSTED
            return
        self.bound = greater(estimate, self._next_bound)
        self._next_bound = UNREACHABLE
        self._round += 1
        self._depth = self._cost = 0
        self.target = self.board.player
        self._enter(0, estimate)

    def _enter(self, push: int, estimate: int) -> None:
        """Make `node` the end of the path, and line up its children."""
        words = self.words
        if not self._path.reserve(wide(self._depth + 1) * self._frame_words):
            self.state = FULL
            return
        if self.walks is None:
            self.node[words] = self.board.reach(self.reach, self.node, self.node[words])
        code = digest(self.node, words + 1, 0)
        frame = self._frame(self._depth)
        copy(frame, self.node, words + 1)
        frame[words + 1] = code
        frame[words + 2] = push
        frame[words + 3] = self._cost
        self.board.work += 15
        if self.is_solved() and (self._depth > 0 or not self.nontrivial):
            self.state = SOLVED
        elif not self._is_repeat(code):
            estimate = self.sharpened(estimate)
            if self._cost + estimate <= self.bound:
                self._list_children(estimate, self.target)
            else:
                self._next_bound = lesser(self._next_bound, self._cost + estimate)

    def _is_repeat(self, code: Word) -> bool:
        """Whether this round covers `node` from elsewhere, at no greater cost."""
        words = self.words
        visit = wide(self._cost) << 32 | wide(UNREACHABLE - self._round)
        number = self._table.find(self.node, code)
        if number >= 0 and self._table.record(number)[words + 1] <= visit:
            return True
        if number < 0 and self._table.count < self._most_records:
            number = self._table.add(self.node, code)
            if number < 0:
                self._most_records = 0
        if number >= 0:
            self._table.record(number)[words + 1] = visit
            return False
        for depth in range(self._depth):
            frame = self._frame(depth)
            if frame[words + 1] == code and same(frame, self.node, words + 1):
                return True
        return False

    def _list_children(self, estimate: int, moved: int) -> None:
        count = self.list_pushes(moved)
        if not self._waiting.reserve(self._waiting_count + count):
            self.state = FULL
            return
        self.measure_walks(self.pushes, count)
        waiting = self._waiting.data
        oldest = self._waiting_count
        for i in range(count):
            push = self.pushes[i]
            if self.board.budget.stopped():
                return
            self.follow(push)
            left = self.estimate_child(push, estimate)
            total = self._cost + self.walk(push) + self.length + left
            if left < 0 or total > self.bound:
                if left >= 0 and total < self._next_bound and self.make_child(push):
                    self._next_bound = total
                continue
            entry = wide(self._depth + 1) << 42 | wide(lesser(left, 0xFFFFFF)) << 18 | wide(push)
            # The child nearest to the goal goes on top; among equals, that of the box just moved.
            at = self._waiting_count
            rank = (entry >> 18) + flag(push >> 2 != moved)
            while at > oldest and waiting[at - 1] >> 18 < rank:
                waiting[at] = waiting[at - 1]
                at -= 1
            waiting[at] = entry
            self._waiting_count += 1
