"""Decides when a suspected group of boxes gets a sub-search, and keeps the smallest proof.

A group is tried when first seen and again, with more effort, each time its sightings have
quadrupled. So effort goes where the search is spending its own.
"""

from __future__ import annotations

import cython
from cython.cimports.sokoban.deadlocks.detector import Queries
from cython.cimports.sokoban.deadlocks.groups import targets_to_fill
from cython.cimports.sokoban.deadlocks.learned import LearnedDeadlocks
from cython.cimports.sokoban.deadlocks.learner import Sightings
from cython.cimports.sokoban.deadlocks.minimise import Proof
from cython.cimports.sokoban.deadlocks.prover import LARGEST_GROUP, Prover
from cython.cimports.sokoban.engine.distances import DistanceTable
from cython.cimports.sokoban.native.bits import (
    Bits,
    clear,
    common,
    copy,
    digest,
    first,
    flag,
    lesser,
    members,
    minus,
    size_of,
    union,
)
from cython.cimports.sokoban.native.memory import Arena

# A sub-search gets these nodes and so many for each sighting, up to the most. More of them prove
# deeper deadlocks, but most attempts fail and use them all.
_FIRST_NODES = cython.declare(cython.int, 30)
_NODES_FOR_A_SIGHTING = cython.declare(cython.int, 8)
_MOST_NODES = cython.declare(cython.int, 100_000)
# For each such percentage of all work that has gone into proofs, a group needs four times the
# sightings. That keeps proofs from starving the search.
_PERCENT_FOR_PROOFS = cython.declare(cython.int, 5)
# Work that counts as done already, so that the first proofs are not held back.
_HEAD_START = cython.declare(cython.int, 100_000)
# A larger table of sightings would forget fewer groups, and miss the processor's cache more.
_MOST_INDEX_BITS = 17


class Learner(Proof):
    """A detector fills in `group` and the `area` that it surrounds, and calls `suspect`.

    Sightings are counted in a table of `Sighting` records, where a new group replaces an old one.
    """

    def __init__(
        self, distances: DistanceTable, learned: LearnedDeadlocks, remembers: bool
    ) -> None:
        self._distances = distances
        self._board = distances.board
        self._learned = learned
        self._remembers = remembers
        self._prover = Prover(distances, learned)
        self._arena = Arena(self._board.budget)
        words = self._board.words
        affordable = int(self._board.budget.spare // 16).bit_length()
        self._index_bits = min(_MOST_INDEX_BITS, 8 + self._board.box_count, max(8, affordable))
        self._sightings = cython.cast(Sightings, self._arena.words(1 << self._index_bits))
        self.area = self._arena.words(words)
        self.group = self._arena.words(words)
        self._zone = self._arena.words(words)
        self._pending = self._arena.words(words)
        self._region = self._arena.words(words)
        self._squares = self._arena.ints(self._board.box_count)
        self._spent = 0

    def suspect(self, at: Queries, detector: int, margin: int) -> bool:
        """Count a sighting, and try to prove the group lost if that is due.

        Boxes are followed until they are `margin` squares beyond the usual zone.
        """
        words = self._board.words
        if not 2 <= size_of(self.group, words) <= LARGEST_GROUP:
            return False
        code = digest(self.group, words, first(self.area, words) * 16 + detector)
        seen = self._sightings + (code >> (64 - self._index_bits))
        if seen.check != code >> 32:
            seen.check, seen.count, seen.tried = code >> 32, 0, 0
        self._board.work += 6
        if seen.count == 0xFFFF:
            return False
        seen.count += 1
        strictness = 100 * self._spent // (self._board.work + _HEAD_START) // _PERCENT_FOR_PROOFS
        if seen.count < 4 * seen.tried or seen.count >> lesser(2 * strictness, 30) == 0:
            return False
        seen.tried = seen.count
        before = self._board.work
        self._choose_zone(seen.count, margin)
        self._at, self._with_targets = at, at.whole
        self._most_nodes = lesser(_FIRST_NODES + _NODES_FOR_A_SIGHTING * seen.count, _MOST_NODES)
        proved = self.holds_for(self.group)
        if proved and self._remembers:
            self._remember()
        elif proved:
            # Nothing records the proof, so the next sighting has to repeat it.
            seen.count, seen.tried = seen.count - 1, 0
        self._spent += self._board.work - before
        return proved

    def _choose_zone(self, sightings: int, margin: int) -> None:
        """The squares on which the group's boxes are followed: more for one that is often seen."""
        words = self._board.words
        if sightings < 16:
            self._board.grow(self._zone, self.group)
            self._board.grow(self._zone, self._zone)
            common(self._zone, self._zone, self.area, words)
        else:
            copy(self._zone, self.area, words)
        union(self._zone, self._zone, self.group, words)
        for _ in range(margin + flag(sightings >= 64) + flag(sightings >= 1024)):
            self._board.grow(self._zone, self._zone)

    def holds_for(self, group: Bits) -> bool:
        at = self._at
        clear(self._pending, self._board.words)
        if self._with_targets:
            targets_to_fill(self._board, self._pending, self._distances.targets, group, at.boxes)
        return self._prover.proves(group, at.player, self._pending, self._zone, self._most_nodes)

    def _remember(self) -> None:
        """Drop the targets and the boxes that the proof can do without, and store the rest."""
        words, at = self._board.words, self._at
        self._most_nodes = 2 * self._prover.used + 20
        self._with_targets = False
        self._with_targets = at.whole and not self.holds_for(self.group)
        self.drop_unneeded(self.group, self._squares, members(self._squares, self.group, words), 1)
        self._board.reach(self._region, self.group, at.player)
        clear(self._pending, words)
        if self._with_targets:
            minus(self._pending, self._distances.targets, at.boxes, words)
            minus(self._pending, self._pending, self._region, words)
        self._learned.add(self.group, self._region, self._pending)
