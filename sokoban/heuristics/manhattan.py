# cython: annotation_typing=True
"""The textbook heuristic: each box's distance to its nearest goal, straight through the walls."""

import cython
from cython.cimports.sokoban.engine.distances import DistanceTable
from cython.cimports.sokoban.engine.states import States
from cython.cimports.sokoban.engine.types import UNREACHABLE
from cython.cimports.sokoban.heuristics.heuristic import Heuristic
from cython.cimports.sokoban.native.bits import Ints, lesser, sum_over


@cython.cclass
class Manhattan(Heuristic):
    """Sums a table that has the distance from each square."""

    _distance: Ints

    def __init__(self, distances: DistanceTable) -> None:
        super().__init__(distances, admissible=True)
        self._distance = self.arena.ints(self.board.size)
        stride = self.board.stride
        for square in range(self.board.size):
            least: cython.int = UNREACHABLE
            for i in range(self.distances.count):
                target = self.distances.target_squares[i]
                rows, columns = (
                    square // stride - target // stride,
                    square % stride - target % stride,
                )
                least = lesser(least, abs(rows) + abs(columns))
            self._distance[square] = least

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def evaluate(self, state: States) -> cython.int:
        return sum_over(state.boxes, self._distance, self.board.words)
