"""Rough costs still to come, square by square, so that unlike positions can be compared.

A box on a square will take `pushes`, or in moves that many and the player's walk out to it. A
player who is out there already has `player` of such a walk done. All are in units of PUSH_COST.
"""

from __future__ import annotations

from cython.cimports.sokoban.engine.types import UNREACHABLE
from cython.cimports.sokoban.heuristics.dual_potentials import PUSH_COST, DualPotentials
from cython.cimports.sokoban.native.bits import field, has, lesser
from cython.cimports.sokoban.native.memory import Arena
from cython.cimports.sokoban.native.queues import Queues


class CostToGo:
    """Those three tables, each by square."""

    def __init__(self, potentials: DualPotentials) -> None:
        self._board = potentials.distances.board
        self._arena = Arena(self._board.budget)
        self.pushes = self._arena.ints(self._board.size)
        self.moves = self._arena.ints(self._board.size)
        self.player = self._arena.ints(self._board.size)
        self._walk_from_goals(potentials, Queues(self._board.budget))

    def _walk_from_goals(self, potentials: DualPotentials, queue: Queues) -> None:
        box_side = potentials.distances.side_graph.box_side
        for square in range(self._board.size):
            least = UNREACHABLE
            for side in range(4 * has(self._board.floor, square)):
                least = lesser(least, potentials.least_cost[box_side[square][side]])
            self.pushes[square] = 0 if least == UNREACHABLE else least
            self.player[square] = -1
            if has(self._board.goals, square):
                queue.push(0, self.pushes[square], square)
        while not queue.is_empty(0):
            queue.pop(0)
            cost, square = field(queue.key, 0, 31), field(queue.value, 0, 31)
            if self.player[square] < 0:
                self.player[square] = cost
                self.moves[square] = self.pushes[square] + cost
                for side in range(4):
                    beside = self._board.step[square][side]
                    if has(self._board.floor, beside) and self.player[beside] < 0:
                        queue.push(0, cost + PUSH_COST, beside)
        self._board.work += 4 * self._board.size
