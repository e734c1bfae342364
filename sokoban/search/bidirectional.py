"""Best-first search from both ends in one table, for small, crowded boards.

There no measure of progress leads all the way, and what counts is how many roomy positions the two
ends can make. So each child is stored at once with a cheap cost, and the ends can meet on any of
them. Only dead positions are left out, so an end that runs out proves the level unsolvable.
"""

from __future__ import annotations

from collections.abc import Sequence

import cython
from cython.cimports.sokoban.deadlocks.groups import count_areas, sealed_floor
from cython.cimports.sokoban.deadlocks.learned_by_move import LearnedByMove
from cython.cimports.sokoban.deadlocks.pruner import Pruner
from cython.cimports.sokoban.engine.states import move_box
from cython.cimports.sokoban.engine.surroundings import Surroundings
from cython.cimports.sokoban.engine.types import (
    EXHAUSTED,
    NO_PARENT,
    OUT_OF_MEMORY,
    RUNNING,
    SOLVED,
    link,
    link_parent,
    link_side,
    link_source,
    link_target,
)
from cython.cimports.sokoban.native.bits import (
    Bits,
    Word,
    copy,
    count_common,
    digest,
    first,
    flag,
    has,
    lesser,
    lowered,
    mix,
    popcount,
    prefetch,
    same,
)
from cython.cimports.sokoban.native.buckets import Buckets
from cython.cimports.sokoban.native.hash_table import HashTable, key_of
from cython.cimports.sokoban.planning.novelty import staleness_of
from cython.cimports.sokoban.search.base import Search, count_node
from cython.cimports.sokoban.search.bidirectional import Children, end_node

from sokoban.search.base import Path

# Nodes expanded together, so that their children's table slots load at the same time.
_BATCH = cython.declare(cython.int, 32)
# The table of counts for novelty takes 1 MB, so that it stays in the processor's cache.
_COUNT_BITS = cython.declare(cython.int, 20)
# Of a sealed region and a step of staleness. A misplaced box, or two that touch, cost 1.
_SEALED_COST = cython.declare(cython.int, 4)
_STALENESS_COST = cython.declare(cython.int, 2)
# One node in so many gets the costly detectors. What they learn is applied to all.
_NODES_FOR_A_TEST = cython.declare(cython.int, 32)


class End:
    """What the search keeps for each direction."""

    def __init__(self, pruner: Pruner) -> None:
        self.pruner = pruner
        self.backward = self.pruner.distances.backward
        self.deadlocks = LearnedByMove(pruner)
        self.queue = Buckets(self.pruner.board.budget)


