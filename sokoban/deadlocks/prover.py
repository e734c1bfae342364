"""A bounded search that proves a few boxes lost, whatever the others do.

The other boxes are taken off the board, and so is any box that can leave a given zone; both only
make the game easier. The easier game is won when the boxes left all stand on targets and no
*pending* target is empty. A target is pending until the player has been able to walk on it,
because until then no absent box can have been brought there. If it cannot be won, neither can
the real one.
"""

from __future__ import annotations

from cython.cimports.sokoban.deadlocks.freeze import Freeze
from cython.cimports.sokoban.deadlocks.learned import LearnedDeadlocks
from cython.cimports.sokoban.deadlocks.pi_corral import PiCorral
from cython.cimports.sokoban.deadlocks.prover import pending_of
from cython.cimports.sokoban.engine.distances import DistanceTable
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
from cython.cimports.sokoban.native.bits import (
    Bits,
    copy,
    drop,
    has,
    minus,
    same,
    size_of,
    wide,
    within,
)
from cython.cimports.sokoban.native.memory import Arena
from cython.cimports.sokoban.native.queues import Queues


class Prover:
    """A best-first search whose states have the pending targets attached."""

    def __init__(self, distances: DistanceTable, learned: LearnedDeadlocks) -> None:
        self._distances = distances
        self._board = distances.board
        self._learned = learned
        self._freeze = Freeze(distances)
        self._corrals = PiCorral(distances)
        words = self._board.words
        self._arena = Arena(self._board.budget)
        self._seen = state_table(self._arena, 2 * words, 0)
        self._queue = Queues(self._board.budget)
        self._node = new_state(self._arena, 2 * words)
        self._child = new_state(self._arena, 2 * words)
        self._reach = self._arena.words(words)
        self._child_reach = self._arena.words(words)
        self._movable = self._arena.words(words)
        self._pushes = self._board.push_list(self._arena)
        self.used = 0

    def proves(self, boxes: Bits, player: int, pending: Bits, zone: Bits, most: int) -> bool:
        """True only if the search ends without a win within `most` expansions."""
        words = self._board.words
        self._seen.reset()
        self._queue.reset(0)
        copy(self._child.boxes, boxes, words)
        copy(pending_of(self._node, words), pending, words)
        self.used = 0
        if not self._offer(self._board.reach(self._child_reach, boxes, player)):
            return False
        while not self._queue.is_empty(0):
            if self.used == most or self._board.budget.stopped():
                return False
            self.used += 1
            self._queue.pop(0)
            copy_state(self._node, stored_state(self._seen, self._queue.value), 2 * words)
            if not self._expand(zone):
                return False
        return True

    def _expand(self, zone: Bits) -> bool:
        """Queue the children of `_node`. False ends the attempt."""
        words, backward = self._board.words, self._distances.backward
        boxes, player, child = self._node.boxes, self._node.player, self._child.boxes
        pending = pending_of(self._node, words)
        self._board.work += 10
        if self._learned.match(boxes, player, pending):
            return True
        self._board.reach(self._reach, boxes, player)
        if backward:
            copy(self._movable, boxes, words)
        else:
            self._corrals.restrict(self._movable, boxes, self._reach, pending)
        count = self._board.single_moves(self._pushes, self._movable, boxes, self._reach, backward)
        staying = self._movable
        copy(staying, boxes, words)
        kept = 0
        for i in range(count):
            push = self._pushes + i
            if not self._distances.alive[push.target] >> push.side & 1:
                continue
            copy(child, boxes, words)
            move_box(child, push.source, push.target)
            if not self._freeze.kills(child, push.target):
                self._pushes[kept] = push[0]
                kept += 1
                if not has(zone, push.target):
                    drop(staying, push.source)
        if not same(staying, boxes, words):
            # With fewer boxes every other move is still there, so this is the only child needed.
            copy(child, staying, words)
            return self._offer(self._board.reach(self._child_reach, child, player))
        for i in range(kept):
            push = self._pushes + i
            copy(child, boxes, words)
            move_box(child, push.source, push.target)
            if not self._offer(
                self._board.reach_after(self._child_reach, child, self._reach, push)
            ):
                return False
        return True

    def _offer(self, player: int) -> bool:
        """Queue `_child` if it is new. False if it wins or there is no room for it."""
        words, child = self._board.words, self._child
        pending = pending_of(child, words)
        minus(pending, pending_of(self._node, words), self._child_reach, words)
        child.player = player
        if (
            within(child.boxes, self._distances.targets, words)
            and within(pending, child.boxes, words)
            and (not self._distances.backward or has(self._child_reach, self._board.player))
        ):
            return False
        code = state_code(child, 2 * words)
        self._board.work += 6
        if find_state(self._seen, child, code) >= 0:
            return True
        number = add_state(self._seen, child, code)
        # Most attempts fail, so head for a win: few boxes, much room.
        rank = wide(size_of(child.boxes, words)) << 20 | 65536 - size_of(self._child_reach, words)
        return number >= 0 and self._queue.push(0, rank, number)
