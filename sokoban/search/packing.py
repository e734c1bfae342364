"""Finds solutions of very few pushes, by following a script for the goal area.

A box that can get to its place in the script at zero reduced cost goes there in one move. It is
then *packed*, and only the script moves it. That can be the wrong place or moment, so this search
proves nothing, but it often meets the bound.
"""

from __future__ import annotations

from collections.abc import Sequence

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
    UNREACHABLE,
    link,
    link_parent,
    link_side,
    link_source,
    link_target,
)
from cython.cimports.sokoban.heuristics.dual_potentials import PUSH_COST
from cython.cimports.sokoban.heuristics.pattern_database import PatternDatabase
from cython.cimports.sokoban.heuristics.walled_matching import WalledMatching
from cython.cimports.sokoban.heuristics.zero_cost_reach import ZeroCostReach
from cython.cimports.sokoban.native.bits import (
    Word,
    clear,
    common,
    copy,
    field,
    flag,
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
from cython.cimports.sokoban.native.queues import Queues
from cython.cimports.sokoban.search.base import Search, count_node
from cython.cimports.sokoban.search.conflicts import ConflictSearch
from cython.cimports.sokoban.search.filling import Filling
from cython.cimports.sokoban.search.packing import (
    PackingNode,
    StageRecord,
    StageRecords,
    packing_node,
    progress_of,
)

from sokoban.search.base import Path
from sokoban.search.conflicts import Stage

# The kinds of move. A push is put off if its position has a delivery too.
_PUSH = cython.declare(cython.int, 0)
_DELIVERY = cython.declare(cython.int, 1)
_PUT_OFF = cython.declare(cython.int, 2)
_HIGHEST_EXCESS = 1 << 22  # that a queue's key has room for
# One node in so many goes to the slow detectors. A single push changes little.
_SAMPLING = cython.declare(cython.int, 8)
# The search for new conflicts gets so many nodes at one position, and this part of all the work.
# Those already known cost next to nothing.
_NODES_FOR_A_CONFLICT = cython.declare(cython.int, 1000)
_CONFLICT_PERCENT = cython.declare(cython.int, 60)


class PackingSearch(Search):
    """Best-first on excess. A record is a state with a `PackingProgress`, and a `PackingNode`.

    There is a queue for each number of steps left. From `ceiling` up nothing is tried, and the
    player must end able to walk to `way_out`, unless that is -1.
    """

    def __init__(
        self,
        pruner: Pruner,
        free_reach: ZeroCostReach,
        database: PatternDatabase,
        conflicts: ConflictSearch,
        matching: WalledMatching,
        filling: Filling,
        script: Sequence[Stage],
        seed: int,
    ) -> None:
        """`conflicts` needs a database of its own, as it learns what holds round packed boxes."""
        super().__init__(pruner)
        self._free_reach = free_reach
        self._database = database
        self._conflicts = conflicts
        self._matching = matching
        self._filling = filling
        self._seed = seed
        self._words = words = self.board.words
        self._state_words = 2 * words + 1
        self._table = state_table(self.arena, self._state_words, cython.sizeof(PackingNode))
        self._node = new_state(self.arena, self._state_words)
        self._reach = self.arena.words(words)
        self._movable = self.arena.words(words)
        self._exits = self.arena.words(words)
        self._child = self.arena.words(words)
        self._squares = self.arena.ints(self.board.box_count)
        self._pushes = self.board.push_list(self.arena)
        self._read(script)
        self._queues = Queues(self.board.budget)
        for _ in range(self.board.box_count + self._stage_count):
            if not self._queues.add_queue():
                raise MemoryError
        self.ceiling, self.way_out, self.patience = _HIGHEST_EXCESS, -1, 1
        self._began, self._conflict_work = self.board.work, 0
        self._turns = self._rotation = 0
        self._furthest, self._least_left = -1, UNREACHABLE
        self._offer(0, 0, link(NO_PARENT, 0, self.board.player, 0), _PUSH)

    def _read(self, script: Sequence[Stage]) -> None:
        self._stage_count = len(script)
        room = len(script) * cython.sizeof(StageRecord)
        self._stages = cython.cast(StageRecords, self.arena.allocate(room))
        final, rest = set(self.board.goal_squares), 0
        for number in range(self._stage_count - 1, -1, -1):
            stage = self._stages + number
            squares, stage.source, stage.side = script[number]
            if stage.source >= 0:
                rest += self._free_reach.reduced_cost[stage.source][stage.side]
                final.discard(stage.source)
            stage.squares = self.board.bits(self.arena, squares)
            stage.final, stage.rest = self.board.bits(self.arena, final), rest

    def solution(self) -> Path:
        """Until it is solved, the pushes to the position that has got furthest."""
        trips = []
        number = self._furthest
        while number >= 0 and link_parent(packing_node(self._table, number).link) != NO_PARENT:
            origin = packing_node(self._table, number).link
            if packing_node(self._table, number).is_delivery:
                trips.append(self._trip(origin))
            else:
                trips.append([(link_source(origin), link_target(origin))])
            number = link_parent(origin)
        return [push for trip in reversed(trips) for push in trip]

    def _trip(self, origin: int) -> Path:
        source, target, side = link_source(origin), link_target(origin), link_side(origin)
        if source == target:
            return []
        parent = stored_state(self._table, link_parent(origin))
        self.board.reach(self._reach, parent.boxes, parent.player)
        self._free_reach.place(parent.boxes)
        self._free_reach.begin(source, self._reach)
        while True:
            found = self._free_reach.find(self.board.floor)
            assert found >= 0, "the walk that found this delivery has not repeated"
            stop = self._free_reach.stops + found
            if stop.square == target and stop.side == side:
                break
        trip = []
        while stop.previous >= 0:
            trip.append((self._free_reach.stops[stop.previous].square, stop.square))
            stop = self._free_reach.stops + stop.previous
        return trip[::-1]

    def step(self) -> None:
        if not self._queues.waiting:
            self.outcome = EXHAUSTED
            return
        self._queues.pop(self._choose_queue())
        total, origin = field(self._queues.key, 41, 23), self._queues.value
        is_delivery = field(self._queues.key, 0, 1)
        if total >= self.ceiling:
            return
        self.board.work += 40
        paid = self._load(origin, is_delivery)
        code = state_code(self._node, self._state_words)
        number = find_state(self._table, self._node, code)
        if number >= 0 and packing_node(self._table, number).paid <= paid:
            self.duplicates += 1
            return
        ahead, left = self._excess_ahead(total - paid), self._left()
        if paid + ahead > total:
            self._offer(left, paid + ahead, origin, _DELIVERY if is_delivery else _PUSH)
            return
        number = add_state(self._table, self._node, code) if number < 0 else number
        if number < 0:
            self.outcome = OUT_OF_MEMORY
            return
        record = packing_node(self._table, number)
        record.link, record.paid, record.is_delivery = origin, paid, is_delivery
        if left < self._least_left:
            self._furthest, self._least_left = number, left
        is_out = flag(self.way_out < 0 or has(self._reach, self.way_out))
        if is_out and same(self._node.boxes, self.board.goals, self._words):
            self._furthest, self.outcome = number, SOLVED
        elif count_node(self):
            boxes, player = self._node.boxes, self._node.player
            if self.nodes % _SAMPLING:
                if self.pruner.known_dead(boxes, player, False):
                    return
            elif self.pruner.bad_position(boxes, self._reach, player, link_target(origin), False):
                return
            kind = _PUT_OFF if self._offer_deliveries(number, total) else _PUSH
            self._offer_pushes(number, paid, total, kind)

    def _choose_queue(self) -> int:
        """One turn in `patience` goes round all queues, so that no dead end stalls it.

        The others go to the least total and, among those, the fewest steps left.
        """
        self._turns += 1
        best = -1
        while self._turns % self.patience == 0 and best < 0:
            self._rotation = (self._rotation + 1) % self._queues.count
            best = -1 if self._queues.is_empty(self._rotation) else self._rotation
        for queue in range(self._queues.count if best < 0 else 0):
            if not self._queues.is_empty(queue) and (
                best < 0 or self._queues.least_key(queue) >> 41 < self._queues.least_key(best) >> 41
            ):
                best = queue
        return best

    def _left(self) -> int:
        progress = progress_of(self._node, self._words)
        unpacked = self.board.box_count - size_of(progress.packed, self._words)
        return unpacked + self._stage_count - 1 - field(progress.stage, 0, 31)

    def _offer(self, queue: int, total: int, origin: Word, kind: int) -> None:
        # Among equal totals: those not put off, the newest parent, and then the seed's choice.
        key = wide(total) << 41 | wide(flag(kind == _PUT_OFF)) << 40
        key |= wide(NO_PARENT - link_parent(origin)) << 10 | wide(flag(kind == _DELIVERY))
        key |= (mix(wide(self._seed) << 16 | link_target(origin)) & 31) << 5
        key |= (mix(wide(self._seed) << 16 | link_source(origin)) & 15) << 1
        if total < self.ceiling and not self._queues.push(queue, key, origin):
            self.outcome = OUT_OF_MEMORY

    def _load(self, origin: Word, is_delivery: bool) -> int:
        """Make a queued move into `_node` and `_reach`, and return the reduced costs so far."""
        source, target, side = link_source(origin), link_target(origin), link_side(origin)
        node, progress = self._node, progress_of(self._node, self._words)
        player, paid = target, 0
        if link_parent(origin) == NO_PARENT:
            clear(node.boxes, self._state_words)
            copy(node.boxes, self.board.boxes, self._words)
        else:
            copy_state(node, stored_state(self._table, link_parent(origin)), self._state_words)
            move_box(node.boxes, source, target)
            player = (
                self.board.step[target][side] if source != target else field(node.player, 0, 31)
            )
            paid = packing_node(self._table, link_parent(origin)).paid
            paid += 0 if is_delivery else self._free_reach.reduced_cost[source][side]
            if is_delivery:
                put(progress.packed, target)
            elif has(progress.packed, source):
                move_box(progress.packed, source, target)
                progress.stage += 1
        stage = self._stages + progress.stage
        is_last = flag(progress.stage + 1 == wide(self._stage_count))
        if stage.source < 0 and not is_last and same(progress.packed, stage.squares, self._words):
            progress.stage += 1
        node.player = self.board.reach(self._reach, node.boxes, player)
        return paid

    def _excess_ahead(self, expected: int) -> int:
        """The cheaper estimates come first, and it returns once one is higher than expected."""
        words, boxes, player = self._words, self._node.boxes, self._node.player
        progress, walls, loose = progress_of(self._node, words), self._child, self._exits
        stage = self._stages + progress.stage
        ahead = greater(stage.rest, self._database.excess(boxes, player))
        if ahead > expected:
            return ahead
        common(walls, progress.packed, stage.final, words)
        pushes = self._matching.bound(boxes, walls, player)
        if pushes == UNREACHABLE:
            return UNREACHABLE
        ahead = PUSH_COST * pushes - self._database.potentials.cost_apart(boxes, player)
        if ahead > expected:
            return ahead
        minus(loose, boxes, progress.packed, words)
        minus(loose, loose, self.board.goals, words)
        union(loose, loose, walls, words)
        before = self.board.work
        may_learn = flag(100 * self._conflict_work <= _CONFLICT_PERCENT * (before - self._began))
        nodes = _NODES_FOR_A_CONFLICT * may_learn
        ahead = self._conflicts.excess_over(loose, player, expected - stage.rest, nodes)
        self._conflict_work += (self.board.work - before) * may_learn
        return stage.rest + ahead

    def _offer_deliveries(self, number: int, total: int) -> bool:
        """Queue the moves that get on with the script. True if there are any."""
        words, boxes, child = self._words, self._node.boxes, self._child
        progress, queue = progress_of(self._node, words), self._left() - 1
        stage = self._stages + progress.stage
        if same(progress.packed, stage.squares, words):
            if stage.source < 0 or not has(self._reach, self.board.step[stage.source][stage.side]):
                return False
            target = self.board.step[stage.source][stage.side ^ 2]
            if not has(boxes, target):
                self._offer(queue, total, link(number, stage.source, target, stage.side), _PUSH)
            return not has(boxes, target)
        minus(self._exits, stage.squares, progress.packed, words)
        self.board.grow(self._movable, self._reach)
        union(self._movable, self._movable, self._exits, words)
        common(self._movable, self._movable, boxes, words)
        minus(self._movable, self._movable, progress.packed, words)
        self._free_reach.place(boxes)
        waiting = self._queues.waiting
        for i in range(members(self._squares, self._movable, words)):
            source = self._squares[i]
            self._free_reach.begin(source, self._reach)
            found = 0 if has(self._exits, source) else self._free_reach.find(self._exits)
            while found >= 0:
                stop = self._free_reach.stops + found
                copy(child, progress.packed, words)
                put(child, stop.square)
                if self._filling.allows(stage.squares, child):
                    self.generated += 1
                    self._offer(
                        queue, total, link(number, source, stop.square, stop.side), _DELIVERY
                    )
                found = self._free_reach.find(self._exits)
        return self._queues.waiting > waiting

    def _offer_pushes(self, number: int, paid: int, total: int, kind: int) -> None:
        words, boxes, child, queue = self._words, self._node.boxes, self._child, self._left()
        if not self.pruner.restrict(self._movable, boxes, self._reach, False):
            return
        minus(self._movable, self._movable, progress_of(self._node, words).packed, words)
        count = self.board.single_moves(self._pushes, self._movable, boxes, self._reach, False)
        self.generated += count
        for i in range(count):
            push = self._pushes + i
            cost = self._free_reach.reduced_cost[push.source][push.side]
            if cost >= HOPELESS or not self.pruner.distances.alive[push.target] >> push.side & 1:
                continue
            copy(child, boxes, words)
            move_box(child, push.source, push.target)
            if not self.pruner.bad_move(child, push.target, push.side, False):
                self.board.work += 6
                made = link(number, push.source, push.target, push.side)
                self._offer(queue, greater(total, paid + cost), made, kind)
