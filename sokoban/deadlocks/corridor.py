"""Boxes pushed into a corridor: one that can never come out, or two that meet."""

from __future__ import annotations

from cython.cimports.sokoban.deadlocks.detector import Detector, Queries
from cython.cimports.sokoban.engine.distances import DistanceTable
from cython.cimports.sokoban.engine.types import UNREACHABLE
from cython.cimports.sokoban.native.bits import Bits, has


class Corridor(Detector):
    """`_walled` has, for each square, a bit for each side on which it has a wall."""

    def __init__(self, distances: DistanceTable) -> None:
        super().__init__(distances)
        self._walled = self.arena.octets(self.board.size)
        for square in range(self.board.size):
            for side in range(4):
                if not has(self.board.floor, self.board.step[square][side]):
                    self._walled[square] |= 1 << side

    def is_dead(self, at: Queries) -> bool:
        return self.kills(at.boxes, at.moved, at.side)

    def _stays_in_line(self, square: int, axis: int) -> bool:
        return self._walled[square] & (0b1010 >> axis) != 0

    def kills(self, boxes: Bits, moved: int, side: int) -> bool:
        """Whether the box just pushed from this side is lost in a corridor."""
        walled = self._walled[moved]
        distance = self.distances.nearest[self.distances.side_graph.box_side[moved][side]]
        if distance == UNREACHABLE and (walled & 0b0101 == 0b0101 or walled & 0b1010 == 0b1010):
            return True
        for direction in range(4):
            if direction == side or not self._stays_in_line(moved, direction & 1):
                continue
            across = 0b1010 >> (direction & 1)
            goals = has(self.distances.targets, moved)
            square = self.board.step[moved][direction]
            while has(self.board.floor, square):
                goals += has(self.distances.targets, square)
                if has(boxes, square):
                    # The player cannot get between them, so they can only close in.
                    if goals < 2 and self._stays_in_line(square, direction & 1):
                        return True
                    break
                if self._walled[square] & across != across:
                    break
                square = self.board.step[square][direction]
        return False
