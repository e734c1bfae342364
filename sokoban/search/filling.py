"""Which goals can be filled for good without shutting off the others."""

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
    size_of,
)
from cython.cimports.sokoban.native.hash_table import HashTable, value_of
from cython.cimports.sokoban.native.memory import Arena


class Filling:
    """Pulls boxes from the goals to the start squares, in any order: each one frees the rest.

    A record is a set of packed goals, and how many of the other goals it shuts off.
    """

    def __init__(self, board: Board, pulls: ZeroCostReach) -> None:
        self._board = board
        self._free_reach = pulls
        self._known = HashTable(self._board.budget, self._board.words, 1)
        self._arena = Arena(self._board.budget)
        self._filled = self._arena.words(self._board.words)
        self._free = self._arena.words(self._board.words)
        self._squares = self._arena.ints(self._board.box_count)
        self._stuck_at_first = self._stuck(self._arena.words(self._board.words))

    @property
    def is_possible(self) -> bool:
        """Whether the goals can be filled one by one at all."""
        return self._stuck_at_first == 0

    def allows(self, packed: Bits) -> bool:
        """Whether the other goals can still be filled with boxes fixed on these."""
        code = digest(packed, self._board.words, 0)
        number = self._known.find(packed, code)
        self._board.work += 4
        if number >= 0:
            return cython.cast(Ints, value_of(self._known, number))[0] == 0
        stuck = self._stuck(packed)
        number = self._known.add(packed, code)
        if number >= 0:
            cython.cast(Ints, value_of(self._known, number))[0] = stuck
        return stuck == 0

    def _stuck(self, packed: Bits) -> int:
        words, filled, starts = self._board.words, self._filled, self._board.boxes
        copy(filled, self._board.goals, words)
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
        return size_of(filled, words) - size_of(packed, words)
