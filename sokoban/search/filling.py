"""Which squares can be filled for good without shutting off the others."""

from __future__ import annotations

import cython
from cython.cimports.sokoban.engine.board import Board
from cython.cimports.sokoban.heuristics.zero_cost_reach import ZeroCostReach
from cython.cimports.sokoban.native.bits import (
    Bits,
    Ints,
    copy,
    digest,
    drop,
    has,
    members,
    minus,
    same,
)
from cython.cimports.sokoban.native.hash_table import HashTable, value_of
from cython.cimports.sokoban.native.memory import Arena


class Filling:
    """Pulls boxes from those squares to the start squares, in any order: each one frees the rest.

    A record is the squares and those of them that are packed, and the answer.
    """

    def __init__(self, board: Board, pulls: ZeroCostReach) -> None:
        self._board = board
        self._free_reach = pulls
        self._known = HashTable(self._board.budget, 2 * self._board.words, 1)
        self._arena = Arena(self._board.budget)
        self._key = self._arena.words(2 * self._board.words)
        self._filled = self._arena.words(self._board.words)
        self._free = self._arena.words(self._board.words)
        self._squares = self._arena.ints(self._board.box_count)

    @property
    def is_possible(self) -> bool:
        """Whether the goals can be filled one by one at all."""
        return self._can_empty(self._board.goals, self._arena.words(self._board.words))

    def allows(self, squares: Bits, packed: Bits) -> bool:
        """Whether the other squares can still be filled with boxes fixed on the packed ones."""
        words = self._board.words
        copy(self._key, squares, words)
        copy(self._key + words, packed, words)
        code = digest(self._key, 2 * words, 0)
        number = self._known.find(self._key, code)
        self._board.work += 6
        if number >= 0:
            return cython.cast(Ints, value_of(self._known, number))[0] != 0
        allowed = self._can_empty(squares, packed)
        number = self._known.add(self._key, code)
        if number >= 0:
            cython.cast(Ints, value_of(self._known, number))[0] = allowed
        return allowed

    def _can_empty(self, squares: Bits, packed: Bits) -> bool:
        words, filled, starts = self._board.words, self._filled, self._board.boxes
        copy(filled, squares, words)
        gone = 1
        while gone and not self._board.budget.stopped():
            gone = 0
            self._free_reach.place(filled)
            minus(self._free, filled, packed, words)
            count = members(self._squares, self._free, words)
            minus(self._free, self._board.floor, filled, words)
            for i in range(count):
                self._free_reach.begin(self._squares[i], self._free)
                if has(starts, self._squares[i]) or self._free_reach.find(starts) >= 0:
                    drop(filled, self._squares[i])
                    gone += 1
        return same(filled, packed, words)
