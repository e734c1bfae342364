"""Pulls boxes away from the solved position, a layer at a time, and picks a place to start.

Every position reached can be solved by undoing its pulls. In a full sweep its layer is the fewest
pushes that solve it. A beam follows only the farthest positions of each layer, so it scores them
by a lower bound instead.
"""

from __future__ import annotations

import cython
from cython.cimports.sokoban.engine.board import Board
from cython.cimports.sokoban.engine.types import (
    NO_PARENT,
    link,
    link_parent,
    link_source,
    link_target,
)
from cython.cimports.sokoban.native.bits import (
    Bits,
    clear,
    copy,
    count_common,
    digest,
    drop,
    field,
    greater,
    has,
    lesser,
    members,
    put,
)
from cython.cimports.sokoban.native.hash_table import HashTable
from cython.cimports.sokoban.native.memory import Arena

# A record's key is its boxes and the player's region. These notes follow it. `_OPENERS` is the
# set of boxes that a solution with the fewest changes can begin with.
_LINK = cython.declare(cython.int, 0)
_RUNS = cython.declare(cython.int, 1)
_DISTANCE = cython.declare(cython.int, 2)
_OPENERS = cython.declare(cython.int, 3)

_CHANGE_WEIGHT = cython.declare(cython.int, 3)
_GAPS = cython.declare(cython.int, 256)
# Layers without a better position after which a beam gives up.
_PATIENCE = cython.declare(cython.int, 12)


