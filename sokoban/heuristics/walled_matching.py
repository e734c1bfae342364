"""The matching bound over distances that go round the boxes which will never move again."""

from __future__ import annotations

from collections.abc import Iterable

import cython
from cython.cimports.sokoban.deadlocks.freeze import Freeze
from cython.cimports.sokoban.engine.distances import DistanceTable
from cython.cimports.sokoban.engine.obstacles import Obstacles
from cython.cimports.sokoban.engine.states import States
from cython.cimports.sokoban.engine.types import UNREACHABLE
from cython.cimports.sokoban.engine.walls_cache import WallsCache
from cython.cimports.sokoban.heuristics.assignment import Assignment
from cython.cimports.sokoban.heuristics.heuristic import Heuristic
from cython.cimports.sokoban.native.bits import (
    Bits,
    Ints,
    copy,
    first,
    has,
    lesser,
    lowest,
    minus,
    same,
)
from cython.cimports.sokoban.native.memory import Arena

# Each miss measures every distance again, so a larger cache trades memory for time.
_CACHE_WORDS = 1 << 21


class WalledMatching:
    """An `Assignment` that is pointed at a table of distances for each set of walls."""

    def __init__(self, distances: DistanceTable) -> None:
        """Needs `distances.has_table`."""
        self._distances = distances
        self._board = self._distances.board
        self._obstacles = Obstacles(self._board)
        self._assignment = Assignment(distances)
        self._arena = Arena(self._board.budget)
        words, size, count = self._board.words, self._board.size, self._distances.count
        table_words = (count * self._distances.side_graph.count + 1) // 2
        self._cache = WallsCache(self._board, table_words, _CACHE_WORDS, count**3)
        self._free = self._arena.words(words)
        self._walls = self._arena.words(words)
        self._reaches = self._arena.ints(size)
        self._distance = self._arena.ints(4 * size)
        self._queue = self._arena.ints(4 * size)
        self._used = False

    def bound_of(self, boxes: Iterable[int], walls: Iterable[int], player: int) -> int | None:
        arena = Arena(self._board.budget)
        total = self.bound(self._board.bits(arena, boxes), self._board.bits(arena, walls), player)
        return None if total == UNREACHABLE else total

    def bound(self, boxes: Bits, walls: Bits, player: int) -> int:
        """`walls` are some of the boxes, all on targets."""
        words = self._board.words
        if not self._used or not same(walls, self._walls, words):
            self._used = True
            copy(self._walls, walls, words)
            table = cython.cast(Ints, self._cache.table_for(walls))
            if self._cache.missed:
                self._measure(table, walls)
            self._assignment.use(table)
        return self._assignment.update(boxes, player)

    def _measure(self, table: Ints, walls: Bits) -> None:
        box_side, count = self._distances.side_graph.box_side, self._distances.count
        minus(self._free, self._board.floor, walls, self._board.words)
        self._obstacles.place(walls)
        for square in range(self._board.size):
            if has(self._free, square):
                self._reaches[square] = self._obstacles.sides(square)
        for i in range(count * self._distances.side_graph.count):
            table[i] = UNREACHABLE
        for number in range(count):
            target = self._distances.target_squares[number]
            for side in range(4):
                table[box_side[target][side] * count + number] = 0
            if has(walls, target):
                continue
            for i in range(self._search(target)):
                # Walls only split box sides, so each of the open board takes the best of its parts.
                at = box_side[self._queue[i] >> 2][self._queue[i] & 3] * count + number
                table[at] = lesser(table[at], self._distance[self._queue[i]] - 1)
                self._distance[self._queue[i]] = 0
        self._board.work += 2 * self._board.size

    def _search(self, target: int) -> int:
        """Queue each square and side that leads to the target, with its distance plus one."""
        step, free, distance, queue = self._board.step, self._free, self._distance, self._queue
        end = 0
        for side in range(4):
            if has(free, step[target][side]):
                distance[4 * target + side] = 1
                queue[end] = 4 * target + side
                end += 1
        head = 0
        while head < end:
            square, side = queue[head] >> 2, queue[head] & 3
            head += 1
            origin = self._distances.destination(square, side ^ 2)
            if not has(free, origin) or not has(free, step[origin][side]):
                continue
            sides = 0 if distance[4 * origin + side] else self._reaches[origin] >> 4 * side & 15
            while sides:
                queue[end] = 4 * origin + lowest(sides)
                distance[queue[end]] = distance[4 * square + side] + 1
                end += 1
                sides &= sides - 1
        self._board.work += end
        return end


class FrozenWallsHeuristic(Heuristic):
    """That bound with the frozen boxes as walls, or 0 where there are none."""

    def __init__(self, distances: DistanceTable) -> None:
        super().__init__(distances, admissible=True)
        self._matching = WalledMatching(distances)
        self._freeze = Freeze(distances)

    def evaluate(self, state: States) -> int:
        if self._freeze.find(state.boxes):
            return UNREACHABLE
        if first(self._freeze.frozen, self.board.words) < 0:
            return 0
        return self._matching.bound(state.boxes, self._freeze.frozen, state.player)
