"""A cache of tables that depend on which boxes count as walls."""

from __future__ import annotations

from cython.cimports.sokoban.engine.board import Board
from cython.cimports.sokoban.native.bits import Bits, copy, digest, same
from cython.cimports.sokoban.native.memory import Arena, Buffer


class WallsCache:
    """A key is a used mark and the walls. Each set of walls has one place."""

    def __init__(self, board: Board, table_words: int, most_words: int, most_tables: int) -> None:
        self._arena = Arena(board.budget)
        self._words = board.words
        self._table_words = table_words
        room = min(most_words, board.budget.spare // 8)
        self._count = max(1, min(room // (1 + board.words + table_words), most_tables))
        self._keys = self._arena.words(self._count * (1 + board.words))
        # A buffer is not cleared, which would take longer than a short search.
        self._tables = Buffer(board.budget)
        if not self._tables.reserve(self._count * table_words):
            raise MemoryError

    def table_for(self, walls: Bits) -> Bits:
        """Valid until the next call. If that sets `missed`, the caller must fill the table in."""
        words = self._words
        place = digest(walls, words, 0) % self._count
        key = self._keys + place * (1 + words)
        self.missed = not key[0] or not same(key + 1, walls, words)
        if self.missed:
            key[0] = 1
            copy(key + 1, walls, words)
        return self._tables.data + place * self._table_words