class BidirectionalSearch(Search):
    """A record is a set of boxes and an `EndNode`. The level must not start solved."""

    def __init__(
        self,
        pushing: Pruner,
        pulling: Pruner,
        final_players: Sequence[int],
        surroundings: Surroundings,
        seed: int,
    ) -> None:
        super().__init__(pushing)
        self._surroundings = surroundings
        self._seed = mix(seed)
        self._words = self.board.words
        words = self._words
        self._table = HashTable(self.board.budget, words, 3 + words)
        most_children = _BATCH * 4 * self.board.box_count
        self._children = self.arena.words(most_children * (2 + words))
        self._pushes = self.board.push_list(self.arena)
        self._left = self.arena.words(words)
        self._area = self.arena.words(words)
        self._before = self.arena.words(words)
        self._counts = self.arena.octets(1 << _COUNT_BITS)
        self._batch = self.arena.ints(_BATCH)
        self._costs = self.arena.ints(_BATCH)
        self._pushing, self._pulling = End(pushing), End(pulling)
        self._enter_root(self._pushing, self.board.boxes, self.board.player)
        for player in final_players:
            self._enter_root(self._pulling, self.board.goals, player)

    def solution(self) -> Path:
        met = end_node(self._table, self._met)
        theirs, ours = self._moves_back_from(met.made), self._moves_back_from(self._last_link)
        pushes, pulls = (ours, theirs) if met.backward else (theirs, ours)
        return pushes[::-1] + [(target, source) for source, target in pulls]

    def _moves_back_from(self, made: Word) -> Path:
        moves = []
        while link_parent(made) != NO_PARENT:
            moves.append((link_source(made), link_target(made)))
            made = end_node(self._table, link_parent(made)).made
        return moves

    def step(self) -> None:
        # The end with fewer nodes waiting is the narrower one, and gets further for its work.
        if self._pulling.queue.waiting < self._pushing.queue.waiting:
            self._expand_batch(self._pulling)
        else:
            self._expand_batch(self._pushing)

    def _expand_batch(self, end: End) -> None:
        count = lesser(_BATCH, end.queue.waiting)
        if not count:
            self.outcome = EXHAUSTED
            return
        end.deadlocks.catch_up()
        for i in range(count):
            self._batch[i] = end.queue.pop()
            self._costs[i] = end.queue.least
            prefetch(key_of(self._table, self._batch[i]))
            prefetch(end_node(self._table, self._batch[i]).reach + self._words - 1)
        self.board.work += 5 * count
        self._child_count = 0
        for i in range(count):
            if self.outcome == RUNNING:
                self._expand(end, self._batch[i], self._costs[i])
        for i in range(self._child_count):
            self._table.expect_record(self._child(i).code)
        for i in range(self._child_count):
            made = self._child(i).made
            self._enter(end, self._child(i), self.board.step[link_target(made)][link_side(made)])

    def _expand(self, end: End, number: int, cost: int) -> None:
        """List the children of a node, or put it back if its move has grown staler meanwhile."""
        node, boxes, words = end_node(self._table, number), key_of(self._table, number), self._words
        count = self._counts + node.counted_at
        staleness = staleness_of(count[0])
        if staleness > node.staleness:
            self._queue(end, number, cost + _STALENESS_COST * (staleness - node.staleness))
            node.staleness = staleness
            return
        if self._is_dead(end, number) or not count_node(self):
            return
        count[0] += flag(count[0] < 255)
        alive = end.pruner.distances.alive
        for i in range(
            self.board.single_moves(self._pushes, boxes, boxes, node.reach, end.backward)
        ):
            push, child = self._pushes + i, self._child(self._child_count)
            if alive[push.target] >> push.side & 1:
                copy(child.boxes, boxes, words)
                move_box(child.boxes, push.source, push.target)
                self.generated += 1
                self.board.work += 5
                if not end.deadlocks.completes(child.boxes, push.target, push.side):
                    child.made = link(number, push.source, push.target, push.side)
                    child.code = digest(child.boxes, words, 0)
                    self._table.expect(child.code)
                    self._child_count += 1

    def _is_dead(self, end: End, number: int) -> bool:
        node, boxes = end_node(self._table, number), key_of(self._table, number)
        player = first(node.reach, self._words)
        if end.pruner.plugin_rejects(boxes, player):
            return True
        if link_parent(node.made) == NO_PARENT:
            return False
        # A dead node is not counted, so the tests go on for as long as they find any.
        if self.nodes % _NODES_FOR_A_TEST == 0:
            return end.pruner.bad_position(boxes, node.reach, player, link_target(node.made), True)
        # Its move was tested against the deadlocks of that time only.
        return node.tested < end.deadlocks.count and end.pruner.known_dead(boxes, player, True)

    def _child(self, index: int) -> Children:
        return cython.cast(Children, self._children + index * (2 + self._words))

    def _enter_root(self, end: End, boxes: Bits, player: int) -> None:
        root = self._child(0)
        copy(root.boxes, boxes, self._words)
        root.made, root.code = link(NO_PARENT, 0, player, 0), digest(boxes, self._words, 0)
        self._enter(end, root, player)

    def _enter(self, end: End, child: Children, player: int) -> None:
        """Store and queue a child that is new, or end the search if the other end has it."""
        if self.outcome != RUNNING:
            return
        made = child.made
        number = twin = self._table.find(child.boxes, child.code)
        while number >= 0:
            node = end_node(self._table, number)
            if has(node.reach, player):
                if node.backward == end.backward:
                    self.duplicates += 1
                else:
                    self._last_link, self._met, self.outcome = made, number, SOLVED
                return
            number = -1 if node.sibling == twin else node.sibling
        is_root, moved = flag(link_parent(made) == NO_PARENT), link_target(made)
        if not is_root and end.pruner.bad_move(child.boxes, moved, link_side(made), True):
            return
        number = self._table.add(child.boxes, child.code)
        if number < 0:
            self.outcome = OUT_OF_MEMORY
            return
        node = end_node(self._table, number)
        node.made, node.backward, node.sibling = made, end.backward, number
        node.tested = end.deadlocks.count
        if twin >= 0:
            node.sibling = end_node(self._table, twin).sibling
            end_node(self._table, twin).sibling = number
        if is_root:
            self.board.reach(node.reach, child.boxes, player)
        else:
            # The list of pushes is free, since the whole batch has been expanded.
            push, parent = self._pushes, end_node(self._table, link_parent(made))
            push.source, push.target, push.side = link_source(made), moved, link_side(made)
            self.board.reach_after(node.reach, child.boxes, parent.reach, push)
        self._queue(end, number, self._cost(end, number))

    def _cost(self, end: End, number: int) -> int:
        """Of a new node. Notes its sealed regions and staleness."""
        node, boxes, words = end_node(self._table, number), key_of(self._table, number), self._words
        node.sealed = self._sealed_regions(number)
        moved, kind = link_target(node.made), self._seed + 2 * node.sealed + node.backward
        node.counted_at = self._surroundings.code(moved, boxes, moved, kind) >> (64 - _COUNT_BITS)
        node.staleness = staleness_of(self._counts[node.counted_at])
        misplaced = self.board.box_count - count_common(boxes, end.pruner.distances.targets, words)
        touching = 0
        for i in range(words):
            touching += popcount(boxes[i] & lowered(boxes, i, 1, words))
            touching += popcount(boxes[i] & lowered(boxes, i, self.board.stride, words))
        self.board.work += 20
        return _SEALED_COST * node.sealed + _STALENESS_COST * node.staleness + misplaced + touching

    def _sealed_regions(self, number: int) -> int:
        node = end_node(self._table, number)
        sealed_floor(self.board, self._left, key_of(self._table, number), node.reach)
        parent = link_parent(node.made)
        if parent != NO_PARENT:
            before = end_node(self._table, parent)
            sealed_floor(self.board, self._before, key_of(self._table, parent), before.reach)
            if same(self._left, self._before, self._words):
                return before.sealed
        return count_areas(self.board, self._area, self._left)

    def _queue(self, end: End, number: int, cost: int) -> None:
        if not end.queue.push(cost, number):
            self.outcome = OUT_OF_MEMORY
