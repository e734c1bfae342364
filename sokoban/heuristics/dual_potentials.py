"""Dual potentials: a price for each target, by which the costs of groups of boxes add up.

Let each box pay for its pushes and for the target that it ends on. Every target is paid for once,
so a solution's length is what the boxes pay less the sum of all potentials, whatever the potentials
are. A group of boxes can therefore be costed alone, free to take any targets. With the dual values
of the matching as potentials, single boxes add up to the matching bound, and all that a group pays
beyond that, its *excess*, is a gain.
"""

from __future__ import annotations

from collections.abc import Iterable

import cython
from cython.cimports.sokoban.engine.distances import DistanceTable
from cython.cimports.sokoban.engine.types import UNREACHABLE, side_table
from cython.cimports.sokoban.heuristics.assignment import Assignment
from cython.cimports.sokoban.heuristics.dual_potentials import PUSH_COST, whole_pushes
from cython.cimports.sokoban.native.bits import Bits, Ints, has, lesser, lowest
from cython.cimports.sokoban.native.memory import Arena

# Boxes. Centring strengthens the patterns, and takes the cube of this in steps.
_MOST_CENTRED = 256
_MOST_FOR_A_BOX = cython.declare(cython.int, 1 << 20)  # keeps sums in range
# Pushes. Where targets are freer than this, spreading their potentials further gains nothing.
_WIDEST_SLACK = cython.declare(cython.int, 24)


def excess_of(pushes: int) -> int:
    return PUSH_COST * pushes


def pushes_with(matching_bound: int, excess: int) -> int:
    """The bound that a proved excess gives, rounded up to the parity of all solutions."""
    pushes = whole_pushes(PUSH_COST * matching_bound + excess)
    return pushes + ((pushes ^ matching_bound) & 1)


class DualPotentials:
    """A potential for each target, and the tables that follow from them. See the header."""

    def __init__(self, distances: DistanceTable, boxes: Iterable[int], player: int) -> None:
        """The potentials suit this position. They are all 0 if it has no matching."""
        self.distances = distances
        count = self.distances.count
        self._arena = Arena(self.distances.board.budget)
        self.potential = self._arena.ints(count)
        self.least_cost = self._arena.ints(self.distances.side_graph.count)
        self.reduced_cost = side_table(self._arena, self.distances.board.size)
        assignment = Assignment(distances)
        if self.distances.has_table and assignment.bound(boxes, player):
            for target in range(count):
                self.potential[target] = PUSH_COST * assignment.potential[target]
            if count <= _MOST_CENTRED:
                scratch = Arena(self.distances.board.budget)
                self._centre(assignment, scratch.ints(count * count))
        self.total = sum([self.potential[target] for target in range(count)])
        self._find_reduced_costs()

    def _centre(self, assignment: Assignment, slack: Ints) -> None:
        """Move to the middle of all dual solutions, where every worse matching shows an excess."""
        count = self.distances.count
        # slack[a, b] is how far b's potential can rise against a's before the box of b prefers a.
        for box in range(count):
            costs = self.distances.table + assignment.box_side[box] * count
            own = assignment.target[box]
            for other in range(count):
                gap = (
                    costs[other]
                    + assignment.potential[other]
                    - costs[own]
                    - assignment.potential[own]
                )
                slack[other * count + own] = lesser(gap, _WIDEST_SLACK)
        for via in range(count):
            for a in range(count):
                for b in range(count):
                    through = slack[a * count + via] + slack[via * count + b]
                    slack[a * count + b] = lesser(slack[a * count + b], through)
        # Each row and each negated column is a solution, and so is their mean, rounded down.
        for target in range(count):
            rise = count * _WIDEST_SLACK
            for other in range(count):
                rise += slack[other * count + target] - slack[target * count + other]
            self.potential[target] += PUSH_COST * rise // (2 * count)

    def _find_reduced_costs(self) -> None:
        count = self.distances.count
        for box_side in range(self.distances.side_graph.count):
            least = self.distances.nearest[box_side]
            if least < UNREACHABLE:
                least *= PUSH_COST
            if least < UNREACHABLE and self.distances.table:
                least = UNREACHABLE
                costs = self.distances.table + box_side * count
                for target in range(count):
                    if costs[target] < UNREACHABLE:
                        least = lesser(least, PUSH_COST * costs[target] + self.potential[target])
            self.least_cost[box_side] = least
        box_sides, floor = self.distances.side_graph.box_side, self.distances.board.floor
        for square in range(self.distances.board.size):
            for side in range(4):
                self.reduced_cost[square][side] = UNREACHABLE
                target = self.distances.destination(square, side)
                if has(floor, square) and has(floor, target):
                    before = self.least_cost[box_sides[square][side]]
                    after = self.least_cost[box_sides[target][side]]
                    if before < UNREACHABLE and after < UNREACHABLE:
                        self.reduced_cost[square][side] = PUSH_COST + after - before

    def least_cost_from(self, square: int, player: int) -> int:
        side = self.distances.side_graph.side_towards(square, player)
        return self.least_cost[self.distances.side_graph.box_side[square][side]]

    def cost_apart(self, boxes: Bits, player: int) -> int:
        """A bound on the cost of a position: what its boxes pay alone, less the potentials."""
        cost = -self.total
        for i in range(self.distances.board.words):
            rest = boxes[i]
            while rest:
                cost += lesser(self.least_cost_from(64 * i + lowest(rest), player), _MOST_FOR_A_BOX)
                rest &= rest - 1
        return cost
