"""Picks groups of boxes that may be lost, has them proved, and keeps the smallest proof.

Three kinds of group are suspected: the fence of one corral; a knot of boxes and sealed squares
that is left when the loose boxes are gone, such as a closed diagonal; and the boxes in a small
room. A group is tried when first seen and again, with more effort, each time its sightings have
multiplied. So effort goes where the search is spending its own.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence

import cython
from cython.cimports.sokoban.deadlocks.learned import LearnedDeadlocks
from cython.cimports.sokoban.deadlocks.prover import Prover
from cython.cimports.sokoban.deadlocks.statistics import DetectorStatistics
from cython.cimports.sokoban.engine.distances import DistanceTable
from cython.cimports.sokoban.engine.types import CORRAL, DIAGONAL, PATTERNS, ROOM
from cython.cimports.sokoban.native.bits import (
    Bits,
    clear,
    common,
    copy,
    digest,
    drop,
    field,
    first,
    flag,
    has,
    lesser,
    members,
    minus,
    put,
    size_of,
    union,
    wide,
)
from cython.cimports.sokoban.native.memory import Arena

_LARGEST_ROOM = 30
_MOST_SIGHTINGS = cython.declare(cython.int, 0xFFFF)
_ALLOWANCE = cython.declare(cython.int, 100_000)
_LARGEST_GROUP = cython.declare(cython.int, 40)
_FIRST = cython.declare(cython.int, 30)
_RATE = cython.declare(cython.int, 8)
_CLUSTER_MARGIN = cython.declare(cython.int, 1)
_SHARE = cython.declare(cython.int, 5)


class Learner:
    def __init__(
        self,
        distances: DistanceTable,
        statistics: DetectorStatistics,
        learned: LearnedDeadlocks,
        rooms: Sequence[Collection[int]],
    ) -> None:
        self._distances = distances
        self._board = distances.board
        self._statistics = statistics
        self._learned = learned
        self._prover = Prover(distances, learned)
        self._arena = Arena(self._board.budget)
        words = self._board.words
        affordable = int(self._board.budget.limit // 256).bit_length()
        self._index_bits = min(17, 8 + self._board.box_count, max(8, affordable))
        self._sightings = self._arena.words(1 << self._index_bits)
        self._sealed = self._arena.words(words)
        self._area = self._arena.words(words)
        self._group = self._arena.words(words)
        self._zone = self._arena.words(words)
        self._pending = self._arena.words(words)
        self._region = self._arena.words(words)
        self._core = self._arena.words(words)
        self._span = self._arena.words(words)
        self._squares = self._arena.ints(4 * self._board.box_count)
        self._room_of = self._arena.ints(self._board.size)
        small = [room for room in rooms if len(room) <= _LARGEST_ROOM]
        self._rooms = self._arena.words((len(small) + 1) * words)
        for number, room in enumerate(small, 1):
            for square in room:
                self._room_of[square] = number
                put(self._rooms + self._room_of[square] * words, square)
        self.spent = 0

    def refutes(self, boxes: Bits, reach: Bits, player: int, moved: int, whole: bool) -> bool:
        """Unless the boxes are the `whole` set, no target is known to be empty."""
        self._whole = whole
        self._boxes = boxes
        self._player = player
        return (
            (self._statistics.on[CORRAL] and self._corrals(reach))
            or (self._statistics.on[DIAGONAL] and self._clusters(reach))
            or (self._statistics.on[ROOM] and self._room(moved))
        )

    def _corrals(self, reach: Bits) -> bool:
        words = self._board.words
        for i in range(words):
            self._sealed[i] = self._board.floor[i] & ~self._boxes[i] & ~reach[i]
        square = first(self._sealed, words)
        if square >= 0 and self._distances.backward:
            # Pulls can shut the player in.
            copy(self._area, reach, words)
            if self._fenced():
                return True
        while square >= 0:
            self._board.area(self._area, self._sealed, square)
            minus(self._sealed, self._sealed, self._area, words)
            if self._fenced():
                return True
            square = first(self._sealed, words)
        return False

    def _fenced(self) -> bool:
        """Suspect the boxes round `_area`, and those that touch them."""
        self._board.grow(self._group, self._area)
        common(self._group, self._group, self._boxes, self._board.words)
        self._board.grow(self._group, self._group)
        common(self._group, self._group, self._boxes, self._board.words)
        return self._suspect(CORRAL, 0)

    def _clusters(self, reach: Bits) -> bool:
        words = self._board.words
        core = self._core
        copy(core, self._boxes, words)
        copy(self._region, reach, words)
        loosened = True
        while loosened:
            loosened = False
            count = self._board.single_moves(
                self._squares, core, core, self._region, self._distances.backward
            )
            for i in range(count):
                source = self._squares[i] >> 2
                if has(core, source) and self._is_loose(source, self._squares[i] & 3):
                    drop(core, source)
                    put(self._region, source)
                    loosened = True
            if loosened:
                minus(self._span, self._board.floor, core, words)
                self._board.flood(self._region, self._span)
        self._board.grow(self._span, core)
        for i in range(words):
            self._sealed[i] = self._board.floor[i] & ~self._region[i]
            self._span[i] |= self._sealed[i]
        square = first(core, words)
        while square >= 0:
            self._board.area(self._area, self._span, square)
            common(self._group, self._area, core, words)
            minus(core, core, self._group, words)
            common(self._area, self._area, self._sealed, words)
            if self._suspect(DIAGONAL, _CLUSTER_MARGIN):
                return True
            square = first(core, words)
        return False

    def _is_loose(self, source: int, side: int) -> bool:
        """Whether this move takes a box into the open, clear of the other knotted boxes."""
        target = self._distances.destination(source, side)
        if not has(self._region, target) or not self._distances.alive[target] >> side & 1:
            return False
        for direction in range(4):
            near = self._board.step[4 * target + direction]
            if near != source and has(self._core, near):
                return False
        return True

    def _room(self, moved: int) -> bool:
        if not self._room_of[moved]:
            return False
        copy(self._area, self._rooms + self._room_of[moved] * self._board.words, self._board.words)
        self._board.grow(self._area, self._area)
        common(self._group, self._area, self._boxes, self._board.words)
        return self._suspect(ROOM, 0)

    def _suspect(self, detector: int, margin: int) -> bool:
        """Count a sighting of `_group` round `_area`, and try to prove it lost if that is due."""
        words = self._board.words
        if not 2 <= size_of(self._group, words) <= _LARGEST_GROUP:
            return False
        code = digest(self._group, words, first(self._area, words) * 16 + detector)
        entry = self._sightings + (code >> (64 - self._index_bits))
        # An entry is the code's top half, the sightings at the last attempt, and the sightings.
        if (entry[0] ^ code) >> 32:
            entry[0] = code >> 32 << 32
        self._board.work += 6
        sightings = field(entry[0], 0, 16) + 1
        if sightings > _MOST_SIGHTINGS:
            return False
        entry[0] += 1
        # The more of all work has gone into proofs, the more sightings a group needs.
        strictness = 100 * self.spent // (self._board.work + _ALLOWANCE) // _SHARE
        if sightings < 4 * field(entry[0], 16, 16) or sightings >> lesser(2 * strictness, 30) == 0:
            return False
        entry[0] = code >> 32 << 32 | wide(sightings) << 16 | wide(sightings)
        before = self._board.work
        self._board.grow(self._zone, self._group)
        self._board.grow(self._zone, self._zone)
        if sightings < 16:
            common(self._zone, self._zone, self._area, words)
        else:
            copy(self._zone, self._area, words)
        union(self._zone, self._zone, self._group, words)
        for _ in range(margin + flag(sightings >= 64) + flag(sightings >= 1024)):
            self._board.grow(self._zone, self._zone)
        most = lesser(_FIRST + _RATE * sightings, 100_000)
        proved = self._attempt(self._whole, most)
        if proved and self._statistics.on[PATTERNS]:
            self._remember(2 * self._prover.used + 20)
        elif proved:
            entry[0] = code >> 32 << 32 | wide(sightings - 1)
        self.spent += self._board.work - before
        return self._statistics.note(detector, proved)

    def _attempt(self, with_targets: bool, most: int) -> bool:
        words = self._board.words
        clear(self._pending, words)
        if with_targets:
            for i in range(words):
                self._pending[i] = self._distances.targets[i] & (self._group[i] | ~self._boxes[i])
        return self._prover.proves(self._group, self._player, self._pending, self._zone, most)

    def _remember(self, most: int) -> None:
        """Drop all that the proof can do without, and store the rest."""
        words = self._board.words
        with_targets = flag(self._whole and not self._attempt(False, most))
        for i in range(members(self._squares, self._group, words)):
            drop(self._group, self._squares[i])
            if not self._attempt(with_targets, most):
                put(self._group, self._squares[i])
        self._board.reach(self._region, self._group, self._player)
        clear(self._pending, words)
        if with_targets:
            for i in range(words):
                self._pending[i] = self._distances.targets[i] & ~self._boxes[i] & ~self._region[i]
        self._learned.add(self._group, self._region, self._pending)
