"""Shortens the walks of a solution by making the same pushes in another order.

It exchanges two neighbouring stretches of box lines, which also moves a stretch earlier or later.
A line is known by its squares and not by its box, so where two routes cross, the boxes can trade
them. Unlike vicinity search it does not mind how many boxes the stretches move.
"""

from __future__ import annotations

import cython
from cython.cimports.sokoban.deadlocks.pruner import Pruner
from cython.cimports.sokoban.engine.states import move_box
from cython.cimports.sokoban.engine.types import SOLVED
from cython.cimports.sokoban.engine.walk_distances import WalkDistances
from cython.cimports.sokoban.native.bits import copy, has, lesser, wide
from cython.cimports.sokoban.search.base import Search
from cython.cimports.sokoban.search.reordering import BoxLine, BoxLines, Replay, Replays
from cython.cimports.sokoban.search.solution_path import SolutionPath, Weights, cost_of_push

from sokoban.model.score import ORDERS
from sokoban.search.base import Path

# Each count outweighs the next by this much, which no one exchange is likely to change that by.
_PRECEDENCE = 1 << 12
# Moves. An exchange that is so far behind is dropped. More would find a few that catch up, slowly.
_SLACK = cython.declare(cython.int, 6)
_SLACK_OF_A_START = cython.declare(cython.int, 40)


class ReorderingSearch(Search):
    """Holds the solution as `BoxLine`s, with one more that stands for its end.

    A step tries the lines from `_middle` on before those from `_start`. It ends as SOLVED once no
    exchange of stretches of up to `span` lines gains anything.
    """

    def __init__(self, pruner: Pruner, path: SolutionPath, span: int) -> None:
        super().__init__(pruner)
        order = [name for name in reversed(ORDERS[path.metric]) if name != "pushes"]
        weights = {name: _PRECEDENCE**place for place, name in enumerate(order)}
        self._weights = cython.cast(Weights, weights)
        self._way_out = path.way_out
        self._span = span
        room = (path.score.pushes + 1) * cython.sizeof(BoxLine)
        self._lines = cython.cast(BoxLines, self.arena.allocate(room))
        self._count = 0
        before = (-1, -1)
        for source, target in path.made:
            if before != (2 * source - target, source):
                line = self._lines + self._count
                line.source, line.step = source, target - source
                self._count += 1
            line.target = target
            before = source, target
        self._positions = self.arena.words(wide(self._count + 1) * self.board.words)
        copy(self._positions, self.board.boxes, self.board.words)
        self._walks = WalkDistances(self.board)
        self._first = cython.cast(Replays, self.arena.allocate(2 * cython.sizeof(Replay)))
        self._second = self._first + 1
        self._first.boxes = self.arena.words(self.board.words)
        self._second.boxes = self.arena.words(self.board.words)
        self._start, self._middle, self._untried = 0, 1, self._count
        self._measure(0)

    def solution(self) -> Path:
        made = []
        for i in range(self._count):
            source, target, step = self._lines[i].source, self._lines[i].target, self._lines[i].step
            made += [(square, square + step) for square in range(source, target, step)]
        return made

    def step(self) -> None:
        start, middle = self._start, self._middle
        if self._untried == 0:
            self.outcome = SOLVED
            return
        if middle >= lesser(self._count, start + self._span + 1):
            self._start = (start + 1) % self._count
            self._middle = self._start + 1
            self._untried -= 1
            return
        self._middle += 1
        self._load(self._first, start)
        skipped = self._lines[middle].cost_before - self._lines[start].cost_before
        for end in range(middle + 1, lesser(self._count, middle + self._span) + 1):
            if not self._play(self._first, end - 1):
                return
            behind = self._first.cost + skipped - self._lines[end].cost_before
            if behind > _SLACK_OF_A_START * self._weights.moves + self._weights.box_lines:
                return
            if self._gains(end):
                self._reverse(start, middle)
                self._reverse(middle, end)
                self._reverse(start, end)
                self._measure(start)
                self._middle, self._untried = start + 1, self._count
                return

    def _gains(self, end: int) -> bool:
        """Whether it pays to make the skipped lines after `_first`, and then the line `end`."""
        lines, replay, middle = self._lines, self._second, self._middle - 1
        replay.player, replay.box = self._first.player, self._first.box
        replay.cost = self._first.cost
        copy(replay.boxes, self._first.boxes, self.board.words)
        before = lines[end + 1].cost_before if end < self._count else self._total
        for line in range(self._start, middle):
            if not self._play(replay, line):
                return False
            rest = lines[middle].cost_before - lines[line + 1].cost_before
            if replay.cost + rest > before + _SLACK * self._weights.moves:
                return False
        return self._play(replay, end) and replay.cost < before

    def _measure(self, start: int) -> None:
        """Note the boxes and the cost before each line that follows this one."""
        words, replay = self.board.words, self._first
        self._load(replay, start)
        for line in range(start, self._count):
            self._play(replay, line)
            self._lines[line + 1].cost_before = replay.cost
            copy(self._positions + wide(line + 1) * words, replay.boxes, words)
        self._play(replay, self._count)
        self._total = replay.cost

    def _load(self, replay: Replays, line: int) -> None:
        copy(replay.boxes, self._positions + wide(line) * self.board.words, self.board.words)
        replay.cost = self._lines[line].cost_before
        replay.box = self._lines[line - 1].target if line else -1
        replay.player = replay.box - self._lines[line - 1].step if line else self.board.player
        self.board.work += 2

    def _play(self, replay: Replays, number: int) -> bool:
        """Walk to a line and make it, if that is legal."""
        if number == self._count:
            walk = self._walks.between(replay.boxes, replay.player, self._way_out)
            replay.cost += walk * self._weights.moves
            return walk >= 0
        line = self._lines + number
        self.board.work += 1
        square = line.source
        if not has(replay.boxes, square):
            return False
        while square != line.target:
            square += line.step
            if has(replay.boxes, square):
                return False
        walk = self._walks.between(replay.boxes, replay.player, line.source - line.step)
        replay.cost += cost_of_push(self._weights, walk, line.source != replay.box)
        move_box(replay.boxes, line.source, line.target)
        replay.player, replay.box = line.target - line.step, line.target
        return walk >= 0

    def _reverse(self, start: int, end: int) -> None:
        """The costs stay where they are, so that the one before `start` remains true."""
        for i in range((end - start) // 2):
            early, late = self._lines + start + i, self._lines + end - 1 - i
            early.source, late.source = late.source, early.source
            early.target, late.target = late.target, early.target
            early.step, late.step = late.step, early.step
