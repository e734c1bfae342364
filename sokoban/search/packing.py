"""The relaxed search with boxes that stay on the board, to find solutions with very few pushes.

Where a box would vanish it is packed instead: put in its place and left to a rule from then on.
That can be the wrong place or moment, so this search proves nothing, but it often meets the bound.
"""

from __future__ import annotations

from collections.abc import Sequence

import cython
from cython.cimports.sokoban.deadlocks.pruner import Pruner
from cython.cimports.sokoban.engine.states import States, copy_state, move_box, new_state
from cython.cimports.sokoban.engine.types import (
    NO_PARENT,
    UNREACHABLE,
    link_parent,
    link_source,
    link_target,
)
from cython.cimports.sokoban.heuristics.dual_potentials import PUSH_COST
from cython.cimports.sokoban.heuristics.pattern_database import PatternDatabase
from cython.cimports.sokoban.heuristics.walled_matching import WalledMatching
from cython.cimports.sokoban.heuristics.zero_cost_reach import ZeroCostReach
from cython.cimports.sokoban.native.bits import (
    Bits,
    clear,
    common,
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
    union,
    wide,
)
from cython.cimports.sokoban.search.filling import Filling
from cython.cimports.sokoban.search.packing import Event, Events, progress_of
from cython.cimports.sokoban.search.relaxed import RelaxedSearch

from sokoban.search.base import Path

Script = Sequence[tuple[int, int]]
"""Squares, each with -1 to bring a box there, or with the side from which to push its box on."""


class PackingSearch(RelaxedSearch):
    """Its states have a `PackingProgress` attached."""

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
        self._after = new_state(self.arena, self.state_words)
        self._after_reach = self.arena.words(self.words)
        self._no_walls = self.arena.words(self.words)
        self._filling: Filling = None
        if isinstance(rule, Filling):
            self._filling = rule
        else:
            self._events = len(rule)
            self._parks = self._events > self.board.box_count
            self._script = cython.cast(
                Events, self.arena.allocate(len(rule) * cython.sizeof(Event))
            )
            for i, (square, side) in enumerate(rule):
                self._script[i].square, self._script[i].side = square, side

    def solution(self) -> Path:
        made = []
        for origin in self.path():
            if link_parent(origin) != NO_PARENT:
                made.append((link_source(origin), link_target(origin)))
            self.load(origin)
            while self.remove_some():
                if self._stop < 0:
                    made.append((self._source, self._target))
                    continue
                trip = []
                stop = self.free_reach.stops + self._stop
                while stop.previous >= 0:
                    trip.append((self.free_reach.stops[stop.previous].square, stop.square))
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

    def _matching_excess(self, state: States) -> int:
        walls = self._no_walls if self._parks else progress_of(state, self.words).packed
        bound = self._matching.bound(state.boxes, walls, state.player)
        if bound == UNREACHABLE:
            return UNREACHABLE
        return PUSH_COST * bound - self._potentials.cost_apart(state.boxes, state.player)

    def unfinished(self) -> int:
        if same(self.node.boxes, self.pruner.distances.targets, self.words):
            return 0
        packed = size_of(progress_of(self.node, self.words).packed, self.words)
        return greater(self.board.box_count - packed, 1)

    def loose(self, boxes: Bits) -> None:
        common(boxes, boxes, self.node.boxes, self.words)
        minus(boxes, boxes, progress_of(self.node, self.words).packed, self.words)

    def remove_some(self) -> bool:
        """Take one step of the packing, if that is possible.

        The box's trip ends at the stop `_stop`, or if that is -1, goes from `_source` to `_target`.
        """
        progress = progress_of(self.node, self.words)
        minus(self._exits, self.pruner.distances.targets, progress.packed, self.words)
        if self._filling is None:
            if progress.steps == wide(self._events):
                return False
            event = self._script + progress.steps
            if event.side >= 0:
                return self._repack(event.square, event.side)
            clear(self._exits, self.words)
            put(self._exits, event.square)
        return self._deliver()

    def _repack(self, source: int, side: int) -> bool:
        """Push a packed box one square on."""
        boxes, progress = self.node.boxes, progress_of(self.node, self.words)
        target = self.board.step[source][side ^ 2]
        if has(boxes, target) or not has(self.reach, self.board.step[source][side]):
            return False
        move_box(boxes, source, target)
        move_box(progress.packed, source, target)
        self.node.player = self.board.reach(self.reach, boxes, source)
        progress.steps += 1
        self._source, self._target, self._stop = source, target, -1
        return True

    def _deliver(self) -> bool:
        """Pack a loose box on one of `_exits`, if that costs nothing."""
        words = self.words
        self.free_reach.place(self.node.boxes)
        self.board.grow(self.movable, self.reach)
        union(self.movable, self.movable, self._exits, words)
        self.loose(self.movable)
        count = members(self.squares, self.movable, words)
        start = field(mix(self._seed * 1024 + progress_of(self.node, words).steps), 0, 30)
        excess = -1
        for i in range(count):
            self._source = self.squares[(start + i) % count]
            self.free_reach.begin(self._source, self.reach)
            self._stop = 0 if has(self._exits, self._source) else self.free_reach.find(self._exits)
            while self._stop >= 0:
                stop = self.free_reach.stops + self._stop
                player = self.node.player
                if self._stop:
                    player = self.board.step[stop.square][stop.side]
                if excess < 0:
                    excess = self._matching_excess(self.node)
                if self._try(stop.square, player, excess):
                    return True
                self._stop = self.free_reach.find(self._exits)
        return False

    def _try(self, target: int, player: int, excess: int) -> bool:
        words, after = self.words, self._after
        copy_state(after, self.node, self.state_words)
        progress = progress_of(after, words)
        put(progress.packed, target)
        progress.steps += 1
        if self._filling is not None and not self._filling.allows(progress.packed):
            return False
        move_box(after.boxes, self._source, target)
        after.player = self.board.reach(self._after_reach, after.boxes, player)
        if self._filling is not None and self._matching_excess(after) > excess:
            return False
        # The player must not end up on the wrong side of the box.
        minus(self.reach, self.reach, self._after_reach, words)
        drop(self.reach, target)
        if size_of(self.reach, words) > size_of(self._after_reach, words):
            self.board.reach(self.reach, self.node.boxes, self.node.player)
            return False
        copy_state(self.node, after, self.state_words)
        copy(self.reach, self._after_reach, words)
        return True
