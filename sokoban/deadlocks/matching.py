"""Every box needs a target of its own that it can reach, with the frozen boxes as walls."""

from __future__ import annotations

from cython.cimports.sokoban.engine.distances import DistanceTable
from cython.cimports.sokoban.engine.routes import Routes
from cython.cimports.sokoban.native.bits import (
    Bits,
    copy,
    digest,
    drop,
    lowest,
    members,
    minus,
    same,
)
from cython.cimports.sokoban.native.memory import Arena

_CACHE_WORDS = 1 << 19


class Matching:
    def __init__(self, distances: DistanceTable, cached: bool = True) -> None:
        self._distances = distances
        self._board = distances.board
        self._routes = Routes(self._board)
        self._arena = Arena(self._board.budget)
        words, size = self._board.words, self._board.size
        # An entry is a used mark, the walls, and their routes.
        self._entry_words = 1 + words + size * words
        room = min(_CACHE_WORDS, self._board.budget.limit // 256) if cached else 0
        self._entries = max(1, min(room // self._entry_words, self._board.box_count**2))
        self._cache = self._arena.words(self._entries * self._entry_words)
        self._loose = self._arena.words(words)
        self._wanted = self._arena.words(words)
        self._spare = self._arena.words(words)
        self._untried = self._arena.words(words)
        self._squares = self._arena.ints(size)
        self._owner = self._arena.ints(size)
        self._held = self._arena.ints(size)
        self._queue = self._arena.ints(size)
        self._came_from = self._arena.ints(size)

    def routes(self, walls: Bits) -> Bits:
        """The targets reachable from each square. Valid until the next call."""
        words = self._board.words
        entry = self._cache + digest(walls, words, 0) % self._entries * self._entry_words
        if not entry[0] or not same(entry + 1, walls, words):
            entry[0] = 1
            copy(entry + 1, walls, words)
            self._routes.trace(
                entry + 1 + words, walls, self._distances.targets, self._distances.backward
            )
        return entry + 1 + words

    def fails(self, boxes: Bits, frozen: Bits) -> bool:
        """`frozen` must all stand on targets."""
        minus(self._loose, boxes, frozen, self._board.words)
        minus(self._wanted, self._distances.targets, frozen, self._board.words)
        return not self.exists(self._loose, self._wanted, self.routes(frozen))

    def exists(self, boxes: Bits, targets: Bits, routes: Bits) -> bool:
        copy(self._spare, targets, self._board.words)
        count = members(self._squares, boxes, self._board.words)
        self._board.work += 2 * count
        i = 0
        while i < count and self._place(self._squares[i], targets, routes):
            i += 1
        return i == count

    def _place(self, box: int, targets: Bits, routes: Bits) -> bool:
        """Find the box a spare target, moving other boxes along to theirs if need be."""
        words = self._board.words
        copy(self._untried, targets, words)
        self._queue[0] = box
        self._held[box] = -1
        head = 0
        end = 1
        while head < end:
            mover = self._queue[head]
            head += 1
            reachable = routes + mover * words
            for i in range(words):
                if reachable[i] & self._spare[i]:
                    target = 64 * i + lowest(reachable[i] & self._spare[i])
                    drop(self._spare, target)
                    while target >= 0:
                        self._owner[target] = mover
                        target, self._held[mover] = self._held[mover], target
                        mover = self._came_from[mover]
                    return True
            for i in range(words):
                taken = reachable[i] & self._untried[i]
                self._untried[i] &= ~taken
                while taken:
                    self._queue[end] = self._owner[64 * i + lowest(taken)]
                    self._came_from[self._queue[end]] = mover
                    end += 1
                    taken &= taken - 1
        return False
