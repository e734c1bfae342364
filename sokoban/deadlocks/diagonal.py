# cython: annotation_typing=True
"""Clusters of boxes and sealed squares, such as a closed diagonal, proved lost by a sub-search."""

import cython
from cython.cimports.sokoban.deadlocks.detector import Detector, Queries
from cython.cimports.sokoban.deadlocks.learner import Learner
from cython.cimports.sokoban.engine.types import Pushes
from cython.cimports.sokoban.native.bits import (
    Bits,
    common,
    copy,
    drop,
    first,
    has,
    minus,
    put,
    union,
)

from sokoban.deadlocks.shared import Shared

# Squares round a cluster in which its boxes are followed. More proves more, and costs more.
_MARGIN = cython.declare(cython.int, 1)


@cython.cclass
class Diagonal(Detector):
    """Takes away the boxes that can get into the open, and hands what is left to the learner."""

    _learner: Learner
    _stuck: Bits
    _region: Bits
    _span: Bits
    _pushes: Pushes

    def connect(self, shared: Shared) -> None:
        self._learner = shared.learner
        self._stuck = self.arena.words(self.board.words)
        self._region = self.arena.words(self.board.words)
        self._span = self.arena.words(self.board.words)
        self._pushes = self.board.push_list(self.arena)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_dead(self, at: Queries) -> cython.bint:
        words, stuck, sealed = self.board.words, self._stuck, self._region
        area, group = self._learner.area, self._learner.group
        self._remove_loose_boxes(at)
        minus(sealed, self.board.floor, self._region, words)
        self.board.grow(self._span, stuck)
        union(self._span, self._span, sealed, words)
        while first(stuck, words) >= 0:
            self.board.area(area, self._span, first(stuck, words))
            common(group, area, stuck, words)
            minus(stuck, stuck, group, words)
            common(area, area, sealed, words)
            if self._learner.suspect(at, self.number, _MARGIN):
                return True
        return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _remove_loose_boxes(self, at: Queries) -> cython.void:
        """Leave the other boxes in `_stuck`, and where the player can then walk in `_region`."""
        words, stuck, backward = self.board.words, self._stuck, self.distances.backward
        copy(stuck, at.boxes, words)
        copy(self._region, at.reach, words)
        loosened = True
        while loosened:
            loosened = False
            for i in range(
                self.board.single_moves(self._pushes, stuck, stuck, self._region, backward)
            ):
                push = self._pushes + i
                if has(stuck, push.source) and self._gets_clear(push):
                    drop(stuck, push.source)
                    put(self._region, push.source)
                    loosened = True
            if loosened:
                minus(self._span, self.board.floor, stuck, words)
                self.board.flood(self._region, self._span)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _gets_clear(self, push: Pushes) -> cython.bint:
        """Whether this move takes a box into the open, away from the other stuck boxes."""
        target = push.target
        if not has(self._region, target) or not self.distances.alive[target] >> push.side & 1:
            return False
        for side in range(4):
            near = self.board.step[target][side]
            if near != push.source and has(self._stuck, near):
                return False
        return True
