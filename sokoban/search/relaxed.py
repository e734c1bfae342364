"""The least excess of an easier game, in which a box vanishes on reaching a drain.

Fewer boxes never cost more. So a box that can get to a drain free of reduced cost goes at once,
with no other order tried, and the search spends nothing on the easy part of a level.
"""

from __future__ import annotations

from collections.abc import Iterable

import cython
from cython.cimports.sokoban.deadlocks.pruner import Pruner
from cython.cimports.sokoban.engine.types import (
    EXHAUSTED,
    FULL,
    HOPELESS,
    NO_PARENT,
    SOLVED,
    link,
    link_parent,
    link_side,
    link_source,
    link_target,
)
from cython.cimports.sokoban.heuristics.pattern_database import PatternDatabase
from cython.cimports.sokoban.heuristics.zero_cost_reach import ZeroCostReach
from cython.cimports.sokoban.native.bits import (
    Bits,
    Word,
    clear,
    common,
    copy,
    digest,
    drop,
    field,
    greater,
    has,
    members,
    minus,
    put,
    size_of,
    wide,
)
from cython.cimports.sokoban.native.hash_table import HashTable
from cython.cimports.sokoban.native.queues import Queues
from cython.cimports.sokoban.search.base import Search

_SAMPLING = cython.declare(cython.int, 8)


