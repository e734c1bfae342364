"""Vicinity search (Gouezel) as a beam: the shortest solution that stays near a given one.

Positions, with the player's exact square, are taken in layers of equal cost from the start. Those
on the line itself are all kept, which cuts out cycles and guarantees a result no worse. Of those
with one box out of place, with two, and so on, each layer keeps the few that look cheapest to
finish. A box out of place is how a route changes, or a trip is made earlier or later.
"""

from __future__ import annotations

from cython.cimports.sokoban.deadlocks.pruner import Pruner
from cython.cimports.sokoban.engine.types import (
    EXHAUSTED,
    FULL,
    NO_PARENT,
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
    drop,
    field,
    greater,
    has,
    minus,
    mix,
    put,
    same,
    wide,
)
from cython.cimports.sokoban.native.hash_table import HashTable
from cython.cimports.sokoban.native.queues import Queues
from cython.cimports.sokoban.search.base import Search
from cython.cimports.sokoban.search.cost_to_go import CostToGo
from cython.cimports.sokoban.search.solution_path import SolutionPath


class VicinitySearch(Search):
    """`narrowed` says that the width has dropped a position, and `confined` that the gap has."""

    def __init__(
        self,
        pruner: Pruner,
        line: SolutionPath,
        cost_to_go: CostToGo,
        by_moves: bool,
        width: int,
        widest_gap: int,
    ) -> None:
        super().__init__(pruner)
        budget = self.board.budget
        self._line = line
        self._cost_to_go = cost_to_go
        self._by_moves = by_moves
        self._width = width
        self._widest_gap = widest_gap
        self._words = self.board.words
        self._nontrivial = same(self.board.boxes, self.board.goals, self._words)
        self._walks = WalkDistances(self.board)
        # After the position: its link, whose target field is the walk; its costs; its boxes' code.
        self._table = HashTable(budget, self._words + 1, 3)
        self._node = self.arena.words(self._words + 1)
        self._free = self.arena.words(self._words)
        self._stands = self.arena.words(self._words)
        self._pushes = self.arena.ints(4 * self.board.box_count)
        self._rated = self.arena.ints(3 * 4 * self.board.box_count)
        self._cutoff = self.arena.ints(widest_gap + 1)
        for gap in range(widest_gap + 1):
            self._cutoff[gap] = UNREACHABLE
        self._ring = self.board.size if by_moves else 2
        self._layers = Queues(budget)
        for _ in range(self._ring * (widest_gap + 1)):
            if not self._layers.add_queue():
                raise MemoryError
        if not self._layers.push(0, 0, link(NO_PARENT, self.board.player, 0, 0)):
            raise MemoryError
        self._layer = self._gap = self._taken = 0
        self._last_layer = self._line.moves if by_moves else self._line.pushes
        self.narrowed = self.confined = False

    def solution(self) -> list[int]:
        made = []
        origin = self._table.record(self._goal)[self._words + 1]
        while link_parent(origin) != NO_PARENT:
            made.append(4 * link_source(origin) + link_side(origin))
            origin = self._table.record(link_parent(origin))[self._words + 1]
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
        if not self._layers.waiting:
            self.state = EXHAUSTED
        self.board.work += 1

    def _arrive(self, origin: Word) -> None:
        words, node = self._words, self._node
        source, side = link_source(origin), link_side(origin)
        self.board.work += 12
        if link_parent(origin) == NO_PARENT:
            copy(node, self.board.boxes, words)
            code = self.board.code(node)
            costs = wide(0)
        else:
            parent = self._table.record(link_parent(origin))
            target = self.board.step[4 * source + (side ^ 2)]
            copy(node, parent, words)
            drop(node, source)
            put(node, target)
            code = parent[words + 3] ^ self.board.keys[source] ^ self.board.keys[target]
            costs = parent[words + 2] + (wide(1) << 32) + link_target(origin) + 1
            if self.pruner.bad_move(node, target, side):
                return
        node[words] = source
        # Under a code of its own, a solved start does not hide the way back to it.
        entry = code ^ mix(~wide(source)) if costs or not self._nontrivial else code
        if self._table.find(node, entry) >= 0:
            return
        number = self._table.add(node, entry)
        if number < 0:
            self.state = FULL
            return
        record = self._table.record(number)
        record[words + 1], record[words + 2], record[words + 3] = origin, costs, code
        if costs and same(node, self.board.goals, words):
            self._goal = number
            self.state = SOLVED
            return
        self._taken += 1
        self.nodes += 1
        self._expand(number, field(costs, 32, 31), field(costs, 0, 31))

    def _expand(self, number: int, pushes: int, moves: int) -> None:
        words, node, step = self._words, self._node, self.board.step
        cost_to_go, alive = self._cost_to_go.moves, self.pruner.distances.alive
        minus(self._free, self.board.floor, node, words)
        count = self.board.single_moves(self._pushes, node, node, self._free, False)
        self._line.locate(node, self._gap)
        in_moves = PUSH_COST * (moves + 1) + self._cost_to_go.sum(cost_to_go, node)
        in_pushes = PUSH_COST * (pushes + 1) + self._cost_to_go.sum(self._cost_to_go.pushes, node)
        clear(self._stands, words)
        kept = longest = 0
        # Rate the pushes first, so that only the walks to the promising ones are measured.
        for i in range(count):
            push = self._pushes[i]
            source, target = push >> 2, step[push ^ 2]
            if not alive[target] >> (push & 3) & 1:
                continue
            gap = self._line.gap_after(source, target)
            if gap > self._widest_gap:
                self.confined = True
                continue
            time = self._line.time
            total_moves = in_moves + cost_to_go[target] - cost_to_go[source]
            total_moves += self._line.spare_moves[time] - self._cost_to_go.player[source]
            total_pushes = in_pushes + self._cost_to_go.pushes[target]
            total_pushes += self._line.spare_pushes[time] - self._cost_to_go.pushes[source]
            rank = total_moves if self._by_moves else total_pushes
            if rank > self._cutoff[gap]:
                continue
            longest = greater(longest, (self._cutoff[gap] - rank) // PUSH_COST)
            put(self._stands, step[push])
            self._pushes[kept] = push
            rated = self._rated + 3 * kept
            rated[0], rated[1] = gap, rank
            rated[2] = total_pushes if self._by_moves else total_moves
            kept += 1
        self.generated += count
        self.board.work += 10 + count + self.board.box_count // 4
        self._walks.measure(
            self._stands, node, node[words], longest if self._by_moves else UNREACHABLE
        )
        for i in range(kept):
            push = self._pushes[i]
            if not has(self._stands, step[push]):
                continue
            walk = self._walks.steps[step[push]]
            gap, rank, second = self._rated[3 * i], self._rated[3 * i + 1], self._rated[3 * i + 2]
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
                self._queue_of(layer, gap), key, link(number, push >> 2, walk, push & 3)
            ):
                self.state = FULL
