"""Boxes pushed into a corridor: one that can never come out, or two that meet."""

from __future__ import annotations

from cython.cimports.sokoban.engine.distances import DistanceTable
from cython.cimports.sokoban.engine.types import UNREACHABLE
from cython.cimports.sokoban.native.bits import Bits, has
from cython.cimports.sokoban.native.memory import Arena


class Corridor:
    def __init__(self, distances: DistanceTable) -> None:
        self._distances = distances
        self._board = distances.board
        self._arena = Arena(self._board.budget)
        self._walled = self._arena.octets(self._board.size)
        for square in range(self._board.size):
            for side in range(4):
                if not has(self._board.floor, self._board.step[4 * square + side]):
                    self._walled[square] |= 1 << side

    def _stays_in_line(self, square: int, axis: int) -> bool:
        return self._walled[square] & (0b1010 >> axis) != 0

    def kills(self, boxes: Bits, moved: int, side: int) -> bool:
        """Whether the box just pushed from this side is lost in a corridor."""
        walled = self._walled[moved]
        distance = self._distances.nearest[self._distances.side_graph.box_side[4 * moved + side]]
        if distance == UNREACHABLE and (walled & 0b0101 == 0b0101 or walled & 0b1010 == 0b1010):
            return True
        for direction in range(4):
            if direction == side or not self._stays_in_line(moved, direction & 1):
                continue
            across = 0b1010 >> (direction & 1)
            goals = has(self._distances.targets, moved)
            square = self._board.step[4 * moved + direction]
            while has(self._board.floor, square):
                goals += has(self._distances.targets, square)
                if has(boxes, square):
                    # The player cannot get between them, so they can only close in.
                    if goals < 2 and self._stays_in_line(square, direction & 1):
                        return True
                    break
                if self._walled[square] & across != across:
                    break
                square = self._board.step[4 * square + direction]
        return False
