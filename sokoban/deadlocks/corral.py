# cython: annotation_typing=True
"""Corrals: the boxes round one area that the player cannot enter, proved lost by a sub-search."""

import cython
from cython.cimports.sokoban.deadlocks.detector import Detector, Queries
from cython.cimports.sokoban.deadlocks.groups import fence_of, next_area, sealed_floor
from cython.cimports.sokoban.deadlocks.learner import Learner
from cython.cimports.sokoban.native.bits import Bits, copy, first

from sokoban.deadlocks.shared import Shared


@cython.cclass
class Corral(Detector):
    """Hands the fence of each sealed area to the learner."""

    _learner: Learner
    _sealed: Bits

    def connect(self, shared: Shared) -> None:
        self._learner = shared.learner
        self._sealed = self.arena.words(self.board.words)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_dead(self, at: Queries) -> cython.bint:
        sealed_floor(self.board, self._sealed, at.boxes, at.reach)
        if self.distances.backward and first(self._sealed, self.board.words) >= 0:
            # Pulls can shut the player in.
            copy(self._learner.area, at.reach, self.board.words)
            if self._is_fence_dead(at):
                return True
        while next_area(self.board, self._learner.area, self._sealed):
            if self._is_fence_dead(at):
                return True
        return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_fence_dead(self, at: Queries) -> cython.bint:
        fence_of(self.board, self._learner.group, self._learner.area, at.boxes)
        return self._learner.suspect(at, self.number, 0)
