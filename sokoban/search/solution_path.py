"""A solution as a sequence of positions, and how far any other position is from it.

Time counts pushes. A position's *gap* is the fewest of its boxes that are out of place against
any one time.
"""

from __future__ import annotations

import cython
from cython.cimports.sokoban.engine.board import Board
from cython.cimports.sokoban.engine.walk_distances import WalkDistances
from cython.cimports.sokoban.heuristics.dual_potentials import PUSH_COST
from cython.cimports.sokoban.native.bits import (
    Bits,
    clear,
    copy,
    count_common,
    drop,
    has,
    highest,
    lesser,
    lowest,
    put,
    sum_over,
    wide,
)
from cython.cimports.sokoban.native.memory import Arena
from cython.cimports.sokoban.search.cost_to_go import CostToGo

from sokoban.search.base import Path


class SolutionPath:
    """Holds the boxes at each time, and for each square the times at which it has a box.

    `spare_pushes` and `spare_moves` say by time what the rest costs beyond its `CostToGo`.
    """

    def __init__(self, board: Board, cost_to_go: CostToGo, made: Path) -> None:
        """The moves are counted with the shortest walks between the pushes."""
        self._board = board
        self.made = made
        self.pushes = len(made)
        times = self.pushes + 1
        self._span = (times + 63) // 64
        self._arena = Arena(self._board.budget)
        self._positions = self._arena.words(wide(times) * self._board.words)
        self._occupied = self._arena.words(wide(self._span) * self._board.size)
        self._near = self._arena.words(3 * self._span)
        self._source = self._arena.ints(times)
        self._target = self._arena.ints(times)
        self._run_start = self._arena.ints(times + 1)
        self.spare_pushes = self._arena.ints(times)
        self.spare_moves = self._arena.ints(times)
        for time in range(self.pushes):
            self._source[time], self._target[time] = made[time]
        self._first, self._last = 0, -1
        walks, stand = WalkDistances(board), self._arena.words(self._board.words)
        costs = cython.cast(CostToGo, cost_to_go)
        with cython.nogil:
            self._replay(costs, walks, stand)

    def cost(self, by_moves: bool) -> tuple[int, int]:
        return (self.moves, self.pushes) if by_moves else (self.pushes, self.moves)

    def fill_order(self) -> list[int]:
        """The goals, in the order in which they get their last box."""
        arrivals = dict.fromkeys(self._board.box_squares)
        for time in range(self.pushes):
            del arrivals[self._source[time]]
            arrivals[self._target[time]] = None
        return list(arrivals)

    def _replay(self, cost_to_go: CostToGo, walks: WalkDistances, stand: Bits) -> None:
        words = self._board.words
        boxes, player = self._positions, self._board.player
        copy(boxes, self._board.boxes, words)
        self._runs = self.moves = 0
        for time in range(self.pushes + 1):
            if self._board.budget.stopped():
                return
            self.spare_pushes[time] = -PUSH_COST * time - sum_over(boxes, cost_to_go.pushes, words)
            self.spare_moves[time] = (
                cost_to_go.player[player]
                - PUSH_COST * self.moves
                - sum_over(boxes, cost_to_go.moves, words)
            )
            for i in range(words):
                rest = boxes[i]
                while rest:
                    put(self._occupied + wide(64 * i + lowest(rest)) * self._span, time)
                    rest &= rest - 1
            source, target = self._source[time], self._target[time]
            if time == 0 or time == self.pushes or source != self._target[time - 1]:
                self._run_start[self._runs] = time
                self._runs += 1
            if time < self.pushes:
                clear(stand, words)
                put(stand, 2 * source - target)
                walks.measure(stand, boxes, player, self._board.size)
                self.moves += walks.steps[2 * source - target] + 1
                player = source
                copy(boxes + words, boxes, words)
                boxes += words
                drop(boxes, source)
                put(boxes, target)
            self._board.work += 4 + self._board.box_count // 2
        self._run_start[self._runs] = self.pushes + 1
        for time in range(self.pushes + 1):
            self.spare_pushes[time] += PUSH_COST * self.pushes
            self.spare_moves[time] += PUSH_COST * self.moves

    def locate(self, boxes: Bits, gap: int) -> None:
        """Note the times from which a position of this gap is as far, or one or two further."""
        words, near = self._board.words, self._near
        for i in range(3 * self._first, 3 * self._last + 3):
            near[i] = 0
        self._first, self._last, self._gap = self._span, -1, gap
        run = looked = 0
        while run < self._runs:
            start = self._run_start[run]
            position = self._positions + wide(start) * words
            over = self._board.box_count - count_common(boxes, position, words) - gap
            looked += words
            # The pushes of one box in a row change the difference by one at most.
            if over > 3:
                run += over - 3
                continue
            run += 1
            for time in range(start, self._run_start[run]):
                if over < 3:
                    near[3 * (time >> 6) + over] |= wide(1) << (time & 63)
                    self._first = lesser(self._first, time >> 6)
                    self._last = time >> 6
                over += has(boxes, self._source[time]) - has(boxes, self._target[time])
                looked += 1
        self._board.work += looked // 5

    def gap_after(self, source: int, target: int) -> int:
        """The gap after one push from the position located. Sets `time` to its latest match."""
        sources = self._occupied + wide(source) * self._span
        targets = self._occupied + wide(target) * self._span
        change = 2
        for i in range(self._first, self._last + 1):
            near = self._near + 3 * i
            closer, further = targets[i] & ~sources[i], sources[i] & ~targets[i]
            level = ~(closer | further)
            if near[0] & closer:
                change = -1
                self.time = 64 * i + highest(near[0] & closer)
            elif change >= 0 and near[0] & level | near[1] & closer:
                change = 0
                self.time = 64 * i + highest(near[0] & level | near[1] & closer)
            elif change >= 1 and near[0] | near[1] & level | near[2] & closer:
                change = 1
                self.time = 64 * i + highest(near[0] | near[1] & level | near[2] & closer)
        return self._gap + change
