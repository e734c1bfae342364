"""A potential for each square of the player, by which a bound on moves counts the walks too.

Think of the boxes as a flow to the goals, and of the player as a flow that makes each of their
pushes and so has to walk back for the next. The fewest moves of such flows is a linear programme,
and these potentials are its dual values. They are approached by Chambolle and Pock's primal-dual
iteration, in whole numbers so that every machine gets the same. How near it gets decides only how
strong `move_bound` is, not whether it holds.
"""

from __future__ import annotations

import cython
from cython.cimports.sokoban.engine.distances import DistanceTable
from cython.cimports.sokoban.engine.types import side_table
from cython.cimports.sokoban.heuristics.player_potentials import MOVE_COST
from cython.cimports.sokoban.native.bits import Ints, greater, has, lesser, members, minus
from cython.cimports.sokoban.native.memory import Arena

# One move, or one box, during the iteration. More would be finer, and overflow on large boards.
_UNIT = cython.declare(cython.int, 1 << 13)


def _adjust(flow: Ints, reduced_cost: int, constraints: int) -> int:
    """Move a flow against its reduced cost. Returns where it would be after another such step."""
    before = flow[0]
    flow[0] = greater(0, before - reduced_cost // constraints)
    return 2 * flow[0] - before


class PlayerPotentials:
    """Holds the potentials of both flows by square, and the flows by square and side."""

    def __init__(self, distances: DistanceTable) -> None:
        self.distances = distances
        self._board = self.distances.board
        self._arena = Arena(self._board.budget)
        size, words = self._board.size, self._board.words
        self._squares = self._arena.ints(size)
        self._count = members(self._squares, self._board.floor, words)
        self._player = self._arena.ints(size)
        self._box = self._arena.ints(size)
        self._player_change = self._arena.ints(size)
        self._box_change = self._arena.ints(size)
        self._ending = self._arena.ints(size)
        self._walking = side_table(self._arena, size)
        self._pushing = side_table(self._arena, size)
        self.ends = self._arena.words(words)
        self._board.grow(self.ends, self._board.goals)
        minus(self.ends, self.ends, self._board.goals, words)

    def refine(self, iterations: int) -> None:
        count = cython.declare(cython.int, iterations)
        with cython.nogil:
            for _ in range(count):
                self._iterate()

    def _iterate(self) -> None:
        floor, step = self._board.floor, self._board.step
        player, box = self._player, self._box
        player_change, box_change = self._player_change, self._box_change
        player_change[self._board.player] -= _UNIT
        for i in range(self._count):
            square = self._squares[i]
            box_change[square] += _UNIT * (
                has(self._board.goals, square) - has(self._board.boxes, square)
            )
            if has(self.ends, square):
                player_change[square] += _adjust(self._ending + square, player[square], 1)
            for side in range(4):
                stand, target = step[square][side], step[square][side ^ 2]
                if not has(floor, stand):
                    continue
                cost = _UNIT + player[stand] - player[square]
                arriving = _adjust(self._walking[square] + side, cost, 2)
                if self.distances.alive[target] >> side & 1:
                    cost += box[square] - box[target]
                    pushed = _adjust(self._pushing[square] + side, cost, 4)
                    box_change[square] += pushed
                    box_change[target] -= pushed
                    arriving += pushed
                player_change[stand] += arriving
                player_change[square] -= arriving
        # The steps are the inverse of the most flows that a square takes part in.
        for i in range(self._count):
            square = self._squares[i]
            player[square] += player_change[square] // 17
            box[square] += box_change[square] // 8
            player_change[square] = box_change[square] = 0
        self._board.work += 2 * self._count

    def round_into(self, potential: Ints) -> None:
        """In units of MOVE_COST, and lowered until no step changes it by more than a move."""
        for i in range(self._count):
            fine = self._player[self._squares[i]]
            potential[self._squares[i]] = (fine + _UNIT // MOVE_COST // 2) // (_UNIT // MOVE_COST)
        changes = 1
        while changes:
            changes = 0
            for i in range(self._count):
                square = self._squares[i]
                before = potential[square]
                for side in range(4):
                    beside = self._board.step[square][side]
                    if has(self._board.floor, beside):
                        potential[square] = lesser(potential[square], potential[beside] + MOVE_COST)
                changes |= potential[square] ^ before
            self._board.work += self._count
