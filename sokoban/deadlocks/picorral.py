"""PI-corral pruning (Damgaard and Meger): when a corral must be opened, open it first.

A corral is floor that the player cannot reach, with the boxes that fence it. If every push of a
fence box that could ever come first leads inward and can be made now, and work remains inside,
then some push-optimal solution begins with one of them. With no such push the position is lost.
"""

from __future__ import annotations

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
from cython.cimports.sokoban.native.memory import Arena


class PiCorral:
    def __init__(self, distances: DistanceTable) -> None:
        self._distances = distances
        self._board = distances.board
        self._arena = Arena(self._board.budget)
        self._sealed = self._arena.words(self._board.words)
        self._unseen = self._arena.words(self._board.words)
        self._inside = self._arena.words(self._board.words)
        self._fence = self._arena.words(self._board.words)
        self._part = self._arena.words(self._board.words)
        self._squares = self._arena.ints(self._board.box_count)

    def restrict(self, out: Bits, boxes: Bits, reach: Bits, wanted: Bits) -> int:
        """Set `out` to the boxes worth pushing; return their pushes, or -1 if that is all boxes.

        `wanted` is the goals that still need a box if they have none.
        """
        words = self._board.words
        copy(out, boxes, words)
        for i in range(words):
            self._sealed[i] = self._unseen[i] = self._board.floor[i] & ~boxes[i] & ~reach[i]
        fewest = -1
        thorough_until = self._board.work + 150
        square = first(self._unseen, words)
        while square >= 0 and fewest != 0 and not self._board.budget.stopped():
            clear(self._inside, words)
            clear(self._fence, words)
            self._absorb(boxes, square)
            minus(self._unseen, self._unseen, self._inside, words)
            pushes = self._close(boxes, reach)
            if self._board.work > thorough_until:
                # On a crowded board each region would absorb all the others again.
                minus(self._unseen, self._unseen, self._inside, words)
            if pushes >= 0 and (fewest < 0 or pushes < fewest):
                finished = within(self._fence, self._distances.targets, words)
                if not finished or meets(self._inside, wanted, words):
                    fewest = pushes
                    copy(out, self._fence, words)
            square = first(self._unseen, words)
        return fewest

    def _absorb(self, boxes: Bits, square: int) -> None:
        """Add a box, or a sealed region and its fence, to the corral."""
        words = self._board.words
        if has(boxes, square):
            put(self._fence, square)
            return
        self._board.work += 2 * words
        self._board.area(self._part, self._sealed, square)
        union(self._inside, self._inside, self._part, words)
        self._board.grow(self._part, self._part)
        common(self._part, self._part, boxes, words)
        union(self._fence, self._fence, self._part, words)

    def _close(self, boxes: Bits, reach: Bits) -> int:
        """Absorb whatever a fence push depends on. Returns the pushes, or -1 if one leads out."""
        step, floor = self._board.step, self._board.floor
        while not self._board.budget.stopped():
            pushes = 0
            absorbed = False
            count = members(self._squares, self._fence, self._board.words)
            self._board.work += 2 * count
            for i in range(count):
                for side in range(4):
                    player = step[4 * self._squares[i] + side]
                    target = step[4 * self._squares[i] + (side ^ 2)]
                    possible = has(floor, player) & self._distances.alive[target] >> side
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
