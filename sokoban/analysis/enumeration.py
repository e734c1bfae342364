"""Every position of a small level, sorted into live and dead with no detector's help.

A position is live if pulls lead to it from the solved level.
"""

from __future__ import annotations

from collections.abc import Iterator

import cython
from cython.cimports.sokoban.analysis.enumeration import Finding, finding_at
from cython.cimports.sokoban.engine.board import Board
from cython.cimports.sokoban.engine.states import (
    add_state,
    copy_state,
    find_state,
    move_box,
    new_state,
    state_code,
    state_table,
    stored_state,
)
from cython.cimports.sokoban.native.bits import copy, flag
from cython.cimports.sokoban.native.hash_table import HashTable
from cython.cimports.sokoban.native.memory import Arena


class Enumeration:
    """Two breadth-first searches, by pulls and by pushes. A record is a state and a `Finding`."""

    def __init__(self, board: Board, most: int) -> None:
        self._board = board
        self._most = min(most, 1 << 29)
        words = self._board.words
        self._arena = Arena(self._board.budget)
        self._live = state_table(self._arena, words, cython.sizeof(Finding))
        self._reached = state_table(self._arena, words, cython.sizeof(Finding))
        self._node = new_state(self._arena, words)
        self._child = new_state(self._arena, words)
        self._reach = self._arena.words(words)
        self._child_reach = self._arena.words(words)
        self._pushes = self._board.push_list(self._arena)

    def take(self, through_dead: bool = True) -> bool:
        """Find all that can be reached from the start. False if that is too many positions.

        Unless `through_dead`, dead positions are counted but not played on from.
        """
        copy(self._child.boxes, self._board.goals, self._board.words)
        for player in self._board.regions(self._board.goal_squares):
            if not self._enter(self._live, player, False):
                return False
        onward = cython.declare(cython.bint, through_dead)
        with cython.nogil:
            complete = self._spread(self._live, True, True)
            copy(self._child.boxes, self._board.boxes, self._board.words)
            complete = complete and self._enter(self._reached, self._board.player, False)
            complete = complete and self._spread(self._reached, False, onward)
        return bool(complete)

    def positions(self) -> Iterator[tuple[list[int], int, bool, bool]]:
        """The boxes, the player, whether it is live, and whether a losing push leads to it."""
        for number in range(self._reached.count):
            boxes = self._board.listed(stored_state(self._reached, number).boxes)
            finding = finding_at(self._reached, number)
            yield boxes, finding.player, bool(finding.live), bool(finding.losing)

    def _spread(self, table: HashTable, backward: bool, through_dead: bool) -> bool:
        words, boxes = self._board.words, self._node.boxes
        number = 0
        while number < table.count:
            copy_state(self._node, stored_state(table, number), words)
            is_live = finding_at(table, number).live
            number += 1
            if not is_live and not through_dead:
                continue
            self._board.reach(self._reach, boxes, self._node.player)
            for i in range(
                self._board.single_moves(self._pushes, boxes, boxes, self._reach, backward)
            ):
                push = self._pushes + i
                copy(self._child.boxes, boxes, words)
                move_box(self._child.boxes, push.source, push.target)
                player = self._board.step[push.target][push.side]
                if not self._enter(table, player, is_live and not backward):
                    return False
        return True

    def _enter(self, table: HashTable, player: int, from_live: bool) -> bool:
        """Record `_child`. False at a limit."""
        child = self._child
        child.player = self._board.reach(self._child_reach, child.boxes, player)
        code = state_code(child, self._board.words)
        number = find_state(table, child, code)
        if number < 0:
            number = add_state(table, child, code)
            if not 0 <= number < self._most:
                return False
            finding = finding_at(table, number)
            finding.player, finding.losing = player, False
            finding.live = flag(find_state(self._live, child, code) >= 0)
        finding = finding_at(table, number)
        if from_live and not finding.live and not finding.losing:
            finding.player, finding.losing = player, True
        return not self._board.budget.stopped()
