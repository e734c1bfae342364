"""Vicinity search (Gouezel) as a beam: the shortest solution that stays near a given one.

Positions, with the player's exact square, are taken in layers of equal cost from the start. Those
on the solution itself are all kept, which cuts out cycles and guarantees a result no worse. Of
those with one box out of place, with two, and so on, each layer keeps the few that look cheapest to
finish. A box out of place is how a route changes, or a trip is made earlier or later.
"""

from __future__ import annotations

import cython
from cython.cimports.sokoban.deadlocks.pruner import Pruner
from cython.cimports.sokoban.engine.states import (
    add_state,
    copy_state,
    find_state,
    move_box,
    new_state,
    state_table,
    stored_state,
)
from cython.cimports.sokoban.engine.types import (
    EXHAUSTED,
    NO_PARENT,
    OUT_OF_MEMORY,
    SOLVED,
    UNREACHABLE,
    link,
    link_parent,
    link_side,
    link_source,
    link_target,
)
from cython.cimports.sokoban.engine.walk_distances import WalkDistances
from cython.cimports.sokoban.heuristics.dual_potentials import PUSH_COST
from cython.cimports.sokoban.native.bits import (
    Word,
    clear,
    copy,
    field,
    flag,
    greater,
    has,
    minus,
    mix,
    put,
    same,
    sum_over,
    wide,
)
from cython.cimports.sokoban.native.queues import Queues
from cython.cimports.sokoban.search.base import Search, count_node
from cython.cimports.sokoban.search.cost_to_go import CostToGo
from cython.cimports.sokoban.search.solution_path import SolutionPath, cost_of_push
from cython.cimports.sokoban.search.vicinity import Rating, Ratings, VicinityNode, vicinity_node

from sokoban.search.base import Path


