"""All the detectors for one direction of play, cheapest first, each switchable and counted."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from cython.cimports.sokoban.deadlocks.corridor import Corridor
from cython.cimports.sokoban.deadlocks.freeze import Freeze
from cython.cimports.sokoban.deadlocks.learned import LearnedDeadlocks
from cython.cimports.sokoban.deadlocks.learner import Learner
from cython.cimports.sokoban.deadlocks.matching import Matching
from cython.cimports.sokoban.deadlocks.picorral import PiCorral
from cython.cimports.sokoban.deadlocks.statistics import (
    DetectorStatistics,
    clock_in,
    clock_out,
    close_call,
)
from cython.cimports.sokoban.engine.box_sides import BoxSideGraph
from cython.cimports.sokoban.engine.distances import DistanceTable
from cython.cimports.sokoban.engine.types import (
    CORRAL,
    CORRIDOR,
    DEAD_SQUARES,
    DIAGONAL,
    FREEZE,
    MATCHING,
    PATTERNS,
    PI_CORRAL,
    ROOM,
)
from cython.cimports.sokoban.native.bits import Bits, clear, copy, first, has, within
from cython.cimports.sokoban.native.memory import Arena

from sokoban.engine.routes import MOST_SQUARES


class Pruner:
    def __init__(
        self,
        side_graph: BoxSideGraph,
        backward: bool,
        statistics: DetectorStatistics,
        rooms: Sequence[Collection[int]] | None = (),
    ) -> None:
        """With None for `rooms`, the costly tests are left out until `deepen`."""
        self.board = side_graph.board
        self.statistics = statistics
        targets = self.board.box_squares if backward else self.board.goal_squares
        self.distances = DistanceTable(
            side_graph, backward, targets, self.statistics.on[DEAD_SQUARES]
        )
        self._freeze = Freeze(self.distances)
        self._corridor = Corridor(self.distances)
        self._corrals = PiCorral(self.distances)
        self._arena = Arena(self.board.budget)
        self._nothing = self._arena.words(self.board.words)
        self._matching: Matching = None
        self.learned: LearnedDeadlocks = None
        self.learner: Learner = None
        if rooms is not None:
            self.deepen(rooms)

    def deepen(self, rooms: Sequence[Collection[int]]) -> None:
        if self.board.size <= MOST_SQUARES:
            self._matching = Matching(self.distances)
            learned = LearnedDeadlocks(self.board)
            self.learner = Learner(self.distances, self.statistics, learned, rooms)
            self.learned = learned  # last, as the sign that all are there

    def bad_square(self, square: int, side: int) -> bool:
        if not self.statistics.on[DEAD_SQUARES]:
            return False
        since = clock_in(self.statistics)
        return close_call(
            self.statistics, DEAD_SQUARES, since, not self.distances.alive[square] >> side & 1
        )

    def bad_move(self, boxes: Bits, moved: int, side: int) -> bool:
        """The tests that look only round the box that has just been moved from this side."""
        if self.statistics.on[FREEZE]:
            since = clock_in(self.statistics)
            if close_call(self.statistics, FREEZE, since, self._freeze.kills(boxes, moved)):
                return True
        if self.distances.backward or not self.statistics.on[CORRIDOR]:
            return False
        since = clock_in(self.statistics)
        return close_call(
            self.statistics, CORRIDOR, since, self._corridor.kills(boxes, moved, side)
        )

    def known_dead(self, boxes: Bits, player: int) -> bool:
        if self.learned is None or not self.learned.count:
            return False
        since = clock_in(self.statistics)
        known = self.learned.match(boxes, player, self.distances.targets)
        return close_call(self.statistics, PATTERNS, since, known)

    def bad_start(self, boxes: Bits, player: int) -> bool:
        """The tests that `bad_square` and `bad_move` would have made on the way here."""
        for square in range(self.board.size):
            if has(boxes, square) and self.bad_square(
                square, self.distances.side_graph.side_towards(square, player)
            ):
                return True
        return self.statistics.on[FREEZE] and self.statistics.note(FREEZE, self._freeze.find(boxes))

    def bad_position(self, boxes: Bits, reach: Bits, player: int, moved: int) -> bool:
        """The costly tests, for a position that is about to be expanded."""
        if self.learned is None:
            return False
        if self.known_dead(boxes, player):
            return True
        if self.statistics.on[MATCHING]:
            since = clock_in(self.statistics)
            frozen = self._freeze.frozen
            if self._freeze.find(boxes):
                if self.statistics.on[FREEZE]:
                    return close_call(self.statistics, FREEZE, since, True)
                clear(frozen, self.board.words)
            if close_call(self.statistics, MATCHING, since, self._matching.fails(boxes, frozen)):
                return True
        if self.statistics.timed:
            return self._refutes_timed(boxes, reach, player, moved)
        return self.learner.refutes(boxes, reach, player, moved, True)

    def _refutes_timed(self, boxes: Bits, reach: Bits, player: int, moved: int) -> bool:
        """The learner's detectors in its own order, but one to a call, so that each is clocked."""
        corral, diagonal, room = (
            self.statistics.on[CORRAL],
            self.statistics.on[DIAGONAL],
            self.statistics.on[ROOM],
        )
        refuted = False
        for detector in range(CORRAL, ROOM + 1):
            self.statistics.on[CORRAL] = corral and detector == CORRAL
            self.statistics.on[DIAGONAL] = diagonal and detector == DIAGONAL
            self.statistics.on[ROOM] = room and detector == ROOM
            if self.statistics.on[detector] and not refuted:
                since = clock_in(self.statistics)
                refuted = self.learner.refutes(boxes, reach, player, moved, True)
                clock_out(self.statistics, detector, since)
        self.statistics.on[CORRAL] = corral
        self.statistics.on[DIAGONAL] = diagonal
        self.statistics.on[ROOM] = room
        return refuted

    def restrict(self, out: Bits, boxes: Bits, reach: Bits) -> bool:
        """Set `out` to the boxes worth moving next. False if that proves the position lost."""
        if self.distances.backward or not self.statistics.on[PI_CORRAL]:
            copy(out, boxes, self.board.words)
            return True
        since = clock_in(self.statistics)
        pushes = self._corrals.restrict(out, boxes, reach, self.distances.targets)
        narrowed = not within(boxes, out, self.board.words)
        close_call(self.statistics, PI_CORRAL, since, pushes == 0 or narrowed)
        return pushes != 0

    def restrict_group(self, out: Bits, boxes: Bits, reach: Bits, player: int, moved: int) -> bool:
        """Like `restrict`, for some of a position's boxes. With a box `moved`, try to learn too."""
        copy(out, boxes, self.board.words)
        if self.learned is not None:
            if self.learned.count and self.learned.match(boxes, player, self._nothing):
                return False
            if moved >= 0 and self.learner.refutes(boxes, reach, player, moved, False):
                return False
        if self.distances.backward or not self.statistics.on[PI_CORRAL]:
            return True
        return self._corrals.restrict(out, boxes, reach, self._nothing) != 0

    def is_dead(self, boxes: Iterable[int], player: int) -> bool:
        """Put one position to every test, as if each box beside the player had just moved."""
        arena = Arena(self.board.budget)
        placed = self.board.bits(arena, boxes)
        reach = arena.words(self.board.words)
        self.board.reach(reach, placed, player)
        if self.bad_start(placed, player):
            return True
        moved = first(placed, self.board.words)
        for side in range(4):
            beside = self.board.neighbour(player, side)
            if has(placed, beside):
                moved = beside
                if self.bad_move(placed, moved, side ^ 2):
                    return True
        if self.bad_position(placed, reach, player, moved):
            return True
        return not self.restrict(arena.words(self.board.words), placed, reach)
