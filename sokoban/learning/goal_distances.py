"""The exact steps or pushes left in a level's positions, by breadth-first search from the goal."""

from __future__ import annotations

import cython
from cython.cimports.libc.string import memset
from cython.cimports.sokoban.engine.board import Board
from cython.cimports.sokoban.engine.states import move_box
from cython.cimports.sokoban.engine.types import side_table
from cython.cimports.sokoban.learning.goal_distances import BOX, WALL, Shorts, enter, row_of
from cython.cimports.sokoban.native.bits import (
    Bits,
    Ints,
    copy,
    digest,
    field,
    flag,
    lowest,
    members,
    wide,
)
from cython.cimports.sokoban.native.hash_table import HashTable, key_of
from cython.cimports.sokoban.native.memory import Arena, Buffer


def _can_pull(onto: int, opposite: int) -> int:
    """1 if the player can step onto one square and pull a box from the opposite one."""
    return flag(onto < WALL) & flag(opposite == BOX)


class GoalDistances:
    """A record is an arrangement of boxes, with a distance for the player on each floor square.

    So a walk needs no lookup. If the search stops at `max_states`, every distance in the table is
    still exact, and it has all that are shorter.

    A slot is a floor square's place in a record. One more slot stands for all the walls.
    """

    def __init__(self, board: Board, by_pushes: bool, max_states: int) -> None:
        self._board, self._by_pushes = board, by_pushes
        budget, words = self._board.budget, self._board.words
        self._arena = Arena(budget)
        self._number_slots()
        self._most_records = min(max_states // self._floor_size, 1 << 29)
        self._table = HashTable(budget, words, self._floor_size // 4 + 1)
        self._boxes = self._arena.words(words)
        self._layer, self._next = Buffer(budget), Buffer(budget)
        self._next_size = self._depth = 0
        with cython.nogil:
            self.complete = self._search()
            self._layer.release()
            self._next.release()

    def _number_slots(self) -> None:
        board = self._board
        self._squares, self._slot_of = self._arena.ints(board.size), self._arena.ints(board.size)
        self._floor_size = members(self._squares, board.floor, board.words)
        for square in range(board.size):
            self._slot_of[square] = self._floor_size
        for slot in range(self._floor_size):
            self._slot_of[self._squares[slot]] = slot
        self._beside = side_table(self._arena, self._floor_size)
        for slot in range(self._floor_size):
            for side in range(4):
                self._beside[slot][side] = self._slot_of[board.step[self._squares[slot]][side]]

    def find(self, boxes: Bits, player: int) -> int:
        """The distance, or -1 if the position is not in the table."""
        number = self._table.find(boxes, digest(boxes, self._board.words, 0))
        return -1 if number < 0 else row_of(self._table, number)[self._slot_of[player]] - 1

    # These return False, or -1, when there is no more room.

    def _search(self) -> bool:
        copy(self._boxes, self._board.goals, self._board.words)
        if self._record() < 0 or not self._make_room(self._floor_size):
            return False
        for slot in range(self._floor_size):
            self._visit(0, slot)
        while self._next_size and self._depth + 2 < WALL:
            self._layer.swap(self._next)
            size, self._next_size = self._next_size, 0
            self._depth += 1
            if not self._go_back(self._layer.data, size):
                return False
        return not self._next_size

    def _make_room(self, entries: int) -> bool:
        """In the next layer, for this many more and the one that `enter` writes in vain."""
        wanted = self._next_size + entries + 1
        return wanted <= self._next.size or self._next.reserve(wanted + wanted // 2)

    def _go_back(self, layer: Bits, size: int) -> bool:
        """Visit the positions that lead to these.

        Those with pulls are gathered at the front for a second loop, so the first has no branch
        that depends on the position.
        """
        if not self._make_room(4 * size):
            return False
        gathered = 0
        for i in range(size):
            number, slot = field(layer[i], 16, 30), field(layer[i], 0, 16)
            row, beside = row_of(self._table, number), cython.cast(Ints, self._beside[slot])
            left, up, right, down = row[beside[0]], row[beside[1]], row[beside[2]], row[beside[3]]
            sides = _can_pull(left, right) | _can_pull(up, down) << 1
            sides |= _can_pull(right, left) << 2 | _can_pull(down, up) << 3
            layer[gathered] = layer[i] | wide(sides) << 46
            gathered += flag(sides)
            if not self._by_pushes:
                self._walk(row, number, slot)
        for i in range(gathered):
            sides = field(layer[i], 46, 4)
            while sides:
                if not self._pull(field(layer[i], 16, 30), field(layer[i], 0, 16), lowest(sides)):
                    return False
                sides &= sides - 1
        return True

    def _pull(self, number: int, slot: int, side: int) -> bool:
        copy(self._boxes, key_of(self._table, number), self._board.words)
        move_box(self._boxes, self._squares[self._beside[slot][side ^ 2]], self._squares[slot])
        earlier = self._record()
        if earlier < 0 or not self._make_room(self._floor_size):
            return False
        self._visit(earlier, self._beside[slot][side])
        return True

    def _record(self) -> int:
        """The number of the record of `_boxes`, which is added if it is new."""
        words = self._board.words
        code = digest(self._boxes, words, 0)
        number = self._table.find(self._boxes, code)
        if number >= 0 or self._table.count >= self._most_records:
            return number
        number = self._table.add(self._boxes, code)
        if number >= 0:
            row = row_of(self._table, number)
            memset(row, 0, 2 * self._floor_size)
            row[self._floor_size] = WALL
            for i in range(words):
                rest = self._boxes[i]
                while rest:
                    row[self._slot_of[64 * i + lowest(rest)]] = BOX
                    rest &= rest - 1
        return number

    def _visit(self, number: int, slot: int) -> None:
        """Where only pushes count, the player's whole region has one distance."""
        row, first = row_of(self._table, number), self._next_size
        self._next_size += enter(self._next.data + first, row, number, slot, self._depth)
        while self._by_pushes and first < self._next_size:
            self._walk(row, number, field(self._next.data[first], 0, 16))
            first += 1

    def _walk(self, row: Shorts, number: int, slot: int) -> None:
        beside, depth = cython.cast(Ints, self._beside[slot]), self._depth
        end = self._next.data + self._next_size
        end += enter(end, row, number, beside[0], depth)
        end += enter(end, row, number, beside[1], depth)
        end += enter(end, row, number, beside[2], depth)
        end += enter(end, row, number, beside[3], depth)
        self._next_size = end - self._next.data