class RelaxedSearch(Search):
    """A* on excess. `excess` is what has been proved so far; from `ceiling` up nothing is tried."""

    def __init__(
        self,
        pruner: Pruner,
        free_reach: ZeroCostReach,
        players: Iterable[int],
        exits: Iterable[int],
        database: PatternDatabase | None = None,
        extra_words: int = 0,
    ) -> None:
        """A position is its boxes, the player, and the `extra_words` of a subclass."""
        super().__init__(pruner)
        self._distances = self.pruner.distances
        self._database = database
        self.free_reach = free_reach
        self.words = words = self.board.words
        self.key_words = words + 1 + extra_words
        # After the position: the link to its parent, and the reduced costs paid.
        self.table = HashTable(self.board.budget, self.key_words, 2)
        self.queues = Queues(self.board.budget)
        self._origin = self.arena.words(words)
        self._vanishing_squares = self.board.bits(self.arena, exits)
        origin = self.board.goals if self._distances.backward else self.board.boxes
        minus(self._origin, origin, self._vanishing_squares, words)
        self.node = self.arena.words(self.key_words)
        self.reach = self.arena.words(words)
        self.movable = self.arena.words(words)
        self.squares = self.arena.ints(self.board.box_count)
        self._child = self.arena.words(words)
        self._moves = self.arena.ints(4 * self.board.box_count)
        self.ceiling = HOPELESS
        self.excess = 0
        for _ in range(self.board.box_count):
            if not self.queues.add_queue():
                raise MemoryError
        for player in players:
            self._offer(0, link(NO_PARENT, 0, player, 0))

    def _offer(self, total: int, origin: Word) -> None:
        # One queue for each number of boxes to go. Among equal totals the newest comes first.
        if total < self.ceiling and not self.queues.push(self.unfinished(), total, ~origin):
            self.state = FULL

    def choose_queue(self) -> int:
        """The one with the least total and, among those, the fewest boxes to go."""
        best = -1
        least = wide(0)
        for queue in range(self.queues.count):
            if not self.queues.is_empty(queue) and (
                best < 0 or self.queues.least_key(queue) < least
            ):
                best, least = queue, self.queues.least_key(queue)
        return best

    def step(self) -> None:
        if not self.queues.waiting:
            self.state = EXHAUSTED
            return
        self.queues.pop(self.choose_queue())
        total, origin = field(self.queues.key, 0, 31), ~self.queues.value
        if total >= self.ceiling:
            return
        self.excess = greater(self.excess, total)
        self.board.work += 30
        paid = self.load(origin)
        known = self.table.find(self.node, digest(self.node, self.key_words, 0))
        if known >= 0 and self.table.record(known)[self.key_words + 1] <= wide(paid):
            return
        ahead = self.excess_ahead()
        if ahead >= HOPELESS:
            self._store(origin, 0)
        elif paid + ahead > total:
            self._offer(paid + ahead, origin)
        else:
            number = self._store(origin, paid)
            if number >= 0 and self.remove_boxes():
                number = self._store(origin, paid)
            if number >= 0 and self.unfinished():
                self._expand(number, paid, total, link_target(origin))
            elif number >= 0:
                self.last = number
                self.state = SOLVED

    def load(self, origin: Word) -> int:
        """Make a queued move into `node` and `reach`, and return the reduced costs paid so far."""
        source, target, side = link_source(origin), link_target(origin), link_side(origin)
        player, paid = target, 0
        if link_parent(origin) == NO_PARENT:
            clear(self.node, self.key_words)
            copy(self.node, self._origin, self.words)
        else:
            parent = self.table.record(link_parent(origin))
            paid = (
                field(parent[self.key_words + 1], 0, 31)
                + self.free_reach.reduced_cost[4 * source + side]
            )
            copy(self.node, parent, self.key_words)
            drop(self.node, source)
            if not has(self._vanishing_squares, target):
                put(self.node, target)
            player = self.board.step[4 * target + side]
        self.node[self.words] = self.board.reach(self.reach, self.node, player)
        return paid

    def excess_ahead(self) -> int:
        if self._database is None:
            return 0
        return self._database.excess(self.node, self.node[self.words])

    def unfinished(self) -> int:
        return size_of(self.node, self.words)

    def loose(self, boxes: Bits) -> None:
        """Cut a set down to the boxes of `node` that may still move."""
        common(boxes, boxes, self.node, self.words)

    def remove_boxes(self) -> bool:
        """Remove from `node` the boxes that can leave for nothing. True if there were any."""
        removed = False
        while not self.board.budget.stopped() and self.remove_some():
            removed = True
        return removed

    def remove_some(self) -> bool:
        self.free_reach.place(self.node)
        self.board.grow(self.movable, self.reach)
        self.loose(self.movable)
        gone = 0
        for i in range(members(self.squares, self.movable, self.words)):
            self.free_reach.begin(self.squares[i], self.reach)
            if self.free_reach.find(self._vanishing_squares) >= 0:
                drop(self.node, self.squares[i])
                gone += 1
        if gone:
            self.node[self.words] = self.board.reach(self.reach, self.node, self.node[self.words])
        return gone > 0

    def path(self) -> list[int]:
        """Once solved, the links from the root to the end."""
        links = [self.table.record(self.last)[self.key_words]]
        while link_parent(links[-1]) != NO_PARENT:
            links.append(self.table.record(link_parent(links[-1]))[self.key_words])
        return links[::-1]

    def script(self) -> list[tuple[int, int]]:
        """A backward solution played forward. See `PackingSearch`."""
        events = []
        present = set(self.board.goal_squares)
        for origin in self.path():
            self.load(origin)
            source, target = link_source(origin), link_target(origin)
            if link_parent(origin) != NO_PARENT and has(self.node, target):
                events.append((target, link_side(origin)))
                present ^= {source, target}
            while True:
                gone = present.difference(self.board.listed(self.node))
                events += [(square, -1) for square in sorted(gone)]
                present -= gone
                if not self.remove_some():
                    break
        return events[::-1]

    def _store(self, origin: Word, paid: int) -> int:
        """The number of `node`, or -1 if it has been reached as cheaply before."""
        code = digest(self.node, self.key_words, 0)
        number = self.table.find(self.node, code)
        if number >= 0 and self.table.record(number)[self.key_words + 1] <= wide(paid):
            return -1
        if number < 0:
            number = self.table.add(self.node, code)
        if number < 0:
            self.state = FULL
            return -1
        record = self.table.record(number) + self.key_words
        record[0], record[1] = origin, paid
        return number

    def _expand(self, number: int, paid: int, total: int, moved: int) -> None:
        words, node, child = self.words, self.node, self._child
        self.nodes += 1
        if self.nodes % _SAMPLING:
            moved = -1
        if not self.pruner.restrict_group(self.movable, node, self.reach, node[words], moved):
            return
        self.loose(self.movable)
        backward = self._distances.backward
        count = self.board.single_moves(self._moves, self.movable, node, self.reach, backward)
        self.generated += count
        for i in range(count):
            source, side = self._moves[i] >> 2, self._moves[i] & 3
            target = self._distances.destination(source, side)
            reduced_cost = self.free_reach.reduced_cost[self._moves[i]]
            if reduced_cost >= HOPELESS or not self._distances.alive[target] >> side & 1:
                continue
            copy(child, node, words)
            drop(child, source)
            put(child, target)
            if not self.pruner.bad_move(child, target, side):
                self.board.work += 4
                self._offer(greater(total, paid + reduced_cost), link(number, source, target, side))