class VicinitySearch(Search):
    """A record is a state and a `VicinityNode`. There is a queue for each layer and gap.

    `narrowed` says that the width has dropped a position, and `confined` that the gap has.
    """

    def __init__(
        self,
        pruner: Pruner,
        path: SolutionPath,
        cost_to_go: CostToGo,
        width: int,
        widest_gap: int,
        nontrivial: bool,
    ) -> None:
        """The path's `metric` says what counts first."""
        super().__init__(pruner)
        budget = self.board.budget
        self._path = path
        self._cost_to_go = cost_to_go
        self._by_moves = by_moves = path.metric != "pushes"
        self._sided = path.metric not in ("pushes", "moves")
        self._width = width
        self._widest_gap = widest_gap
        self._words = self.board.words
        self._nontrivial = nontrivial
        self._walks = WalkDistances(self.board)
        self._table = state_table(self.arena, self._words, cython.sizeof(VicinityNode))
        self._node = new_state(self.arena, self._words)
        self._free = self.arena.words(self._words)
        self._stands = self.arena.words(self._words)
        self._pushes = self.board.push_list(self.arena)
        room = 4 * self.board.box_count * cython.sizeof(Rating)
        self._ratings = cython.cast(Ratings, self.arena.allocate(room))
        self._cutoff = self.arena.ints(widest_gap + 1)
        for gap in range(widest_gap + 1):
            self._cutoff[gap] = UNREACHABLE
        self._ring = cost_of_push(self._path.weights, self.board.size, True) if by_moves else 2
        self._layers = Queues(budget)
        for _ in range(self._ring * (widest_gap + 1)):
            if not self._layers.add_queue():
                raise MemoryError
        if not self._layers.push(0, 0, link(NO_PARENT, self.board.player, 0, 0)):
            raise MemoryError
        self._layer = self._gap = self._taken = 0
        self._last_layer = self._path.weighted_moves if by_moves else self._path.pushes
        self._goal, self._shortest = -1, ~wide(0)
        self.narrowed = self.confined = False

    def solution(self) -> Path:
        made = []
        origin = vicinity_node(self._table, self._goal).link
        while link_parent(origin) != NO_PARENT:
            source = link_source(origin)
            made.append((source, self.board.step[source][link_side(origin) ^ 2]))
            origin = vicinity_node(self._table, link_parent(origin)).link
        return made[::-1]

    def _queue_of(self, layer: int, gap: int) -> int:
        return layer % self._ring * (self._widest_gap + 1) + gap

    def step(self) -> None:
        queue = self._queue_of(self._layer, self._gap)
        if self._layers.is_empty(queue) or (self._gap and self._taken == self._width):
            self._close_queue(queue)
            return
        self._layers.pop(queue)
        self._rank = field(self._layers.key, 32, 31)
        self._arrive(self._layers.value)

    def _close_queue(self, queue: int) -> None:
        """Go on to the next gap or layer. The cutoff follows the worst rank that got in."""
        cutoff = self._cutoff + self._gap
        if not self._layers.is_empty(queue):
            self.narrowed = True
            cutoff[0] = self._rank + 2 * PUSH_COST
        elif cutoff[0] < UNREACHABLE:
            cutoff[0] += PUSH_COST // 2
        self._layers.reset(queue)
        self._taken = 0
        self._gap += 1
        if self._gap > self._widest_gap:
            self._gap = 0
            self._layer += 1
        if not self._layers.waiting or self._layer > self._last_layer:
            self.outcome = SOLVED if self._goal >= 0 else EXHAUSTED
        self.board.work += 1

    def _arrive(self, origin: Word) -> None:
        words, node = self._words, self._node
        source, side = link_source(origin), link_side(origin)
        self.board.work += 12
        if link_parent(origin) == NO_PARENT:
            copy(node.boxes, self.board.boxes, words)
            code = self.board.code(node.boxes)
            pushes = moves = 0
            target = -1
        else:
            parent = vicinity_node(self._table, link_parent(origin))
            target = self.board.step[source][side ^ 2]
            copy_state(node, stored_state(self._table, link_parent(origin)), words)
            move_box(node.boxes, source, target)
            code = parent.code ^ self.board.keys[source] ^ self.board.keys[target]
            pushes, moves = parent.pushes + 1, parent.moves + link_target(origin) + 1
            if self.pruner.bad_move(node.boxes, target, side, True):
                return
        # A secondary count depends on which box was pushed last.
        node.player = source + (side << 16 if self._sided else 0)
        # Under a code of its own, a solved start does not hide the way back to it.
        entry = code ^ mix(~node.player) if pushes or not self._nontrivial else code
        if find_state(self._table, node, entry) >= 0:
            self.duplicates += 1
            return
        number = add_state(self._table, node, entry)
        if number < 0:
            self.outcome = OUT_OF_MEMORY
            return
        record = vicinity_node(self._table, number)
        record.link, record.code, record.pushes, record.moves = origin, code, pushes, moves
        may_end = flag(pushes > 0 or not self._nontrivial)
        if may_end and same(node.boxes, self.board.goals, words) and self._finish(number):
            return
        if count_node(self):
            self._taken += 1
            self._expand(number, pushes, moves, source, target)

    def _finish(self, number: int) -> bool:
        """Note a solution. False if the player is shut off from the way out."""
        record = vicinity_node(self._table, number)
        pushes, moves, player = record.pushes, record.moves, link_source(record.link)
        walk = self._walks.between(self._node.boxes, player, self._path.way_out)
        if walk < 0:
            return False
        first, second = (moves + walk, pushes) if self._by_moves else (pushes, moves + walk)
        if wide(first) << 32 | wide(second) < self._shortest:
            self._goal, self._shortest = number, wide(first) << 32 | wide(second)
            self._last_layer = first
        if self._path.way_out < 0:
            self.outcome = SOLVED
        return True

    def _expand(self, number: int, pushes: int, moves: int, player: int, last_box: int) -> None:
        words, boxes, step = self._words, self._node.boxes, self.board.step
        cost_to_go, alive = self._cost_to_go.moves, self.pruner.distances.alive
        minus(self._free, self.board.floor, boxes, words)
        count = self.board.single_moves(self._pushes, boxes, boxes, self._free, False)
        self._path.locate(boxes, self._gap)
        in_moves = PUSH_COST * (moves + 1) + sum_over(boxes, cost_to_go, words)
        in_pushes = PUSH_COST * (pushes + 1) + sum_over(boxes, self._cost_to_go.pushes, words)
        clear(self._stands, words)
        kept = longest = 0
        # Rate the pushes first, so that only the walks to the promising ones are measured.
        for i in range(count):
            push = self._pushes + i
            source, target = push.source, push.target
            if not alive[target] >> push.side & 1:
                continue
            gap = self._path.gap_after(source, target)
            if gap > self._widest_gap:
                self.confined = True
                continue
            time = self._path.time
            total_moves = in_moves + cost_to_go[target] - cost_to_go[source]
            total_moves += self._path.spare_moves[time] - self._cost_to_go.player[source]
            total_pushes = in_pushes + self._cost_to_go.pushes[target]
            total_pushes += self._path.spare_pushes[time] - self._cost_to_go.pushes[source]
            rank = total_moves if self._by_moves else total_pushes
            if rank > self._cutoff[gap]:
                continue
            longest = greater(longest, (self._cutoff[gap] - rank) // PUSH_COST)
            put(self._stands, step[push.source][push.side])
            self._pushes[kept] = push[0]
            rating = self._ratings + kept
            rating.gap, rating.rank = gap, rank
            rating.second = total_pushes if self._by_moves else total_moves
            kept += 1
        self.generated += count
        self.board.work += 10 + count + self.board.box_count // 4
        self._walks.measure(self._stands, boxes, player, longest if self._by_moves else UNREACHABLE)
        for i in range(kept):
            push = self._pushes + i
            if not has(self._stands, step[push.source][push.side]):
                continue
            steps = self._walks.steps[step[push.source][push.side]]
            walk = cython.declare(
                cython.int, cost_of_push(self._path.weights, steps, push.source != last_box)
            )
            gap, rank, second = self._ratings[i].gap, self._ratings[i].rank, self._ratings[i].second
            if self._by_moves:
                layer = moves + walk + 1
                rank += PUSH_COST * walk
            else:
                layer = pushes + 1
                second += PUSH_COST * walk
            if layer > self._last_layer or rank > self._cutoff[gap]:
                continue
            key = wide(greater(rank, 0)) << 32 | wide(greater(second, 0))
            if gap == 0:
                key = pushes if self._by_moves else moves + walk
            self.board.work += 3
            if not self._layers.push(
                self._queue_of(layer, gap), key, link(number, push.source, walk, push.side)
            ):
                self.outcome = OUT_OF_MEMORY
