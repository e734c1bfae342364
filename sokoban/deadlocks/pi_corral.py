"""PI-corral pruning (Damgaard and Meger): when a corral must be opened, open it first.

A corral is floor that the player cannot reach, with the boxes that fence it. If every push of a
fence box that could ever come first leads inward and can be made now, and work remains inside,
then some push-optimal solution begins with one of them. With no such push the position is lost.
"""

from __future__ import annotations

import cython
from cython.cimports.sokoban.deadlocks.detector import Detector, Queries
from cython.cimports.sokoban.engine.distances import DistanceTable
from cython.cimports.sokoban.native.bits import (
    Bits,
    clear,
    common,
    copy,
    first,
    has,
    meets,
    members,
    minus,
    put,
    union,
    within,
)

# Until then every region starts a corral of its own, which finds tighter ones but repeats work.
_THOROUGH_WORK = cython.declare(cython.int, 150)


class PiCorral(Detector):
    """Grows one corral at a time, as the sets `_inside` and `_fence`, and keeps the tightest."""

    def __init__(self, distances: DistanceTable) -> None:
        super().__init__(distances)
        self._sealed = self.arena.words(self.board.words)
        self._unseen = self.arena.words(self.board.words)
        self._inside = self.arena.words(self.board.words)
        self._fence = self.arena.words(self.board.words)
        self._part = self.arena.words(self.board.words)
        self._nothing = self.arena.words(self.board.words)
        self._squares = self.arena.ints(self.board.box_count)

    def is_dead(self, at: Queries) -> bool:
        wanted = self.distances.targets if at.whole else self._nothing
        return self.restrict(at.movable, at.boxes, at.reach, wanted) == 0

    def restrict(self, out: Bits, boxes: Bits, reach: Bits, wanted: Bits) -> int:
        """Set `out` to the boxes worth pushing; return their pushes, or -1 if that is all boxes.

        `wanted` is the goals that still need a box if they have none.
        """
        words = self.board.words
        copy(out, boxes, words)
        for i in range(words):
            self._sealed[i] = self._unseen[i] = self.board.floor[i] & ~boxes[i] & ~reach[i]
        fewest = -1
        thorough_until = self.board.work + _THOROUGH_WORK
        square = first(self._unseen, words)
        while square >= 0 and fewest != 0 and not self.board.budget.stopped():
            clear(self._inside, words)
            clear(self._fence, words)
            self._absorb(boxes, square)
            minus(self._unseen, self._unseen, self._inside, words)
            pushes = self._close(boxes, reach)
            if self.board.work > thorough_until:
                # On a crowded board each region would absorb all the others again.
                minus(self._unseen, self._unseen, self._inside, words)
            if pushes >= 0 and (fewest < 0 or pushes < fewest):
                finished = within(self._fence, self.distances.targets, words)
                if not finished or meets(self._inside, wanted, words):
                    fewest = pushes
                    copy(out, self._fence, words)
            square = first(self._unseen, words)
        return fewest

    def _absorb(self, boxes: Bits, square: int) -> None:
        """Add a box, or a sealed region and its fence, to the corral."""
        words = self.board.words
        if has(boxes, square):
            put(self._fence, square)
            return
        self.board.work += 2 * words
        self.board.area(self._part, self._sealed, square)
        union(self._inside, self._inside, self._part, words)
        self.board.grow(self._part, self._part)
        common(self._part, self._part, boxes, words)
        union(self._fence, self._fence, self._part, words)

    def _close(self, boxes: Bits, reach: Bits) -> int:
        """Absorb whatever a fence push depends on. Returns the pushes, or -1 if one leads out."""
        step, floor = self.board.step, self.board.floor
        while not self.board.budget.stopped():
            pushes = 0
            absorbed = False
            count = members(self._squares, self._fence, self.board.words)
            self.board.work += 2 * count
            for i in range(count):
                for side in range(4):
                    player = step[self._squares[i]][side]
                    target = step[self._squares[i]][side ^ 2]
                    possible = has(floor, player) & self.distances.alive[target] >> side
                    blocked = has(self._fence, player) | has(self._fence, target)
                    if not possible & ~(blocked | has(self._inside, player)):
                        continue
                    if not has(reach, player):
                        self._absorb(boxes, player)
                        absorbed = True
                    elif has(self._inside, target):
                        pushes += 1
                    elif has(reach, target):
                        return -1
                    else:
                        self._absorb(boxes, target)
                        absorbed = True
            if not absorbed:
                return pushes
        return -1
