"""Frozen boxes: those that block one another for good. One off its target loses the game."""

from __future__ import annotations

from cython.cimports.sokoban.deadlocks.detector import Detector, Queries
from cython.cimports.sokoban.engine.distances import DistanceTable
from cython.cimports.sokoban.native.bits import (
    Bits,
    clear,
    copy,
    drop,
    has,
    members,
    minus,
    put,
    within,
)


class Freeze(Detector):
    """After `find`, or a test that says dead, `frozen` holds the frozen boxes."""

    def __init__(self, distances: DistanceTable) -> None:
        super().__init__(distances)
        self.frozen = self.arena.words(self.board.words)
        self._free = self.arena.words(self.board.words)
        self._stack = self.arena.ints(9 * self.board.box_count)

    def is_dead(self, at: Queries) -> bool:
        return self.kills(at.boxes, at.moved)

    def is_dead_start(self, boxes: Bits) -> bool:
        return self.find(boxes)

    def frozen_at_start(self) -> list[int]:
        self.find(self.board.boxes)
        return self.board.listed(self.frozen)

    def _can_move(self, square: int) -> bool:
        step, free = self.board.step, self._free
        for side in range(4):
            player = step[square][side]
            target = player if self.distances.backward else step[square][side ^ 2]
            if self.distances.backward:
                player = step[target][side]
            if has(free, player) & has(free, target) & self.distances.alive[target] >> side:
                return True
        return False

    def find(self, boxes: Bits) -> bool:
        """Find every frozen box. True if the position is lost."""
        copy(self.frozen, boxes, self.board.words)
        return self._drop_movable()

    def kills(self, boxes: Bits, moved: int) -> bool:
        """Whether the box just moved is frozen with any box that is off its target."""
        words = self.board.words
        minus(self._free, self.board.floor, boxes, words)
        self.board.work += 2
        if self._can_move(moved):
            return False
        clear(self.frozen, words)
        put(self.frozen, moved)
        self._stack[0] = moved
        waiting = 1
        while waiting:
            waiting -= 1
            square = self._stack[waiting]
            self.board.work += 2
            for side in range(4):
                near = self.board.step[square][side]
                if self.distances.backward and has(self._free, near):
                    near = self.board.step[near][side]
                if has(boxes, near) and not has(self.frozen, near) and not self._can_move(near):
                    put(self.frozen, near)
                    self._stack[waiting] = near
                    waiting += 1
        return not within(self.frozen, self.distances.targets, words) and self._drop_movable()

    def _drop_movable(self) -> bool:
        """Take out of `frozen` every box that could move once those before it have gone."""
        words = self.board.words
        minus(self._free, self.board.floor, self.frozen, words)
        waiting = members(self._stack, self.frozen, words)
        self.board.work += 2 * waiting
        while waiting:
            waiting -= 1
            square = self._stack[waiting]
            if not has(self.frozen, square) or not self._can_move(square):
                continue
            drop(self.frozen, square)
            put(self._free, square)
            for side in range(4):
                near = self.board.step[square][side]
                if self.distances.backward and has(self._free, near):
                    near = self.board.step[near][side]
                self._stack[waiting] = near
                waiting += has(self.frozen, near)
        return not within(self.frozen, self.distances.targets, words)
