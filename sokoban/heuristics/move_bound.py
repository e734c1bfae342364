"""A lower bound on moves that counts walks as well as pushes.

Charge each move 1, plus the potential of the square that the player leaves, less that of the one
reached. The potentials along a solution cancel, but for its first and last square. No charge is
negative, so leaving out those of the walks gives a bound, and what is left is a matching over
distances in which each push costs its charge.
"""

from __future__ import annotations

import cython
from cython.cimports.sokoban.engine.states import States
from cython.cimports.sokoban.engine.types import UNREACHABLE, Pushes
from cython.cimports.sokoban.heuristics.assignment import Assignment
from cython.cimports.sokoban.heuristics.heuristic import Heuristic
from cython.cimports.sokoban.heuristics.player_potentials import MOVE_COST, PlayerPotentials
from cython.cimports.sokoban.native.bits import field, greater, has, lesser
from cython.cimports.sokoban.native.queues import Queues


class MoveBound(Heuristic):
    """The greater of that bound and one on pushes. A state must have the player's very square."""

    def __init__(self, potentials: PlayerPotentials, pushes: Heuristic) -> None:
        """Needs forward distances that have a table."""
        super().__init__(potentials.distances, admissible=True)
        self.counts_walks = True
        self._pushes = pushes
        self._potential = self.arena.ints(self.board.size)
        source = cython.cast(PlayerPotentials, potentials)
        source.round_into(self._potential)
        self._at_the_end = UNREACHABLE
        for square in range(self.board.size):
            if has(source.ends, square):
                self._at_the_end = lesser(self._at_the_end, self._potential[square])
        self._table = self.arena.ints(self.distances.count * self.distances.side_graph.count)
        queue = Queues(self.board.budget)
        for target in range(self.distances.count):
            if not self._measure(target, queue):
                raise MemoryError
        self._assignment = Assignment(self.distances)
        self._assignment.use(self._table)

    def _measure(self, target: int, queue: Queues) -> bool:
        """Fill one column of the table by Dijkstra's search. False when memory has run out."""
        count, column = self.distances.count, self._table + target
        for box_side in range(self.distances.side_graph.count):
            column[box_side * count] = UNREACHABLE
        for side in range(4):
            square = self.distances.target_squares[target]
            if not queue.push(0, 0, self.distances.side_graph.box_side[square][side]):
                return False
        while not queue.is_empty(0):
            queue.pop(0)
            cost, box_side = field(queue.key, 0, 31), field(queue.value, 0, 31)
            self.board.work += 3
            if column[box_side * count] < UNREACHABLE:
                continue
            column[box_side * count] = cost
            for side in range(4):
                before = self.distances.before[box_side][side]
                if before >= 0 and column[before * count] == UNREACHABLE:
                    square = self.distances.side_graph.square_of[before]
                    charge = MOVE_COST + self._potential[self.board.step[square][side]]
                    if not queue.push(0, cost + charge - self._potential[square], before):
                        return False
        return True

    def _moves(self, pushes: int, charged: int, player: int) -> int:
        if pushes == 0 or charged == UNREACHABLE:
            return pushes
        charged += self._at_the_end - self._potential[player]
        return greater(pushes, (charged + MOVE_COST - 1) // MOVE_COST)

    def evaluate(self, state: States) -> int:
        charged = self._assignment.update(state.boxes, state.player)
        return self._moves(self._pushes.evaluate(state), charged, state.player)

    def enter(self, parent: States) -> None:
        self._pushes.enter(parent)
        self._assignment.update(parent.boxes, parent.player)

    def after(self, push: Pushes) -> int:
        charged = self._assignment.after(push.source, push.target, push.side, True)
        player = self.board.step[push.target][push.side]
        return self._moves(self._pushes.after(push), charged, player)
