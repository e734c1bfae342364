"""Best-first search over single pushes or pulls, by a weighted sum of features and staleness.

It expands four to seven times as many positions as feature-space search, which pays where boxes
have little room to move. A child is rated without being made, and a node queues only its cheapest
children. One more entry stands for the rest. Costs drift, so this can lose a child: running out of
positions proves nothing.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import cython
from cython.cimports.sokoban.deadlocks.groups import count_areas, sealed_floor
from cython.cimports.sokoban.deadlocks.pruner import Pruner
from cython.cimports.sokoban.engine.states import copy_state, find_state, stored_state
from cython.cimports.sokoban.engine.types import (
    EXHAUSTED,
    NO_PARENT,
    OUT_OF_MEMORY,
    SOLVED,
    UNREACHABLE,
    Pushes,
    link,
    link_parent,
    link_side,
    link_source,
    link_target,
)
from cython.cimports.sokoban.heuristics.assignment import Assignment
from cython.cimports.sokoban.native.bits import (
    Word,
    copy,
    field,
    flag,
    greater,
    has,
    lesser,
    mix,
    sum_over,
    wide,
)
from cython.cimports.sokoban.planning.novelty import Novelty
from cython.cimports.sokoban.search.base import count_node
from cython.cimports.sokoban.search.meeting import may_have
from cython.cimports.sokoban.search.quick import REMAINING_MOVES, QuickSearch
from cython.cimports.sokoban.search.single_push import PushNode, push_node

# One position in so many goes to the slow detectors. One push changes little, so the sample finds
# the same deadlocks a few nodes later.
_SAMPLING = cython.declare(cython.int, 16)
# Children within so many steps of staleness of the cheapest are queued with it. More would fill the
# queue; fewer would repeat more expansions.
_SLACK = cython.declare(cython.int, 2)
# Of thousands of equally good runs, so many are kept.
_MOST_RUNS = cython.declare(cython.int, 8)
# A key is a cost, the staleness that is part of it, and a random number that breaks ties.
_COST_SHIFT = cython.declare(cython.int, 32)
_STALENESS_SHIFT = cython.declare(cython.int, 28)


class SinglePushSearch(QuickSearch):
    """A record is a state and a `PushNode`."""

    def __init__(
        self,
        pruner: Pruner,
        players: Sequence[int],
        way_out: int,
        square_costs: Mapping[int, int],
        region_cost: int,
        staleness_cost: int,
        novelty: Novelty,
        assignment: Assignment | None,
        runs: bool,
        seed: int,
    ) -> None:
        """A position costs the squares of its boxes, its regions and any matching distance.

        With `runs`, a box goes straight on for as long as that lowers the cost. Novelty is counted
        apart for each cost, or with an odd `seed` for each region of the player.
        """
        super().__init__(pruner, players, way_out, 1, cython.sizeof(PushNode))
        self._square_costs = self.arena.ints(self.board.size)
        for square, cost in square_costs.items():
            self._square_costs[square] = cost
        self._region_cost, self._staleness_cost = region_cost, staleness_cost
        self._novelty = novelty
        self._assignment: Assignment = assignment
        self._runs, self._by_player = runs, seed % 2
        self._random = seed
        self._pushes = self.board.push_list(self.arena)
        self._costs = self.arena.ints(4 * self.board.box_count)
        self._staleness = self.arena.ints(4 * self.board.box_count)
        self._sealed = self.arena.words(self.words)
        self._left = self.arena.words(self.words)
        self._area = self.arena.words(self.words)
        self._movable = self.arena.words(self.words)

    def step(self) -> None:
        if not self.queues.waiting:
            self.outcome = EXHAUSTED
            return
        self.queues.pop(0)
        self.board.work += 14
        made, parent = self.queues.value, link_parent(self.queues.value)
        cost = field(self.queues.key, _COST_SHIFT, 31)
        if parent == NO_PARENT:
            self._arrive(made, UNREACHABLE)
            return
        state = stored_state(self.table, parent)
        if link_source(made) == REMAINING_MOVES:
            self.number = parent
            copy_state(self.node, state, self.words)
            if not self.pruner.known_dead(state.boxes, state.player, True):
                self.board.reach(self.reach, state.boxes, state.player)
                self._evaluate()
                self._expand(cost if link_side(made) else 0)
            return
        before = field(self.queues.key, _STALENESS_SHIFT, 4)
        kind = push_node(self.table, parent).kind
        staleness = self._novelty.staleness(kind, state.boxes, link_source(made), link_target(made))
        if staleness > before:
            self._queue(cost + self._staleness_cost * (staleness - before), staleness, made)
        else:
            self._arrive(made, cost - self._staleness_cost * before)

    def _arrive(self, made: Word, expected: int) -> None:
        """Make a queued move, and expand its position if that is new and may be alive."""
        boxes, parent = self.node.boxes, link_parent(made)
        source, moved = link_source(made), link_target(made)
        player = self.follow(made)
        if parent == NO_PARENT:
            code = self.board.code(boxes)
        elif self.pruner.bad_move(boxes, moved, link_side(made), True):
            return
        else:
            code = push_node(self.table, parent).code
            code ^= self.board.keys[source] ^ self.board.keys[moved]
        self.node.player = player = self.board.reach(self.reach, boxes, player)
        self.board.work += 8
        if find_state(self.table, self.node, mix(code ^ player)) >= 0:
            self.duplicates += 1
            return
        if self.pruner.known_dead(boxes, player, True) or not self.store(mix(code ^ player), made):
            return
        push_node(self.table, self.number).code = code
        self.board.work += 30
        if parent != NO_PARENT:
            if code == self.goal_code and self.is_end(boxes, self.reach):
                self.last_link, self.outcome = made, SOLVED
                return
            if may_have(self.meeting, code, not self.backward):
                self.meet(code, player, made)
            self.record(code)
        if self.pruner.plugin_rejects(boxes, player) or (
            self.number % _SAMPLING == 0
            and self.pruner.bad_position(boxes, self.reach, player, moved, True)
        ):
            return
        if parent != NO_PARENT:
            kind = push_node(self.table, parent).kind
            self._novelty.note(kind, stored_state(self.table, parent).boxes, source, moved)
        self._evaluate()
        if self._cost >= UNREACHABLE or not count_node(self):
            return
        push_node(self.table, self.number).kind = mix(player if self._by_player else self._cost)
        self.offer_best(self._cost)
        if self._cost > expected:
            # The move has sealed an area or taken another box's target, which was not foreseen.
            self._queue(self._cost, 0, link(self.number, REMAINING_MOVES, 0, 0))
        else:
            self._expand(0)

    def _evaluate(self) -> None:
        """Set `_cost`, and `_sealed` if regions count."""
        words, boxes = self.words, self.node.boxes
        self._cost = sum_over(boxes, self._square_costs, words)
        self.board.work += self.board.box_count // 8
        if self._region_cost:
            sealed_floor(self.board, self._sealed, boxes, self.reach)
            copy(self._left, self._sealed, words)
            self._cost += self._region_cost * count_areas(self.board, self._area, self._left)
        if self._assignment is not None:
            self._cost += self._assignment.update(boxes, self.node.player)

    def _expand(self, least: int) -> None:
        """Queue the cheapest children of `node` that cost at least this much."""
        boxes, costs = self.node.boxes, self._costs
        copy(self._movable, boxes, self.words)
        # Runs are for huge boards, where a look at each corral would take most of the time.
        if not self._runs and not self.pruner.restrict(self._movable, boxes, self.reach, True):
            return
        count = self.board.single_moves(
            self._pushes, self._movable, boxes, self.reach, self.backward
        )
        self.generated += count
        self.board.work += 2 * count
        cheapest, kind = UNREACHABLE + 0, push_node(self.table, self.number).kind
        for i in range(count):
            push = self._pushes + i
            costs[i] = self._run_on(push) if self._runs else self._cost_after(push)
            if costs[i] < UNREACHABLE:
                self._staleness[i] = self._novelty.staleness(kind, boxes, push.source, push.target)
                costs[i] += self._staleness_cost * self._staleness[i]
            costs[i] = costs[i] if costs[i] >= least else UNREACHABLE
            cheapest = lesser(cheapest, costs[i])
        rest = UNREACHABLE + 0
        slack = 0 if self._runs else _SLACK * self._staleness_cost
        room = _MOST_RUNS if self._runs else count
        for i in range(count * flag(cheapest < UNREACHABLE)):
            push = self._pushes + i
            if costs[i] <= cheapest + slack and room:
                room -= 1
                made = link(self.number, push.source, push.target, push.side)
                self._queue(costs[i], self._staleness[i], made)
            elif costs[i] > cheapest + slack:
                rest = lesser(rest, costs[i])
        if rest < UNREACHABLE:
            self._queue(rest, 0, link(self.number, REMAINING_MOVES, 0, 1))

    def _run_on(self, push: Pushes) -> int:
        """Lengthen a push while each step lowers the cost, and return that cost."""
        step, boxes, side = self.board.step, self.node.boxes, push.side
        before, cost = self._cost, self._cost_after(push)
        while cost < before:
            square = push.target
            onward = self.pruner.distances.destination(square, side)
            ahead = step[onward][side] if self.backward else onward
            if not has(self.board.floor, ahead) or has(boxes, ahead):
                break
            push.target = onward
            before, cost = cost, self._cost_after(push)
            if cost >= before:
                push.target = square
                return before
        return cost

    def _cost_after(self, push: Pushes) -> int:
        """An estimate, or UNREACHABLE on a dead square."""
        if not self.pruner.distances.alive[push.target] >> push.side & 1:
            return UNREACHABLE
        cost = self._cost + self._square_costs[push.target] - self._square_costs[push.source]
        if self._assignment is not None:
            distance = self._assignment.after(push.source, push.target, push.side, False)
            if distance >= UNREACHABLE:
                return UNREACHABLE
            cost += distance - self._assignment.total
        opens = 0
        for side in range(4 * flag(self._region_cost)):
            opens |= has(self._sealed, self.board.step[push.source][side])
        return greater(cost - opens * self._region_cost, 0)

    def _queue(self, cost: int, staleness: int, made: Word) -> None:
        self._random = mix(self._random)
        key = wide(cost) << _COST_SHIFT | wide(staleness) << _STALENESS_SHIFT
        self.board.work += 3
        if not self.queues.push(0, key | self._random >> (64 - _STALENESS_SHIFT), made):
            self.outcome = OUT_OF_MEMORY
