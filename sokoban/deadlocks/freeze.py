"""Frozen boxes: those that block one another for good. One off its target loses the game."""

from __future__ import annotations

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
from cython.cimports.sokoban.native.memory import Arena


class Freeze:
    """After each test, `frozen` holds the evidence."""

    def __init__(self, distances: DistanceTable) -> None:
        self._distances = distances
        self._board = distances.board
        self._arena = Arena(self._board.budget)
        self.frozen = self._arena.words(self._board.words)
        self._free = self._arena.words(self._board.words)
        self._stack = self._arena.ints(9 * self._board.box_count)

    def frozen_at_start(self) -> list[int]:
        self.find(self._board.boxes)
        return self._board.listed(self.frozen)

    def _can_move(self, square: int) -> bool:
        step, free = self._board.step, self._free
        for side in range(4):
            player = step[4 * square + side]
            target = player if self._distances.backward else step[4 * square + (side ^ 2)]
            if self._distances.backward:
                player = step[4 * target + side]
            if has(free, player) & has(free, target) & self._distances.alive[target] >> side:
                return True
        return False

    def find(self, boxes: Bits) -> bool:
        """Find every frozen box. True if the position is lost."""
        copy(self.frozen, boxes, self._board.words)
        return self._drop_movable()

    def kills(self, boxes: Bits, moved: int) -> bool:
        """Whether the box just moved is frozen with any box that is off its target."""
        words = self._board.words
        minus(self._free, self._board.floor, boxes, words)
        self._board.work += 2
        if self._can_move(moved):
            return False
        clear(self.frozen, words)
        put(self.frozen, moved)
        self._stack[0] = moved
        waiting = 1
        while waiting:
            waiting -= 1
            square = self._stack[waiting]
            self._board.work += 2
            for side in range(4):
                near = self._board.step[4 * square + side]
                if self._distances.backward and has(self._free, near):
                    near = self._board.step[4 * near + side]
                if has(boxes, near) and not has(self.frozen, near) and not self._can_move(near):
                    put(self.frozen, near)
                    self._stack[waiting] = near
                    waiting += 1
        return not within(self.frozen, self._distances.targets, words) and self._drop_movable()

    def _drop_movable(self) -> bool:
        """Take out of `frozen` every box that could move once those before it have gone."""
        words = self._board.words
        minus(self._free, self._board.floor, self.frozen, words)
        waiting = members(self._stack, self.frozen, words)
        self._board.work += 2 * waiting
        while waiting:
            waiting -= 1
            square = self._stack[waiting]
            if not has(self.frozen, square) or not self._can_move(square):
                continue
            drop(self.frozen, square)
            put(self._free, square)
            for side in range(4):
                near = self._board.step[4 * square + side]
                if self._distances.backward and has(self._free, near):
                    near = self._board.step[4 * near + side]
                self._stack[waiting] = near
                waiting += has(self.frozen, near)
        return not within(self.frozen, self._distances.targets, words)
