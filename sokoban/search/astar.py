"""A* over single pushes or pulls, optimal in pushes or in moves."""

from __future__ import annotations

from collections.abc import Iterable

import cython
from cython.cimports.sokoban.deadlocks.pruner import Pruner
from cython.cimports.sokoban.engine.types import (
    EXHAUSTED,
    FULL,
    NO_PARENT,
    RUNNING,
    SOLVED,
    UNREACHABLE,
    link,
    link_parent,
    link_side,
    link_source,
    link_target,
)
from cython.cimports.sokoban.native.bits import (
    Word,
    copy,
    drop,
    field,
    greater,
    lesser,
    mix,
    put,
    wide,
)
from cython.cimports.sokoban.native.hash_table import HashTable
from cython.cimports.sokoban.native.queues import Queues
from cython.cimports.sokoban.search.stepwise import StepwiseSearch


class AStar(StepwiseSearch):
    def __init__(
        self, pruner: Pruner, players: Iterable[int], by_moves: bool, nontrivial: bool
    ) -> None:
        super().__init__(pruner, by_moves, nontrivial)
        # After the position come the link to its parent and its cost from the start.
        self._table = HashTable(self.board.budget, self.words + 1, 2)
        self._open = Queues(self.board.budget)
        self._children = self.arena.words(2 * 4 * self.board.box_count)
        self._goal = -1
        self.bound = 0
        for player in players:
            square = cython.declare(cython.int, player)
            with cython.nogil:
                self._start(square)

    def solution(self) -> list[int]:
        moves = []
        origin = self._table.record(self._goal)[self.words + 1]
        while link_parent(origin) != NO_PARENT:
            moves.append(4 * link_source(origin) + link_side(origin))
            origin = self._table.record(link_parent(origin))[self.words + 1]
        return self.spelled_out(reversed(moves))

    def _start(self, player: int) -> None:
        estimate = self.estimate_start(player)
        if estimate < 0:
            return
        if self.walks is None:
            self.node[self.words] = self.board.reach(self.reach, self.node, player)
        # Under a code of its own, a solved start does not hide the way back to it.
        code = self.board.code(self.node) ^ mix(~self.node[self.words])
        number = self._table.add(self.node, ~code if self.nontrivial else code)
        self._reach(number, link(NO_PARENT, 0, player, 0), 0, estimate)

    def _reach(self, number: int, origin: Word, cost: int, estimate: int) -> None:
        if number < 0:
            self.state = FULL
            return
        record = self._table.record(number)
        record[self.words + 1] = origin
        record[self.words + 2] = cost
        self._queue(number, cost, estimate, 0)

    def _queue(self, number: int, cost: int, estimate: int, sharp: int) -> None:
        # Among equal totals: the furthest along the plan, the nearest to the end, the newest.
        unplanned = lesser(self.unplanned(self._table.record(number)), 0xFFF)
        rank = wide(cost + estimate) << 32 | wide(unplanned) << 20 | lesser(estimate, 0xFFFFF)
        if not self._open.push(0, rank, wide(NO_PARENT - number) << 32 | wide(cost) << 1 | sharp):
            self.state = FULL

    def step(self) -> None:
        if self._open.is_empty(0):
            self.state = EXHAUSTED
            return
        self._open.pop(0)
        self.board.work += 15
        number = NO_PARENT - field(self._open.value, 32, 31)
        total, cost = field(self._open.key, 32, 31), field(self._open.value, 1, 31)
        estimate = total - cost
        record = self._table.record(number)
        if record[self.words + 2] != wide(cost):
            return  # reached more cheaply since
        if total >= self.ceiling:
            self.state = EXHAUSTED
            return
        self.bound = greater(self.bound, total)
        copy(self.node, record, self.words + 1)
        if self.is_solved() and (cost or not self.nontrivial):
            home = self.walk_home()
            if home <= estimate:
                self._goal = number
                self.state = SOLVED
                return
            self._queue(number, cost, home, 1)
        sharpened = estimate if self._open.value & 1 else self.sharpened(estimate)
        if sharpened == estimate:
            self._expand(number, cost, estimate, link_target(record[self.words + 1]))
        elif sharpened < UNREACHABLE:
            self._queue(number, cost, sharpened, 1)

    def _expand(self, number: int, cost: int, estimate: int, moved: int) -> None:
        words, child, step = self.words, self.child, self.board.step
        count = self.list_pushes(moved)
        boxes_code = self.board.code(self.node)
        # Two passes, so that the table's cache misses overlap.
        kept = 0
        for i in range(count):
            push = self.pushes[i]
            if self.board.budget.stopped():
                return
            if not self.make_child(push):
                continue
            source, target = push >> 2, self.target
            player = step[4 * target + (push & 3)]
            if self.walks is None:
                player = self.board.reach_after(
                    self.child_reach, child, self.reach, source, target, player
                )
            self.pushes[kept] = push
            code = (
                boxes_code ^ self.board.keys[source] ^ self.board.keys[target] ^ mix(~wide(player))
            )
            self._table.expect(code)
            self._children[2 * kept] = code
            self._children[2 * kept + 1] = link(player, source, target, push & 3)
            kept += 1
        self.measure_walks(self.pushes, kept)
        for i in range(kept):
            code, made = self._children[2 * i], self._children[2 * i + 1]
            source, target, side = link_source(made), link_target(made), link_side(made)
            copy(child, self.node, words)
            drop(child, source)
            put(child, target)
            child[words] = link_parent(made)
            self.follow(self.pushes[i])
            reached = cost + self.walk(self.pushes[i]) + self.length
            self.board.work += 8
            known = self._table.find(child, code)
            if known >= 0 and self._table.record(known)[words + 2] <= wide(reached):
                continue
            left = self.estimate_child(self.pushes[i], estimate)
            if left < 0 or reached + left >= self.ceiling:
                continue
            if known < 0:
                known = self._table.add(child, code)
            self._reach(known, link(number, source, target, side), reached, left)
            if self.state != RUNNING or self.board.budget.stopped():
                return
