"""A cache of tables that depend on which boxes count as walls."""

from __future__ import annotations

from cython.cimports.sokoban.engine.board import Board
from cython.cimports.sokoban.native.bits import Bits, copy, digest, same
from cython.cimports.sokoban.native.memory import Arena


class WallsCache:
    """An entry is a used mark, the walls, and their table. Each set of walls has one place."""

    def __init__(self, board: Board, table_words: int, most_words: int, most_tables: int) -> None:
        self._arena = Arena(board.budget)
        self._words = board.words
        self._entry_words = 1 + board.words + table_words
        room = min(most_words, board.budget.spare // 8)
        self._count = max(1, min(room // self._entry_words, most_tables))
        self._entries = self._arena.words(self._count * self._entry_words)

    def table_for(self, walls: Bits) -> Bits:
        """Valid until the next call. If that sets `missed`, the caller must fill the table in."""
        words = self._words
        entry = self._entries + digest(walls, words, 0) % self._count * self._entry_words
        self.missed = not entry[0] or not same(entry + 1, walls, words)
        if self.missed:
            entry[0] = 1
            copy(entry + 1, walls, words)
        return entry + 1 + words
