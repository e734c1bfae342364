"""Where one box can go by moves of zero reduced cost, while the others stay."""

from __future__ import annotations

from collections.abc import Iterable

import cython
from cython.cimports.sokoban.engine.obstacles import Obstacles
from cython.cimports.sokoban.engine.types import UNREACHABLE, side_table
from cython.cimports.sokoban.heuristics.dual_potentials import DualPotentials
from cython.cimports.sokoban.heuristics.zero_cost_reach import Stop, Stops
from cython.cimports.sokoban.native.bits import (
    Bits,
    common,
    drop,
    flag,
    has,
    lowest,
    members,
    minus,
    put,
)
from cython.cimports.sokoban.native.memory import Arena


class ZeroCostReach:
    """A depth-first walk that can be resumed. `stops` is its tree, with the box's square first."""

    def __init__(
        self, potentials: DualPotentials, backward: bool, free: Iterable[int] = ()
    ) -> None:
        """A pull costs what the push that it undoes does, or 0 if it ends on a `free` square."""
        self._potentials = potentials
        self._board = self._potentials.distances.board
        self.backward = backward
        self._obstacles = Obstacles(self._board)
        self._arena = Arena(self._board.budget)
        self._free = self._arena.words(self._board.words)
        self._beside = self._arena.words(self._board.words)
        self._squares = self._arena.ints(self._board.box_count)
        self._seen = self._arena.octets(self._board.size)
        room = (4 * self._board.size + 1) * cython.sizeof(Stop)
        self.stops = cython.cast(Stops, self._arena.allocate(room))
        self.reduced_cost = side_table(self._arena, self._board.size)
        waived = self._board.bits(self._arena, free)
        for square in range(self._board.size):
            for side in range(4):
                source = self._board.step[square][side] if self.backward else square
                cost = self._potentials.reduced_cost[source][side]
                is_free = flag(cost < UNREACHABLE and has(waived, source))
                self.reduced_cost[square][side] = 0 if is_free else cost
        self._count = 0

    def place(self, boxes: Bits) -> None:
        self._obstacles.place(boxes)
        minus(self._free, self._board.floor, boxes, self._board.words)
        self._lifted = False

    def remove_some(self, boxes: Bits, reach: Bits, exits: Bits) -> bool:
        """Remove the boxes that can get to an exit now. If there were any, `reach` grows."""
        words = self._board.words
        self.place(boxes)
        self._board.grow(self._beside, reach)
        common(self._beside, self._beside, boxes, words)
        minus(self._beside, self._beside, exits, words)
        gone = 0
        for i in range(members(self._squares, self._beside, words)):
            self.begin(self._squares[i], reach)
            if self.find(exits) >= 0:
                drop(boxes, self._squares[i])
                gone += 1
        if gone:
            minus(self._beside, self._board.floor, boxes, words)
            self._board.flood(reach, self._beside)
        return gone > 0

    def begin(self, source: int, reach: Bits) -> None:
        """Start on one placed box, with the player anywhere in `reach`."""
        for i in range(self._count):
            self._seen[self.stops[i].square] = 0
        if self._lifted:
            drop(self._free, self.stops.square)
        self._lifted = False
        sides = 0
        for side in range(4):
            sides |= has(reach, self._board.step[source][side]) << side
        self._seen[source] = sides
        self.stops.square, self.stops.untried, self.stops.previous = source, sides, -1
        self._count, self._at = 1, 0
        self._board.work += 2

    def find(self, exits: Bits) -> int:
        """The number of the next stop that is an exit, or -1."""
        step, free, seen = self._board.step, self._free, self._seen
        while self._at >= 0:
            stop = self.stops + self._at
            if not stop.untried:
                self._at = stop.previous
                continue
            side = lowest(stop.untried)
            stop.untried ^= 1 << side
            target = step[stop.square][side if self.backward else side ^ 2]
            if self.reduced_cost[stop.square][side] or not has(free, target):
                continue
            if seen[target] >> side & 1:
                continue
            if self.backward and not has(free, step[target][side]):
                continue
            if not self._lifted:
                self._obstacles.lift(stop.square)
                put(free, stop.square)
                self._lifted = True
            stop = self.stops + self._count
            stop.square, stop.side, stop.previous = target, side, self._at
            stop.untried = self._obstacles.sides(target) >> 4 * side & 15
            seen[target] |= stop.untried
            self._at = self._count
            self._count += 1
            self._board.work += 2
            if has(exits, target):
                return self._at
        return -1
