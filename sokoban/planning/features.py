"""The features that need no plan."""

from __future__ import annotations

from collections.abc import Mapping

from cython.cimports.sokoban.engine.board import Board
from cython.cimports.sokoban.engine.distances import DistanceTable
from cython.cimports.sokoban.engine.types import UNREACHABLE, Moves, grade
from cython.cimports.sokoban.heuristics.assignment import Assignment
from cython.cimports.sokoban.native.bits import Bits, field, mix, sum_over
from cython.cimports.sokoban.planning.feature import Feature


class Regions(Feature):
    """The separate areas of free floor."""

    def __init__(self, board: Board) -> None:
        super().__init__(board, min(2 * board.box_count + 1, 63))

    def rate(self, moves: Moves, count: int) -> None:
        for i in range(count):
            grade(moves + i, moves[i].regions - 1, self.ceiling, self.unit)


class Bridges(Feature):
    """The ways round a wall that boxes block, as a box in a door between two rooms does."""

    def __init__(self, board: Board) -> None:
        super().__init__(board, 31)

    def rate(self, moves: Moves, count: int) -> None:
        for i in range(count):
            grade(moves + i, moves[i].bridges, self.ceiling, self.unit)


class Clumps(Feature):
    """Low when many boxes and walls stand apart, so that the player can walk round them."""

    def __init__(self, board: Board) -> None:
        super().__init__(board, min(board.size // 4, 255))

    def rate(self, moves: Moves, count: int) -> None:
        for i in range(count):
            grade(moves + i, self.ceiling - moves[i].islands, self.ceiling, self.unit)


class SquareSum(Feature):
    """The sum of a value for each square that has a box."""

    def __init__(self, board: Board, values: Mapping[int, int]) -> None:
        super().__init__(board, sum(sorted(values.values())[-board.box_count :]))
        self._values = self.arena.ints(board.size)
        for square, value in values.items():
            self._values[square] = value
        self._total = 0

    def begin(self, position: Bits, reach: Bits, player: int) -> None:
        self._total = sum_over(position, self._values, self.board.words)

    def rate(self, moves: Moves, count: int) -> None:
        rest = self._total - self._values[moves.source]
        for i in range(count):
            grade(moves + i, rest + self._values[moves[i].target], self.ceiling, self.unit)


class Distance(Feature):
    """The matching distance to a distance table's targets, or with `away`, its opposite.

    A child's value leaves out the cost of rematching, which is quicker and steers better.
    """

    def __init__(self, distances: DistanceTable, away: bool = False) -> None:
        board = distances.board
        super().__init__(board, min(board.box_count * board.size, 1 << 22))
        self._assignment = Assignment(distances)
        self._away = away

    def begin(self, position: Bits, reach: Bits, player: int) -> None:
        self._assignment.update(position, player)

    def rate(self, moves: Moves, count: int) -> None:
        for i in range(count):
            move = moves + i
            distance = self._assignment.after(move.source, move.target, move.side, False)
            if self._away and distance < UNREACHABLE:
                distance = self.ceiling - distance
            grade(move, distance, self.ceiling, self.unit)


class Noise(Feature):
    """Breaks ties differently for each seed."""

    def __init__(self, board: Board, seed: int) -> None:
        super().__init__(board, 7)
        self._seed = seed

    def rate(self, moves: Moves, count: int) -> None:
        for i in range(count):
            self._seed = mix(self._seed)
            grade(moves + i, field(self._seed, 0, 3), self.ceiling, self.unit)
