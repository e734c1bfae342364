"""The draining search played for real, to find solutions with very few pushes.

Where a box would vanish it is packed instead: put in its place and left to a rule from then on.
That can be the wrong place or moment, so this search proves nothing, but it often meets the bound.
"""

from __future__ import annotations

from collections.abc import Sequence

from cython.cimports.sokoban.deadlocks.pruner import Pruner
from cython.cimports.sokoban.engine.types import (
    NO_PARENT,
    UNREACHABLE,
    link_parent,
    link_side,
    link_source,
)
from cython.cimports.sokoban.heuristics.dual_potentials import PUSH_COST
from cython.cimports.sokoban.heuristics.pattern_database import PatternDatabase
from cython.cimports.sokoban.heuristics.walled_matching import WalledMatching
from cython.cimports.sokoban.heuristics.zero_cost_reach import ZeroCostReach
from cython.cimports.sokoban.native.bits import (
    Bits,
    clear,
    copy,
    drop,
    field,
    greater,
    has,
    members,
    minus,
    mix,
    put,
    same,
    size_of,
    wide,
)
from cython.cimports.sokoban.search.filling import Filling
from cython.cimports.sokoban.search.relaxed import RelaxedSearch

Script = Sequence[tuple[int, int]]
"""Squares, each with -1 to bring a box there, or with the side from which to push its box on."""


class PackingSearch(RelaxedSearch):
    """A position is its boxes, the player, the packed boxes, and the steps of packing taken."""

    def __init__(
        self,
        pruner: Pruner,
        free_reach: ZeroCostReach,
        database: PatternDatabase,
        matching: WalledMatching,
        rule: Filling | Script,
        seed: int,
        patience: int,
    ) -> None:
        """The `rule` says which goals may be filled next, or is a script for all of them.

        One turn in `patience` goes round the queues.
        """
        board = pruner.board
        super().__init__(pruner, free_reach, [board.player], (), database, board.words + 1)
        self._potentials = database.potentials
        self._matching = matching
        self._seed = seed
        self._patience = patience
        self._turns = self._rotation = 0
        self._exits = self.arena.words(self.words)
        self._after = self.arena.words(self.key_words)
        self._after_reach = self.arena.words(self.words)
        self._no_walls = self.arena.words(self.words)
        self._filling: Filling = None
        if isinstance(rule, Filling):
            self._filling = rule
        else:
            self._events = len(rule)
            self._parks = self._events > self.board.box_count
            self._script = self.arena.ints(2 * len(rule))
            for i, (square, side) in enumerate(rule):
                self._script[2 * i], self._script[2 * i + 1] = square, side

    def solution(self) -> list[int]:
        """Each move is 4 * the box's square + the player's side."""
        made = []
        for origin in self.path():
            if link_parent(origin) != NO_PARENT:
                made.append(4 * link_source(origin) + link_side(origin))
            self.load(origin)
            while self.remove_some():
                if self._stop < 0:
                    made.append(self._source)
                    continue
                trip = []
                stop = self.free_reach.stops + self._stop
                while stop.previous >= 0:
                    trip.append(4 * self.free_reach.stops[stop.previous].square + stop.side)
                    stop = self.free_reach.stops + stop.previous
                made += reversed(trip)
        return made

    def choose_queue(self) -> int:
        """Some turns go round all queues, so that neither a dead end nor a hard start stalls it."""
        self._turns += 1
        if self._turns % self._patience == 0:
            while True:
                self._rotation = (self._rotation + 1) % self.queues.count
                if not self.queues.is_empty(self._rotation):
                    return self._rotation
        return RelaxedSearch.choose_queue(self)

    def excess_ahead(self) -> int:
        return greater(RelaxedSearch.excess_ahead(self), self._matching_excess(self.node))

    def _matching_excess(self, position: Bits) -> int:
        player = position[self.words]
        walls = self._no_walls if self._parks else position + self.words + 1
        bound = self._matching.bound(position, walls, player)
        if bound == UNREACHABLE:
            return UNREACHABLE
        return PUSH_COST * bound - self._potentials.cost_apart(position, player)

    def unfinished(self) -> int:
        if same(self.node, self.pruner.distances.targets, self.words):
            return 0
        return greater(self.board.box_count - size_of(self.node + self.words + 1, self.words), 1)

    def loose(self, boxes: Bits) -> None:
        for i in range(self.words):
            boxes[i] &= self.node[i] & ~self.node[self.words + 1 + i]

    def remove_some(self) -> bool:
        """Take one step of the packing, if that is possible.

        A box's trip then ends at the escape's `_stop`. If that is -1, `_source` is a single push.
        """
        words, done = self.words, self.node[self.key_words - 1]
        minus(self._exits, self.pruner.distances.targets, self.node + words + 1, words)
        if self._filling is None:
            if done == wide(self._events):
                return False
            if self._script[2 * done + 1] >= 0:
                return self._repack(self._script[2 * done], self._script[2 * done + 1])
            clear(self._exits, words)
            put(self._exits, self._script[2 * done])
        return self._deliver()

    def _repack(self, source: int, side: int) -> bool:
        node, words = self.node, self.words
        target = self.board.step[4 * source + (side ^ 2)]
        if has(node, target) or not has(self.reach, self.board.step[4 * source + side]):
            return False
        drop(node, source)
        put(node, target)
        drop(node + words + 1, source)
        put(node + words + 1, target)
        node[words] = self.board.reach(self.reach, node, source)
        node[self.key_words - 1] += 1
        self._source, self._stop = 4 * source + side, -1
        return True

    def _deliver(self) -> bool:
        """Pack a loose box on one of `_exits`, if that costs nothing."""
        words, done = self.words, self.node[self.key_words - 1]
        self.free_reach.place(self.node)
        self.board.grow(self.movable, self.reach)
        for i in range(words):
            self.movable[i] |= self._exits[i]
        self.loose(self.movable)
        count = members(self.squares, self.movable, words)
        start = field(mix(self._seed * 1024 + done), 0, 30)
        excess = -1
        for i in range(count):
            self._source = self.squares[(start + i) % count]
            self.free_reach.begin(self._source, self.reach)
            self._stop = 0 if has(self._exits, self._source) else self.free_reach.find(self._exits)
            while self._stop >= 0:
                stop = self.free_reach.stops + self._stop
                player = self.node[words]
                if self._stop:
                    player = self.board.step[4 * stop.square + stop.side]
                if excess < 0:
                    excess = self._matching_excess(self.node)
                if self._try(stop.square, player, excess):
                    return True
                self._stop = self.free_reach.find(self._exits)
        return False

    def _try(self, target: int, player: int, excess: int) -> bool:
        words, after = self.words, self._after
        copy(after, self.node, self.key_words)
        put(after + words + 1, target)
        after[self.key_words - 1] += 1
        if self._filling is not None and not self._filling.allows(after + words + 1):
            return False
        drop(after, self._source)
        put(after, target)
        after[words] = self.board.reach(self._after_reach, after, player)
        if self._filling is not None and self._matching_excess(after) > excess:
            return False
        # The player must not end up on the wrong side of the box.
        minus(self.reach, self.reach, self._after_reach, words)
        drop(self.reach, target)
        if size_of(self.reach, words) > size_of(self._after_reach, words):
            self.board.reach(self.reach, self.node, self.node[words])
            return False
        copy(self.node, after, self.key_words)
        copy(self.reach, self._after_reach, words)
        return True
