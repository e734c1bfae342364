"""The least excess of a relaxed game, in which a box vanishes on reaching an exit.

Fewer boxes never cost more. So a box that can get to an exit at zero reduced cost goes at once,
with no other order tried, and the search spends nothing on the easy part of a level.
"""

from __future__ import annotations

from collections.abc import Iterable

import cython
from cython.cimports.sokoban.deadlocks.pruner import Pruner
from cython.cimports.sokoban.engine.states import (
    add_state,
    copy_state,
    find_state,
    move_box,
    new_state,
    state_code,
    state_table,
    stored_state,
)
from cython.cimports.sokoban.engine.types import (
    EXHAUSTED,
    HOPELESS,
    NO_PARENT,
    OUT_OF_MEMORY,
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
from cython.cimports.sokoban.native.queues import Queues
from cython.cimports.sokoban.search.base import Search, count_node
from cython.cimports.sokoban.search.relaxed import RelaxedNode, relaxed_node

# One node in so many goes to the slow detectors, which seldom catch a few boxes on their own.
_SAMPLING = cython.declare(cython.int, 8)


class RelaxedSearch(Search):
    """A* on excess. A record is a state and a `RelaxedNode`; a queue's values are links.

    `excess` is what has been proved so far, and from `ceiling` up nothing is tried.
    """

    def __init__(
        self,
        pruner: Pruner,
        free_reach: ZeroCostReach,
        players: Iterable[int],
        exits: Iterable[int],
        database: PatternDatabase | None = None,
        extra_words: int = 0,
    ) -> None:
        """A subclass may attach `extra_words` to each state."""
        super().__init__(pruner)
        self._distances = self.pruner.distances
        self._database = database
        self.free_reach = free_reach
        self.words = words = self.board.words
        self.state_words = words + extra_words
        self.table = state_table(self.arena, self.state_words, cython.sizeof(RelaxedNode))
        self.queues = Queues(self.board.budget)
        self._origin = self.arena.words(words)
        self._exit_squares = self.board.bits(self.arena, exits)
        origin = self.board.goals if self._distances.backward else self.board.boxes
        minus(self._origin, origin, self._exit_squares, words)
        self.node = new_state(self.arena, self.state_words)
        self.reach = self.arena.words(words)
        self.movable = self.arena.words(words)
        self.squares = self.arena.ints(self.board.box_count)
        self._child = self.arena.words(words)
        self._pushes = self.board.push_list(self.arena)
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
            self.outcome = OUT_OF_MEMORY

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
            self.outcome = EXHAUSTED
            return
        self.queues.pop(self.choose_queue())
        total, origin = field(self.queues.key, 0, 31), ~self.queues.value
        if total >= self.ceiling:
            return
        self.excess = greater(self.excess, total)
        self.board.work += 30
        paid = self.load(origin)
        known = find_state(self.table, self.node, state_code(self.node, self.state_words))
        if known >= 0 and relaxed_node(self.table, known).paid <= paid:
            self.duplicates += 1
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
                self.outcome = SOLVED

    def load(self, origin: Word) -> int:
        """Make a queued move into `node` and `reach`, and return the reduced costs paid so far."""
        source, target, side = link_source(origin), link_target(origin), link_side(origin)
        player, paid = target, 0
        if link_parent(origin) == NO_PARENT:
            clear(self.node.boxes, self.state_words)
            copy(self.node.boxes, self._origin, self.words)
        else:
            parent = link_parent(origin)
            paid = (
                relaxed_node(self.table, parent).paid + self.free_reach.reduced_cost[source][side]
            )
            copy_state(self.node, stored_state(self.table, parent), self.state_words)
            drop(self.node.boxes, source)
            if not has(self._exit_squares, target):
                put(self.node.boxes, target)
            player = self.board.step[target][side]
        self.node.player = self.board.reach(self.reach, self.node.boxes, player)
        return paid

    def excess_ahead(self) -> int:
        if self._database is None:
            return 0
        return self._database.excess(self.node.boxes, self.node.player)

    def unfinished(self) -> int:
        return size_of(self.node.boxes, self.words)

    def loose(self, boxes: Bits) -> None:
        """Cut a set down to the boxes of `node` that may still move."""
        common(boxes, boxes, self.node.boxes, self.words)

    def remove_boxes(self) -> bool:
        """Remove from `node` the boxes that can leave for nothing. True if there were any."""
        removed = False
        while not self.board.budget.stopped() and self.remove_some():
            removed = True
        return removed

    def remove_some(self) -> bool:
        self.free_reach.place(self.node.boxes)
        self.board.grow(self.movable, self.reach)
        self.loose(self.movable)
        gone = 0
        for i in range(members(self.squares, self.movable, self.words)):
            self.free_reach.begin(self.squares[i], self.reach)
            if self.free_reach.find(self._exit_squares) >= 0:
                drop(self.node.boxes, self.squares[i])
                gone += 1
        if gone:
            self.node.player = self.board.reach(self.reach, self.node.boxes, self.node.player)
        return gone > 0

    def path(self) -> list[int]:
        """Once solved, the links from the root to the end."""
        links = [relaxed_node(self.table, self.last).link]
        while link_parent(links[-1]) != NO_PARENT:
            links.append(relaxed_node(self.table, link_parent(links[-1])).link)
        return links[::-1]

    def script(self) -> list[tuple[int, int]]:
        """A backward solution played forward. See `PackingSearch`."""
        events = []
        present = set(self.board.goal_squares)
        for origin in self.path():
            self.load(origin)
            source, target = link_source(origin), link_target(origin)
            if link_parent(origin) != NO_PARENT and has(self.node.boxes, target):
                events.append((target, link_side(origin)))
                present ^= {source, target}
            while True:
                gone = present.difference(self.board.listed(self.node.boxes))
                events += [(square, -1) for square in sorted(gone)]
                present -= gone
                if not self.remove_some():
                    break
        return events[::-1]

    def _store(self, origin: Word, paid: int) -> int:
        """The number of `node`, or -1 if it has been reached as cheaply before."""
        code = state_code(self.node, self.state_words)
        number = find_state(self.table, self.node, code)
        if number >= 0 and relaxed_node(self.table, number).paid <= paid:
            return -1
        if number < 0:
            number = add_state(self.table, self.node, code)
        if number < 0:
            self.outcome = OUT_OF_MEMORY
            return -1
        record = relaxed_node(self.table, number)
        record.link, record.paid = origin, paid
        return number

    def _expand(self, number: int, paid: int, total: int, moved: int) -> None:
        boxes, player, child = self.node.boxes, self.node.player, self._child
        if not count_node(self):
            return
        if self.nodes % _SAMPLING:
            if self.pruner.known_dead(boxes, player, False):
                return
        elif self.pruner.bad_position(boxes, self.reach, player, moved, False):
            return
        if not self.pruner.restrict(self.movable, boxes, self.reach, False):
            return
        self.loose(self.movable)
        backward = self._distances.backward
        count = self.board.single_moves(self._pushes, self.movable, boxes, self.reach, backward)
        self.generated += count
        for i in range(count):
            push = self._pushes + i
            cost = self.free_reach.reduced_cost[push.source][push.side]
            if cost >= HOPELESS or not self._distances.alive[push.target] >> push.side & 1:
                continue
            copy(child, boxes, self.words)
            move_box(child, push.source, push.target)
            if not self.pruner.bad_move(child, push.target, push.side, False):
                self.board.work += 4
                made = link(number, push.source, push.target, push.side)
                self._offer(greater(total, paid + cost), made)
