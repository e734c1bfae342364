"""Distances, in pushes or in pulls, from every box side to a set of target squares."""

from __future__ import annotations

from collections.abc import Sequence

import cython
from cython.cimports.sokoban.engine.box_sides import BoxSideGraph
from cython.cimports.sokoban.engine.types import UNREACHABLE, side_table
from cython.cimports.sokoban.native.bits import Ints, drop, has, put
from cython.cimports.sokoban.native.memory import Arena

# Past this, only the nearest target's distance is kept. It also keeps sums far below HOPELESS.
_MOST_DISTANCES = 1 << 22


class DistanceTable:
    """For one direction of play, whose targets are the goals or, backward, the start squares.

    `alive[square]` has a bit for each side of the player from which a lone box there can still
    reach a target, and `live` is the squares with any. With `prune` off, all floor is alive.
    """

    def __init__(
        self,
        side_graph: BoxSideGraph,
        backward: bool,
        targets: Sequence[int],
        prune: bool = True,
        with_table: bool = True,
    ) -> None:
        self.side_graph = side_graph
        self.board = side_graph.board
        board = self.board
        self.backward = backward
        self.count = len(targets)
        arena = Arena(board.budget)
        self._arena = arena
        self.targets = board.bits(arena, targets)
        self.live = arena.words(board.words)
        self.alive = arena.octets(board.size)
        self.nearest = arena.ints(side_graph.count)
        self.before = side_table(arena, side_graph.count)
        self._queue = arena.ints(side_graph.count)
        self._distance = arena.ints(side_graph.count)
        self.target_squares = arena.ints(self.count)
        for i, square in enumerate(targets):
            self.target_squares[i] = square
        self.table = cython.NULL
        if with_table and len(targets) * side_graph.count <= _MOST_DISTANCES:
            self.table = arena.ints(self.count * side_graph.count)
        pruning = cython.declare(cython.bint, prune)
        with cython.nogil:
            self._measure(pruning)

    @property
    def has_table(self) -> bool:
        return self.table != cython.NULL

    def to_targets(self, square: int, player: int) -> list[int | None]:
        """From a lone box to each target; None where it cannot get there."""
        if not self.has_table:
            raise ValueError("only the distance to the nearest target was kept")
        box_side = self.side_graph.box_side[square][self.side_graph.side_towards(square, player)]
        row = [self.table[box_side * self.count + target] for target in range(self.count)]
        return [None if distance == UNREACHABLE else distance for distance in row]

    def least_distance(self, square: int) -> int | None:
        """From a lone box to the nearest target, with the player on its best side."""
        least = min([self.nearest[self.side_graph.box_side[square][side]] for side in range(4)])
        return None if least == UNREACHABLE else least

    def destination(self, square: int, side: int) -> int:
        """Where a box goes when the player on this side moves it."""
        return self.board.step[square][side if self.backward else side ^ 2]

    def exclude(self, square: int, side: int) -> None:
        """Take a square out of `alive`, for the player on this side. The distances stay."""
        self.alive[square] &= ~(1 << side)
        if not self.alive[square]:
            drop(self.live, square)

    def _measure(self, prune: bool) -> None:
        box_sides = self.side_graph.count
        for box_side in range(box_sides):
            for side in range(4):
                square = self.side_graph.square_of[box_side]
                origin = self.destination(square, side ^ 2)
                possible = (
                    self.side_graph.sides_of[box_side] >> side & 1
                    and has(self.board.floor, origin)
                    and has(self.board.floor, self.board.step[origin][side])
                )
                before = self.side_graph.box_side[origin][side]
                self.before[box_side][side] = before if possible else -1
        self._search(self.nearest, self.target_squares, self.count)
        for square in range(self.board.size):
            for side in range(4 * has(self.board.floor, square)):
                if not prune or self.nearest[self.side_graph.box_side[square][side]] < UNREACHABLE:
                    self.alive[square] |= 1 << side
                    put(self.live, square)
        if self.table:
            for target in range(self.count):
                self._search(self._distance, self.target_squares + target, 1)
                for box_side in range(box_sides):
                    self.table[box_side * self.count + target] = self._distance[box_side]

    def _search(self, distance: Ints, targets: Ints, count: int) -> None:
        """Breadth first, against the direction of play. Walking round the box is free."""
        for box_side in range(self.side_graph.count):
            distance[box_side] = UNREACHABLE
        end = 0
        for i in range(4 * count):
            box_side = self.side_graph.box_side[targets[i // 4]][i % 4]
            if distance[box_side]:
                distance[box_side] = 0
                self._queue[end] = box_side
                end += 1
        head = 0
        while head < end:
            box_side = self._queue[head]
            head += 1
            for side in range(4):
                before = self.before[box_side][side]
                if before >= 0 and distance[before] == UNREACHABLE:
                    distance[before] = distance[box_side] + 1
                    self._queue[end] = before
                    end += 1
        self.board.work += end