class Sweep:
    def __init__(self, board: Board) -> None:
        self._board = board
        words = board.words
        self._words = words
        arena = Arena(board.budget)
        self._arena = arena
        self._table = HashTable(board.budget, words + 1, _OPENERS + words)
        self._distance = arena.ints(board.size)
        self._pulls = arena.ints(4 * board.size)
        self._gaps = arena.ints(_GAPS)
        self._parent = arena.words(2 * words + 1 + _OPENERS)
        self._child = arena.words(words + 1)
        self._reach = arena.words(words)
        self._after = arena.words(words)
        self.live = 0
        """The number of squares from which a box can reach a goal."""
        self.merit = self.score = self.changes = 0
        self._spread_distances()

    @property
    def positions(self) -> int:
        return self._table.count

    def run(self, least: int, most: int, beam: int) -> None:
        """Choose a start that scores from `least` to `most`, or else as near as there is.

        `beam` is how many positions of each layer to follow, or 0 for all of them.
        """
        self._least, self._most, self._beam = least, most, beam
        board = self._board
        copy(self._child, board.goals, self._words)
        for player in board.regions(board.goal_squares):
            self._child[self._words] = player
            number = self._table.add(self._child, digest(self._child, self._words + 1, 0))
            if number < 0:
                raise MemoryError
            clear(self._notes(number), _OPENERS + self._words)
            self._notes(number)[_LINK] = link(NO_PARENT, 0, 0, 0)
        start = pushes = improved = 0
        while start < self._table.count and (
            pushes - improved < _PATIENCE if beam else pushes < most
        ):
            end = self._table.count
            self._deepen(start, end)
            start = end
            pushes += 1
            if self._judge(start, self._table.count, pushes):
                improved = pushes

    def chosen(self) -> tuple[list[int], int, list[tuple[int, int]]]:
        """The start's boxes and player, and the source and target of each push."""
        record = self._table.record(self._chosen)
        pushes = []
        step = self._notes(self._chosen)[_LINK]
        while link_parent(step) != NO_PARENT:
            pushes.append((link_target(step), link_source(step)))
            step = self._notes(link_parent(step))[_LINK]
        return self._board.listed(record), record[self._words], pushes

    def _spread_distances(self) -> None:
        """Pushes from each square to its nearest goal, with no other box in the way."""
        board = self._board
        queue = self._pulls
        seen = self._reach
        copy(seen, board.goals, self._words)
        end = members(queue, seen, self._words)
        while self.live < end:
            square = queue[self.live]
            self.live += 1
            for side in range(4):
                target = board.step[4 * square + side]
                beyond = board.step[4 * target + side]
                if has(board.floor, target) and has(board.floor, beyond) and not has(seen, target):
                    put(seen, target)
                    self._distance[target] = self._distance[square] + 1
                    queue[end] = target
                    end += 1

    def _notes(self, number: int) -> Bits:
        return self._table.record(number) + self._words + 1

    def _score(self, number: int, pushes: int) -> int:
        notes = self._notes(number)
        if not self._beam:
            return pushes + _CHANGE_WEIGHT * (field(notes[_RUNS], 0, 31) - 1)
        placed = count_common(self._table.record(number), self._board.goals, self._words)
        runs = self._board.box_count - placed
        return field(notes[_DISTANCE], 0, 31) + _CHANGE_WEIGHT * (runs - 1)

    def _judge(self, start: int, end: int, pushes: int) -> bool:
        """Whether a layer holds a better start than any before it."""
        board = self._board
        before = self.merit
        for number in range(start, end):
            score = self._score(number, pushes)
            if score > self._most:
                continue
            placed = count_common(self._table.record(number), board.goals, self._words)
            changes = field(self._notes(number)[_RUNS], 0, 31) - 1
            merit = score
            if score >= self._least and not self._beam:
                # Taking turns and detours make a puzzle; more pushes alone make a chore.
                detours = pushes - field(self._notes(number)[_DISTANCE], 0, 31)
                merit = self._least + greater(0, 4 * changes + detours - 6 * placed)
            if merit > self.merit and (self._beam or 3 * placed <= board.box_count):
                self.merit, self.score, self.changes = merit, score, changes
                self._chosen = number
        return self.merit > before

    def _gap(self, number: int, best: int) -> int:
        """How far a position is behind the best. Its hash breaks ties, to keep a beam varied."""
        noise = field(digest(self._table.record(number), self._words + 1, 0), 0, 5)
        return lesser(16 * (best - self._score(number, 0)) + noise, _GAPS - 1)

    def _deepen(self, start: int, end: int) -> int:
        self._newest = end
        if not self._beam or end - start <= self._beam:
            for number in range(start, end):
                self._expand(number)
            return 0
        best = 0
        for number in range(start, end):
            best = greater(best, self._score(number, 0))
        for gap in range(_GAPS):
            self._gaps[gap] = 0
        for number in range(start, end):
            self._gaps[self._gap(number, best)] += 1
        widest = 0
        room = self._beam
        while self._gaps[widest] < room:
            room -= self._gaps[widest]
            widest += 1
        for number in range(start, end):
            gap = self._gap(number, best)
            if gap == widest:
                room -= 1
            if gap < widest or (gap == widest and room >= 0):
                self._expand(number)
        return 0

    def _expand(self, number: int) -> int:
        board, words = self._board, self._words
        boxes, child = self._parent, self._child
        # A copy, because adding records moves them.
        copy(boxes, self._table.record(number), 2 * words + 1 + _OPENERS)
        known = boxes + words + 1
        board.reach(self._reach, boxes, field(boxes[words], 0, 31))
        for i in range(board.single_moves(self._pulls, boxes, boxes, self._reach, True)):
            source, side = self._pulls[i] >> 2, self._pulls[i] & 3
            target = board.step[4 * source + side]
            copy(child, boxes, words)
            drop(child, source)
            put(child, target)
            child[words] = board.reach(self._after, child, board.step[4 * target + side])
            code = digest(child, words + 1, 0)
            runs = known[_RUNS] + 1 - has(known + _OPENERS, source)
            found = self._table.find(child, code)
            if found < 0:
                found = self._table.add(child, code)
                if found < 0:
                    raise MemoryError
                self._notes(found)[_RUNS] = runs + 1
            notes = self._notes(found)
            if found < self._newest or runs > notes[_RUNS]:
                continue
            if runs < notes[_RUNS]:
                notes[_LINK] = link(number, source, target, side)
                notes[_RUNS] = runs
                notes[_DISTANCE] = (
                    known[_DISTANCE] + self._distance[target] - self._distance[source]
                )
                clear(notes + _OPENERS, words)
            put(notes + _OPENERS, target)
        return 0
