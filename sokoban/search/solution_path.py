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
    copy,
    count_common,
    drop,
    flag,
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
from cython.cimports.sokoban.search.solution_path import cost_of_push

from sokoban.model.score import ORDERS, SECONDARY, Criterion, Score
from sokoban.search.base import Path

# When a secondary count comes first, one of it is worth so many moves to vicinity search. More
# would trade longer walks for it, and spread the search over more layers.
_WEIGHT = 24


class SolutionPath:
    """Holds the boxes at each time, and for each square the times at which it has a box.

    `spare_pushes` and `spare_moves` say by time what the rest costs beyond its `CostToGo`.
    Moves are weighted: they include the secondary count, if one comes first in `metric`.
    `gets_out` says whether the player can walk to the way out at the end.
    """

    def __init__(
        self, board: Board, cost_to_go: CostToGo, made: Path, metric: Criterion, way_out: int
    ) -> None:
        """The moves are counted with the shortest walks: between the pushes, and to any way out."""
        self.metric, self.way_out = metric, way_out
        first = ORDERS[metric][0]
        self.weights = {"moves": 1} | {name: _WEIGHT * (name == first) for name in SECONDARY}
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
        walks = WalkDistances(board)
        costs = cython.cast(CostToGo, cost_to_go)
        with cython.nogil:
            self._replay(costs, walks)
        self.score = Score(self._moves, self.pushes, self._lines, self._changes, self._sessions)

    @property
    def rank(self) -> tuple[int, ...]:
        return self.score.rank(self.metric)

    def fill_order(self) -> list[int]:
        """The goals, in the order in which they get their last box."""
        arrivals = dict.fromkeys(self._board.box_squares)
        for time in range(self.pushes):
            del arrivals[self._source[time]]
            arrivals[self._target[time]] = None
        return list(arrivals)

    def _replay(self, cost_to_go: CostToGo, walks: WalkDistances) -> None:
        words = self._board.words
        boxes, player = self._positions, self._board.player
        copy(boxes, self._board.boxes, words)
        self._runs = self.weighted_moves = 0
        self._moves = self._lines = self._changes = self._sessions = 0
        for time in range(self.pushes + 1):
            if self._board.budget.stopped():
                return
            self.spare_pushes[time] = -PUSH_COST * time - sum_over(boxes, cost_to_go.pushes, words)
            self.spare_moves[time] = (
                cost_to_go.player[player]
                - PUSH_COST * self.weighted_moves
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
                walk = walks.between(boxes, player, 2 * source - target)
                other_box = flag(time == 0 or source != self._target[time - 1])
                self.weighted_moves += 1 + cost_of_push(self.weights, walk, other_box)
                self._moves += 1 + walk
                self._lines += flag(walk > 0 or other_box)
                self._changes += other_box
                self._sessions += flag(walk > 0 or time == 0)
                player = source
                copy(boxes + words, boxes, words)
                boxes += words
                drop(boxes, source)
                put(boxes, target)
            self._board.work += 4 + self._board.box_count // 2
        walk = walks.between(boxes, player, self.way_out)
        self.gets_out = walk >= 0
        self._moves += walk
        self.weighted_moves += walk
        self._run_start[self._runs] = self.pushes + 1
        for time in range(self.pushes + 1):
            self.spare_pushes[time] += PUSH_COST * self.pushes
            self.spare_moves[time] += PUSH_COST * self.weighted_moves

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
