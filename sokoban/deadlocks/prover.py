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
from cython.cimports.sokoban.deadlocks.picorral import PiCorral
from cython.cimports.sokoban.engine.distances import DistanceTable
from cython.cimports.sokoban.native.bits import (
    Bits,
    copy,
    digest,
    drop,
    has,
    minus,
    put,
    same,
    size_of,
    wide,
    within,
)
from cython.cimports.sokoban.native.hash_table import HashTable
from cython.cimports.sokoban.native.memory import Arena
from cython.cimports.sokoban.native.queues import Queues


class Prover:
    def __init__(self, distances: DistanceTable, learned: LearnedDeadlocks) -> None:
        self._distances = distances
        self._board = distances.board
        self._learned = learned
        self._freeze = Freeze(distances)
        self._corrals = PiCorral(distances)
        words = self._board.words
        # A state is the boxes, the pending targets and the player.
        self._seen = HashTable(self._board.budget, 2 * words + 1, 0)
        self._queue = Queues(self._board.budget)
        self._arena = Arena(self._board.budget)
        self._node = self._arena.words(2 * words + 1)
        self._child = self._arena.words(2 * words + 1)
        self._reach = self._arena.words(words)
        self._child_reach = self._arena.words(words)
        self._movable = self._arena.words(words)
        self._moves = self._arena.ints(4 * self._board.box_count)
        self.used = 0

    def proves(self, boxes: Bits, player: int, pending: Bits, zone: Bits, most: int) -> bool:
        """True only if the search ends without a win within `most` expansions."""
        words = self._board.words
        self._seen.reset()
        self._queue.reset(0)
        copy(self._child, boxes, words)
        copy(self._node + words, pending, words)
        self.used = 0
        if not self._offer(self._board.reach(self._child_reach, boxes, player)):
            return False
        while not self._queue.is_empty(0):
            if self.used == most or self._board.budget.stopped():
                return False
            self.used += 1
            self._queue.pop(0)
            copy(self._node, self._seen.record(self._queue.value), 2 * words + 1)
            if not self._expand(zone):
                return False
        return True

    def _expand(self, zone: Bits) -> bool:
        """Queue the children of `_node`. False ends the attempt."""
        words = self._board.words
        boxes, child = self._node, self._child
        player = boxes[2 * words]
        self._board.work += 10
        if self._learned.match(boxes, player, boxes + words):
            return True
        self._board.reach(self._reach, boxes, player)
        if self._distances.backward:
            copy(self._movable, boxes, words)
        else:
            self._corrals.restrict(self._movable, boxes, self._reach, boxes + words)
        count = self._board.single_moves(
            self._moves, self._movable, boxes, self._reach, self._distances.backward
        )
        copy(child, boxes, words)
        copy(self._movable, boxes, words)
        kept = 0
        for i in range(count):
            source, side = self._moves[i] >> 2, self._moves[i] & 3
            target = self._distances.destination(source, side)
            if not self._distances.alive[target] >> side & 1:
                continue
            drop(child, source)
            put(child, target)
            if not self._freeze.kills(child, target):
                self._moves[kept] = self._moves[i]
                kept += 1
                if not has(zone, target):
                    drop(self._movable, source)
            copy(child, boxes, words)
        if not same(self._movable, boxes, words):
            # With fewer boxes every other move is still there, so this is the only child needed.
            copy(child, self._movable, words)
            return self._offer(self._board.reach(self._child_reach, child, player))
        for i in range(kept):
            source, side = self._moves[i] >> 2, self._moves[i] & 3
            target = self._distances.destination(source, side)
            copy(child, boxes, words)
            drop(child, source)
            put(child, target)
            stand = self._board.step[4 * target + side]
            if not self._offer(
                self._board.reach_after(
                    self._child_reach, child, self._reach, source, target, stand
                )
            ):
                return False
        return True

    def _offer(self, player: int) -> bool:
        """Queue `_child` if it is new. False if it wins or there is no room for it."""
        words = self._board.words
        child = self._child
        minus(child + words, self._node + words, self._child_reach, words)
        child[2 * words] = player
        if (
            within(child, self._distances.targets, words)
            and within(child + words, child, words)
            and (not self._distances.backward or has(self._child_reach, self._board.player))
        ):
            return False
        code = digest(child, 2 * words + 1, 0)
        self._board.work += 6
        if self._seen.find(child, code) >= 0:
            return True
        number = self._seen.add(child, code)
        # Most attempts fail, so head for a win: few boxes, much room.
        rank = wide(size_of(child, words)) << 20 | 65536 - size_of(self._child_reach, words)
        return number >= 0 and self._queue.push(0, rank, number)
