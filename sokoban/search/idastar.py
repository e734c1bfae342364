"""IDA*, optimal in pushes or in moves, with a transposition table of bounded size."""

from __future__ import annotations

import cython
from cython.cimports.sokoban.deadlocks.pruner import Pruner
from cython.cimports.sokoban.engine.states import (
    add_state,
    copy_state,
    find_state,
    same_state,
    state_code,
    state_table,
)
from cython.cimports.sokoban.engine.types import (
    EXHAUSTED,
    OUT_OF_MEMORY,
    SOLVED,
    UNREACHABLE,
    Pushes,
)
from cython.cimports.sokoban.heuristics.heuristic import Heuristic
from cython.cimports.sokoban.native.bits import Word, flag, greater, lesser, wide
from cython.cimports.sokoban.native.hash_table import value_of
from cython.cimports.sokoban.native.memory import Buffer
from cython.cimports.sokoban.search.idastar import (
    Frame,
    Visit,
    Visits,
    Waiting,
    WaitingList,
    frame_at,
)
from cython.cimports.sokoban.search.stepwise import StepwiseSearch

from sokoban.search.base import Path


class IdaStar(StepwiseSearch):
    """A record is a state and a `Visit`. The path is of `Frame`s, and the stack of `Waiting`s."""

    def __init__(
        self,
        pruner: Pruner,
        heuristic: Heuristic,
        table_bytes: int,
        by_moves: bool = False,
        nontrivial: bool = False,
        bound: int = 0,
    ) -> None:
        """`bound` is a length that no solution is known to be below."""
        super().__init__(pruner, heuristic, by_moves, nontrivial)
        self._table = state_table(self.arena, self.words, cython.sizeof(Visit))
        # A record takes up to a quarter more than its words, and 36 bytes while the index grows.
        self._most_records = table_bytes // (10 * (self.words + 2) + 36)
        self._frame_words = cython.sizeof(Frame) // 8 + self.words - 1
        self._path = Buffer(self.board.budget)
        self._waiting = Buffer(self.board.budget)
        self._waiting_count = self._depth = self._cost = 0
        self._next_bound = bound

    def solution(self) -> Path:
        moves = []
        for depth in range(1, self._depth + 1):
            push = frame_at(self, depth).push
            moves.append((push.source, push.target, push.side))
        return self.single_pushes(moves)

    def step(self) -> None:
        if not self._waiting_count:
            self._begin_iteration()
            return
        self._waiting_count -= 1
        entry = cython.cast(WaitingList, self._waiting.data)[self._waiting_count]
        push = cython.address(entry.push)
        self._depth = entry.depth
        parent = frame_at(self, self._depth - 1)
        copy_state(self.node, cython.address(parent.state), self.words)
        # Tested only now, as most of the pushes that are lined up are never made.
        if self.make_child(push):
            self.measure_walks(push, 1)
            self._cost = parent.cost + self.cost_of(push)
            copy_state(self.node, self.child, self.words)
            self._enter(push, entry.estimate)

    def _begin_iteration(self) -> None:
        estimate = self.estimate_start(self.board.player)
        if estimate == UNREACHABLE or self._next_bound >= self.ceiling:
            self.outcome = EXHAUSTED
            return
        self.bound = greater(estimate, self._next_bound)
        self._next_bound = UNREACHABLE
        self.iterations += 1
        if self.iterations & 0xFFFF == 0:
            self._table.reset()  # or an old visit could pass for one of this iteration
        self._depth = self._cost = 0
        self._enter(cython.NULL, estimate)

    def _enter(self, push: Pushes, estimate: int) -> None:
        """Make `node` the end of the path, and line up its children. The root has no push."""
        if not self._path.reserve(wide(self._depth + 1) * self._frame_words):
            self.outcome = OUT_OF_MEMORY
            return
        if self.walks is None:
            self.node.player = self.board.reach(self.reach, self.node.boxes, self.node.player)
        frame = frame_at(self, self._depth)
        copy_state(cython.address(frame.state), self.node, self.words)
        frame.code, frame.cost = state_code(self.node, self.words), self._cost
        if push:
            frame.push = push[0]
        self.board.work += 15
        if self.is_solved() and (self._depth > 0 or not self.nontrivial):
            self.outcome = SOLVED
        elif self._is_repeat(frame.code):
            self.duplicates += 1
        else:
            estimate = self.improved(estimate)
            if self._cost + estimate <= self.bound:
                self._list_children(estimate, push.target if push else self.board.player)
            else:
                self._next_bound = lesser(self._next_bound, self._cost + estimate)

    def _is_repeat(self, code: Word) -> bool:
        """Whether this iteration covers `node` from elsewhere, at no greater cost."""
        number = find_state(self._table, self.node, code)
        is_new = flag(number < 0)
        if is_new and self._table.count < self._most_records:
            number = add_state(self._table, self.node, code)
            if number < 0:
                self._most_records = 0
        if number < 0:
            self._visit = cython.NULL
            for depth in range(self._depth):
                frame = frame_at(self, depth)
                if frame.code == code and same_state(
                    cython.address(frame.state), self.node, self.words
                ):
                    return True
            return False
        visit = self._visit = cython.cast(Visits, value_of(self._table, number))
        if is_new:
            visit.expanded = False
        elif visit.cost < self._cost or (
            visit.cost == self._cost and visit.iteration == self.iterations & 0xFFFF
        ):
            return True
        visit.cost, visit.iteration = self._cost, self.iterations
        return False

    def _list_children(self, estimate: int, moved: int) -> None:
        before = self.nodes
        count = self.list_pushes(moved)
        if self._visit and self.nodes > before:
            self.reexpansions += self._visit.expanded
            self._visit.expanded = True
        if not self._waiting.reserve((self._waiting_count + count) * cython.sizeof(Waiting) // 8):
            self.outcome = OUT_OF_MEMORY
            return
        self.measure_walks(self.pushes, count)
        waiting = cython.cast(WaitingList, self._waiting.data)
        oldest = self._waiting_count
        for i in range(count):
            push = self.pushes + i
            if self.board.budget.stopped():
                return
            left = self.estimate_child(push, estimate)
            total = self._cost + self.cost_of(push) + left
            if total > self.bound:
                if total < self._next_bound and self.make_child(push):
                    self._next_bound = total
                continue
            # The child nearest to the goal goes on top; among equals, that of the box just moved.
            at = self._waiting_count
            while at > oldest and waiting[at - 1].estimate < left + flag(push.source != moved):
                waiting[at] = waiting[at - 1]
                at -= 1
            waiting[at].push, waiting[at].depth, waiting[at].estimate = (
                push[0],
                self._depth + 1,
                left,
            )
            self._waiting_count += 1
