"""Every position of a small level, sorted into live and dead with no detector's help.

A position is live if pulls lead to it from the solved level.
"""

from __future__ import annotations

from collections.abc import Iterator

import cython
from cython.cimports.sokoban.engine.board import Board
from cython.cimports.sokoban.native.bits import copy, digest, drop, flag, put
from cython.cimports.sokoban.native.hash_table import HashTable
from cython.cimports.sokoban.native.memory import Arena

_LIVE = cython.declare(cython.int, 1)
_LOSING = cython.declare(cython.int, 2)


class Enumeration:
    """A record is the boxes, the player's region, the player's square and its class."""

    def __init__(self, board: Board, most: int) -> None:
        self._board = board
        self._most = min(most, 1 << 29)
        words = self._board.words
        self._live = HashTable(self._board.budget, words + 1, 2)
        self._reached = HashTable(self._board.budget, words + 1, 2)
        self._arena = Arena(self._board.budget)
        self._node = self._arena.words(words + 3)
        self._child = self._arena.words(words + 1)
        self._reach = self._arena.words(words)
        self._child_reach = self._arena.words(words)
        self._moves = self._arena.ints(4 * self._board.box_count)

    def take(self, through_dead: bool = True) -> bool:
        """Find all that can be reached from the start. False if that is too many positions.

        Unless `through_dead`, dead positions are counted but not played on from.
        """
        copy(self._child, self._board.goals, self._board.words)
        for player in self._board.regions(self._board.goal_squares):
            if not self._enter(self._live, player, False):
                return False
        onward = cython.declare(cython.bint, through_dead)
        with cython.nogil:
            complete = self._spread(self._live, True, True)
            copy(self._child, self._board.boxes, self._board.words)
            complete = complete and self._enter(self._reached, self._board.player, False)
            complete = complete and self._spread(self._reached, False, onward)
        return bool(complete)

    def positions(self) -> Iterator[tuple[list[int], int, bool, bool]]:
        """The boxes, the player, whether it is live, and whether a losing push leads to it."""
        words = self._board.words
        for number in range(self._reached.count):
            record = self._reached.record(number)
            marks = record[words + 2]
            boxes = self._board.listed(record)
            yield boxes, record[words + 1], marks == _LIVE, marks == _LOSING

    def _spread(self, table: HashTable, backward: bool, through_dead: bool) -> bool:
        words, step, node = self._board.words, self._board.step, self._node
        number = 0
        while number < table.count:
            copy(node, table.record(number), words + 3)
            number += 1
            is_live = flag(node[words + 2] == _LIVE)
            if not is_live and not through_dead:
                continue
            self._board.reach(self._reach, node, node[words])
            for i in range(
                self._board.single_moves(self._moves, node, node, self._reach, backward)
            ):
                source, side = self._moves[i] >> 2, self._moves[i] & 3
                target = step[4 * source + (side if backward else side ^ 2)]
                copy(self._child, node, words)
                drop(self._child, source)
                put(self._child, target)
                if not self._enter(table, step[4 * target + side], is_live and not backward):
                    return False
        return True

    def _enter(self, table: HashTable, player: int, from_live: bool) -> bool:
        """Record `_child`. False at a limit."""
        words, child = self._board.words, self._child
        child[words] = self._board.reach(self._child_reach, child, player)
        code = digest(child, words + 1, 0)
        number = table.find(child, code)
        if number < 0:
            number = table.add(child, code)
            if not 0 <= number < self._most:
                return False
            table.record(number)[words + 1] = player
            table.record(number)[words + 2] = _LIVE if self._live.find(child, code) >= 0 else 0
        record = table.record(number)
        if from_live and not record[words + 2]:
            record[words + 1] = player
            record[words + 2] = _LOSING
        return not self._board.budget.stopped()
