"""The lengths of the player's walks to a few squares, found a whole wavefront at a time."""

from __future__ import annotations

from cython.cimports.sokoban.engine.board import Board
from cython.cimports.sokoban.native.bits import (
    Bits,
    clear,
    drop,
    has,
    lowest,
    minus,
    put,
    size_of,
    wide,
)
from cython.cimports.sokoban.native.memory import Arena


class WalkDistances:
    """After `measure`, `steps` has the length of the walk to each square that was wanted."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._arena = Arena(self._board.budget)
        words = self._board.words
        # Empty words on both sides spare the shifts their range checks.
        margin = self._board.stride // 64 + 1
        self._front = self._arena.words(words + 2 * margin) + margin
        self._next = self._arena.words(words + 2 * margin) + margin
        self._left = self._arena.words(words)
        self._only = self._arena.words(words)
        self.steps = self._arena.ints(self._board.size)

    def between(self, boxes: Bits, start: int, end: int) -> int:
        """The length of one walk, or -1 if there is none. An `end` of -1 is anywhere."""
        if end < 0 or end == start:
            return 0
        if has(boxes, end):
            return -1
        clear(self._only, self._board.words)
        put(self._only, end)
        self.measure(self._only, boxes, start, self._board.size)
        return self.steps[end] if has(self._only, end) else -1

    def measure(self, wanted: Bits, boxes: Bits, start: int, most: int) -> None:
        """Cut `wanted` down to the squares within `most` steps, and set `steps` for those."""
        words = self._board.words
        far, near = self._board.stride >> 6, self._board.stride & 63
        front, following, left = self._front, self._next, self._left
        minus(left, self._board.floor, boxes, words)
        drop(left, start)
        clear(front, words)
        put(front, start)
        self.steps[start] = 0
        missing = size_of(wanted, words) - has(wanted, start)
        distance = 0
        moving = wide(1)
        while missing and moving and distance < most:
            distance += 1
            moving = 0
            for i in range(words):
                wave = front[i] << 1 | front[i - 1] >> 63 | front[i] >> 1 | front[i + 1] << 63
                wave |= front[i - far] << near | front[i - far - 1] >> 1 >> (63 - near)
                wave |= front[i + far] >> near | front[i + far + 1] << 1 << (63 - near)
                wave &= left[i]
                left[i] ^= wave
                following[i] = wave
                moving |= wave
                wave &= wanted[i]
                while wave:
                    self.steps[64 * i + lowest(wave)] = distance
                    missing -= 1
                    wave &= wave - 1
            front, following = following, front
        minus(wanted, wanted, left, words)
        self._board.work += 2 + distance * words // 3
