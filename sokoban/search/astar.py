"""A* over single pushes or pulls, optimal in pushes or in moves."""

from __future__ import annotations

from collections.abc import Iterable

import cython
from cython.cimports.sokoban.deadlocks.pruner import Pruner
from cython.cimports.sokoban.engine.states import (
    States,
    add_state,
    copy_state,
    find_state,
    move_box,
    state_table,
    stored_state,
)
from cython.cimports.sokoban.engine.types import (
    EXHAUSTED,
    NO_PARENT,
    OUT_OF_MEMORY,
    RUNNING,
    SOLVED,
    UNREACHABLE,
    link,
    link_parent,
    link_side,
    link_source,
    link_target,
)
from cython.cimports.sokoban.heuristics.heuristic import Heuristic
from cython.cimports.sokoban.native.bits import Word, copy, field, flag, greater, lesser, mix, wide
from cython.cimports.sokoban.native.queues import Queues
from cython.cimports.sokoban.search.astar import AStarNode, Child, Children, astar_node
from cython.cimports.sokoban.search.stepwise import StepwiseSearch

from sokoban.search.base import Path


class AStar(StepwiseSearch):
    """A record is a state and an `AStarNode`. `_queue` describes an entry of the open list."""

    def __init__(
        self,
        pruner: Pruner,
        heuristic: Heuristic,
        players: Iterable[int],
        by_moves: bool = False,
        nontrivial: bool = False,
        push_cost: int = 1,
    ) -> None:
        """Search from the start, with the player on each of these squares.

        With a backward pruner it searches from the goals, and cannot count moves.
        """
        super().__init__(pruner, heuristic, by_moves, nontrivial, push_cost)
        self._table = state_table(self.arena, self.words, cython.sizeof(AStarNode))
        self._open = Queues(self.board.budget)
        room = 4 * self.board.box_count * cython.sizeof(Child)
        self._children = cython.cast(Children, self.arena.allocate(room))
        self._goal = -1
        self.bound = 0
        for player in players:
            square = cython.declare(cython.int, player)
            with cython.nogil:
                self._start(square)

    def solution(self) -> Path:
        moves = []
        origin = astar_node(self._table, self._goal).link
        while link_parent(origin) != NO_PARENT:
            moves.append((link_source(origin), link_target(origin), link_side(origin)))
            origin = astar_node(self._table, link_parent(origin)).link
        return self.single_pushes(moves[::-1])

    def _start(self, player: int) -> None:
        estimate = self.estimate_start(player)
        if estimate == UNREACHABLE:
            return
        if self.walks is None:
            self.node.player = self.board.reach(self.reach, self.node.boxes, player)
        # Under a code of its own, a solved start does not hide the way back to it.
        code = self.board.code(self.node.boxes) ^ mix(~self.node.player)
        number = self._add(self.node, ~code if self.nontrivial else code)
        self._reach(number, link(NO_PARENT, 0, player, 0), 0, estimate)

    def _add(self, state: States, code: Word) -> int:
        number = add_state(self._table, state, code)
        if number >= 0:
            astar_node(self._table, number).expanded = False
        return number

    def _reach(self, number: int, origin: Word, cost: int, estimate: int) -> None:
        if number < 0:
            self.outcome = OUT_OF_MEMORY
            return
        node = astar_node(self._table, number)
        node.link, node.cost = origin, cost
        self._queue(number, cost, estimate, False)

    def _queue(self, number: int, cost: int, estimate: int, improved: bool) -> None:
        """The value is the node, its cost then, and whether the lazy heuristic has been asked."""
        # Among equal totals: the furthest along the plan, the nearest to the end, the newest.
        unplanned = lesser(self.unplanned(stored_state(self._table, number).boxes), 0xFFF)
        rank = wide(cost + estimate) << 32 | wide(unplanned) << 20 | lesser(estimate, 0xFFFFF)
        value = wide(NO_PARENT - number) << 32 | wide(cost) << 1 | flag(improved)
        if not self._open.push(0, rank, value):
            self.outcome = OUT_OF_MEMORY

    def step(self) -> None:
        if self._open.is_empty(0):
            self.outcome = EXHAUSTED
            return
        self._open.pop(0)
        self.board.work += 15
        number = NO_PARENT - field(self._open.value, 32, 31)
        total, cost = field(self._open.key, 32, 31), field(self._open.value, 1, 31)
        estimate = total - cost
        if astar_node(self._table, number).cost != cost:
            return  # reached more cheaply since
        if total >= self.ceiling:
            self.outcome = EXHAUSTED
            return
        self.bound = greater(self.bound, total)
        copy_state(self.node, stored_state(self._table, number), self.words)
        if self.is_solved() and (cost or not self.nontrivial):
            self._goal = number
            self.outcome = SOLVED
            return
        improved = estimate if self._open.value & 1 else self.improved(estimate)
        if improved == estimate:
            self._expand(number, cost, estimate)
        elif improved < UNREACHABLE:
            self._queue(number, cost, improved, True)

    def _expand(self, number: int, cost: int, estimate: int) -> None:
        child, keys = self.child, self.board.keys
        node, before = astar_node(self._table, number), self.nodes
        count = self.list_pushes(link_target(node.link))
        if self.nodes > before:
            self.reexpansions += node.expanded
            node.expanded = True
        boxes_code = self.board.code(self.node.boxes)
        # Two passes, so that the table's cache misses overlap.
        kept = 0
        for i in range(count):
            push = self.pushes + i
            if self.board.budget.stopped():
                return
            if not self.make_child(push):
                continue
            if self.walks is None:
                child.player = self.board.reach_after(
                    self.child_reach, child.boxes, self.reach, push
                )
            code = boxes_code ^ keys[push.source] ^ keys[push.target] ^ mix(~child.player)
            self._table.expect(code)
            self.pushes[kept] = push[0]
            self._children[kept].code, self._children[kept].player = code, child.player
            kept += 1
        self.measure_walks(self.pushes, kept)
        for i in range(kept):
            push, code = self.pushes + i, self._children[i].code
            copy(child.boxes, self.node.boxes, self.words)
            move_box(child.boxes, push.source, push.target)
            child.player = self._children[i].player
            reached = cost + self.cost_of(push)
            self.board.work += 8
            known = find_state(self._table, child, code)
            if known >= 0 and astar_node(self._table, known).cost <= reached:
                self.duplicates += 1
                continue
            left = self.estimate_child(push, estimate)
            if reached + left >= self.ceiling:
                continue
            if known < 0:
                known = self._add(child, code)
            self._reach(known, link(number, push.source, push.target, push.side), reached, left)
            if self.outcome != RUNNING or self.board.budget.stopped():
                return
