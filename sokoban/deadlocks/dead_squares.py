# cython: annotation_typing=True
"""Dead squares: a box there could reach no target even if it were alone."""

import cython
from cython.cimports.sokoban.deadlocks.detector import Detector, Queries
from cython.cimports.sokoban.engine.types import UNREACHABLE


@cython.cclass
class DeadSquares(Detector):
    """Reads the distance table, which knows which side of the box the player is on."""

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_dead(self, at: Queries) -> cython.bint:
        box_side = self.distances.side_graph.box_side[at.moved][at.side]
        return self.distances.nearest[box_side] == UNREACHABLE
