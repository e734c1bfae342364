"""Where one box can go by moves of zero reduced cost, while the others stay."""

from __future__ import annotations

import cython
from cython.cimports.sokoban.engine.board import Board
from cython.cimports.sokoban.engine.obstacles import Obstacles
from cython.cimports.sokoban.engine.types import side_table
from cython.cimports.sokoban.heuristics.zero_cost_reach import Stop, Stops
from cython.cimports.sokoban.native.bits import Bits, drop, has, lowest, minus, put
from cython.cimports.sokoban.native.memory import Arena

from sokoban.heuristics.dual_potentials import ReducedCosts


class ZeroCostReach:
    """A depth-first walk that can be resumed. `stops` is its tree, with the box's square first."""

    def __init__(
        self, board: Board, reduced_costs: ReducedCosts, backward: bool, turn: int = 0
    ) -> None:
        """`turn` changes which way is tried first."""
        self._board = board
        self._backward = backward
        self._turn = turn & 3
        self._obstacles = Obstacles(board)
        self._arena = Arena(self._board.budget)
        self._free = self._arena.words(self._board.words)
        self._seen = self._arena.octets(self._board.size)
        room = (4 * self._board.size + 1) * cython.sizeof(Stop)
        self.stops = cython.cast(Stops, self._arena.allocate(room))
        self.reduced_cost = side_table(self._arena, self._board.size)
        for square, row in enumerate(reduced_costs):
            for side in range(4):
                self.reduced_cost[square][side] = row[side]
        self._count = 0

    def place(self, boxes: Bits) -> None:
        self._obstacles.place(boxes)
        minus(self._free, self._board.floor, boxes, self._board.words)
        self._lifted = False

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
            # Times 17 repeats the four bits, so that the shift turns them round.
            side = (lowest(17 * stop.untried >> self._turn) + self._turn) & 3
            stop.untried ^= 1 << side
            target = step[stop.square][side if self._backward else side ^ 2]
            if self.reduced_cost[stop.square][side] or not has(free, target):
                continue
            if seen[target] >> side & 1:
                continue
            if self._backward and not has(free, step[target][side]):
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
