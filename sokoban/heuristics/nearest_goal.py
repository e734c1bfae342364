# cython: annotation_typing=True
"""The pushes that each box alone needs to its nearest goal, which other boxes may want too."""

import cython
from cython.cimports.sokoban.engine.distances import DistanceTable
from cython.cimports.sokoban.engine.states import States
from cython.cimports.sokoban.engine.types import HOPELESS, UNREACHABLE
from cython.cimports.sokoban.heuristics.heuristic import Heuristic
from cython.cimports.sokoban.native.bits import Ints, lesser, members


@cython.cclass
class NearestGoal(Heuristic):
    """Reads the distance table, which knows the walls and the player's side of each box."""

    _squares: Ints

    def __init__(self, distances: DistanceTable) -> None:
        super().__init__(distances, admissible=True)
        self._squares = self.arena.ints(self.board.box_count)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def evaluate(self, state: States) -> cython.int:
        total: cython.int = 0
        for i in range(members(self._squares, state.boxes, self.board.words)):
            box = self._squares[i]
            side = self.distances.side_graph.side_towards(box, state.player)
            pushes = self.distances.nearest[self.distances.side_graph.box_side[box][side]]
            if pushes == UNREACHABLE:
                return UNREACHABLE
            total = lesser(total + pushes, HOPELESS // 2)
        return total
