"""Fills the pattern database with the groups of one size, by searching back from the targets."""

from __future__ import annotations

from collections.abc import Iterable

import cython
from cython.cimports.sokoban.deadlocks.learned import LearnedDeadlocks
from cython.cimports.sokoban.deadlocks.pruner import Pruner
from cython.cimports.sokoban.engine.states import move_box
from cython.cimports.sokoban.engine.types import OUT_OF_MEMORY, SOLVED, UNREACHABLE
from cython.cimports.sokoban.heuristics.pattern_database import PatternDatabase
from cython.cimports.sokoban.native.bits import (
    Bits,
    Word,
    clear,
    copy,
    digest,
    field,
    first,
    has,
    members,
    minus,
    put,
    wide,
)
from cython.cimports.sokoban.native.hash_table import HashTable
from cython.cimports.sokoban.native.queues import Queues
from cython.cimports.sokoban.search.base import Search
from cython.cimports.sokoban.search.retrograde import group_record

# The stages: queue the solved groups, search back from them, and enter the results.
_SEEDING = cython.declare(cython.int, 0)
_SEARCHING = cython.declare(cython.int, 1)
_RECORDING = cython.declare(cython.int, 2)


class RetrogradeSearch(Search):
    """Dijkstra's search over groups. A record is a `GroupKey` and the least excess known.

    It ends as SOLVED. Only a group that pays more than its smaller parts do becomes an entry.
    """

    def __init__(
        self,
        pruner: Pruner,
        database: PatternDatabase,
        size: int,
        squares: Iterable[int],
        learned: LearnedDeadlocks | None = None,
    ) -> None:
        """`squares` must include every live square that a box can get to.

        The entries that are deadlocks also go into `learned`.
        """
        super().__init__(pruner)
        self._database = database
        self._potentials = self._database.potentials
        self._distances = self._potentials.distances
        self._size = size
        self._learned: LearnedDeadlocks = learned
        words = self.board.words
        self._table = HashTable(self.board.budget, 2, 1)
        self._queue = Queues(self.board.budget)
        self._squares = self.board.bits(self.arena, squares)
        self._boxes = self.arena.words(words)
        self._child = self.arena.words(words)
        self._reach = self.arena.words(words)
        self._region = self.arena.words(words)
        self._left = self.arena.words(words)
        self._choices = self.arena.ints(self.board.size)
        self._potential = self.arena.ints(self.board.size)
        self._chosen = self.arena.ints(size + 1)
        self._listed = self.arena.ints(size)
        self._pushes = self.board.push_list(self.arena)
        self._stage = _SEEDING
        self._choose_from(self._distances.targets)
        for target in range(self._distances.count):
            self._potential[self._choices[target]] = self._potentials.potential[target]

    def step(self) -> None:
        if self._stage == _SEARCHING:
            if self._queue.is_empty(0):
                self._stage = _RECORDING
                self._choose_from(self._squares)
            else:
                self._settle()
        elif not self._next_group():
            if self._stage == _RECORDING:
                self.outcome = SOLVED
            self._stage = _SEARCHING
        elif self._stage == _SEEDING:
            self._seed()
        else:
            self._record()

    def _choose_from(self, squares: Bits) -> None:
        self._choice_count = members(self._choices, squares, self.board.words)
        for i in range(self._size):
            self._chosen[i] = i
        self._chosen[self._size - 1] -= 1

    def _next_group(self) -> bool:
        """Put the next combination into `_boxes`, and the floor that it leaves into `_left`."""
        chosen, size = self._chosen, self._size
        at = size - 1
        while at >= 0 and chosen[at] >= self._choice_count - size + at:
            at -= 1
        if at < 0:
            return False
        chosen[at] += 1
        for i in range(at + 1, size):
            chosen[i] = chosen[i - 1] + 1
        clear(self._boxes, self.board.words)
        for i in range(size):
            put(self._boxes, self._choices[chosen[i]])
        minus(self._left, self.board.floor, self._boxes, self.board.words)
        self.board.work += 5
        return True

    def _group(self, boxes: Bits) -> Word:
        group = wide(0)
        for i in range(members(self._listed, boxes, self.board.words)):
            group |= wide(self._listed[i] + 1) << (48 - 16 * i)
        return group

    def _seed(self) -> None:
        player = first(self._left, self.board.words)
        while player >= 0:
            self.board.reach(self._region, self._boxes, player)
            minus(self._left, self._left, self._region, self.board.words)
            excess = 0
            for i in range(self._size):
                square = self._choices[self._chosen[i]]
                excess += self._potential[square] - self._potentials.least_cost_from(square, player)
            # Going backward, the player has to end on the side of the real start.
            if not self._distances.backward or has(self._region, self.board.player):
                self._offer(self._boxes, player, excess)
            player = first(self._left, self.board.words)

    def _find(self, group: Word, player: int) -> int:
        """Set `_key`, and return the number of its record or -1."""
        self._key.group, self._key.player = group, player
        key = cython.cast(Bits, cython.address(self._key))
        self._code = digest(key, 2, 0)
        self.board.work += 8
        return self._table.find(key, self._code)

    def _offer(self, boxes: Bits, player: int, excess: int) -> None:
        number = self._find(self._group(boxes), player)
        if number >= 0 and group_record(self._table, number).excess <= wide(excess):
            return
        if number < 0:
            number = self._table.add(cython.cast(Bits, cython.address(self._key)), self._code)
        if number < 0 or not self._queue.push(0, excess, number):
            self.outcome = OUT_OF_MEMORY
            return
        group_record(self._table, number).excess = excess

    def _settle(self) -> None:
        words, boxes, child = self.board.words, self._boxes, self._child
        self._queue.pop(0)
        record = group_record(self._table, self._queue.value)
        self.board.work += 10
        if record.excess != self._queue.key:
            return
        excess = field(record.excess, 0, 31)
        clear(boxes, words)
        for i in range(self._size):
            put(boxes, field(record.key.group, 48 - 16 * i, 16) - 1)
        self.board.reach(self._reach, boxes, record.key.player)
        backward = self._distances.backward
        for i in range(
            self.board.single_moves(self._pushes, boxes, boxes, self._reach, not backward)
        ):
            undoing = self._pushes + i
            if has(self._squares, undoing.target):
                copy(child, boxes, words)
                move_box(child, undoing.source, undoing.target)
                player = self.board.reach_after(self._region, child, self._reach, undoing)
                cost = self._potentials.reduced_cost[undoing.target][undoing.side]
                self._offer(child, player, excess + cost)

    def _record(self) -> None:
        words, group = self.board.words, self._group(self._boxes)
        player = first(self._left, words)
        while player >= 0:
            self.board.reach(self._region, self._boxes, player)
            minus(self._left, self._left, self._region, words)
            number = self._find(group, player)
            excess = (
                UNREACHABLE
                if number < 0
                else field(group_record(self._table, number).excess, 0, 31)
            )
            is_new = self._adds_to_bound(player, excess)
            if is_new and self._database.add(self._boxes, self._region, excess) < 0:
                self.outcome = OUT_OF_MEMORY
            if is_new and excess == UNREACHABLE and self._learned is not None:
                clear(self._child, words)  # no target has to be vacant
                self._learned.add(self._boxes, self._region, self._child)
            player = first(self._left, words)

    def _adds_to_bound(self, player: int, excess: int) -> bool:
        if not excess:
            return False
        for i in range(self._size):
            if (
                self._potentials.least_cost_from(self._choices[self._chosen[i]], player)
                == UNREACHABLE
            ):
                return False
        return self._database.excess(self._boxes, player) < excess
