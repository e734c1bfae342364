# cython: annotation_typing=True
"""Patterns: positions that contain a deadlock which an earlier sub-search has proved."""

import cython
from cython.cimports.sokoban.deadlocks.detector import Detector, Queries
from cython.cimports.sokoban.deadlocks.learned import LearnedDeadlocks
from cython.cimports.sokoban.native.bits import Bits

from sokoban.deadlocks.shared import Shared


@cython.cclass
class Patterns(Detector):
    """Looks a position up among the pruner's learned deadlocks."""

    _learned: LearnedDeadlocks
    _nothing: Bits

    def connect(self, shared: Shared) -> None:
        self._learned = shared.learned
        self._nothing = self.arena.words(self.board.words)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_dead(self, at: Queries) -> cython.bint:
        # With some of the boxes left out, no target is known to be empty.
        targets = self.distances.targets if at.whole else self._nothing
        return self._learned.count > 0 and self._learned.match(at.boxes, at.player, targets)
