"""The positions on the path of a `ConflictSearch`, each with the boxes that its proof needs so far.

A proof is some disjoint patterns whose excesses pass the budget. The proofs of a position's moves
are put together like this. The patterns that hold the moved box, or overlap, form the *core*, which
becomes one new pattern. The others are set *aside*: they stay as they are, and add to it.
"""

from __future__ import annotations

import cython
from cython.cimports.sokoban.engine.types import HOPELESS, UNREACHABLE
from cython.cimports.sokoban.heuristics.pattern_database import (
    PatternDatabase,
    pattern_at,
    region_of,
)
from cython.cimports.sokoban.native.bits import (
    Bits,
    Count,
    clear,
    copy,
    drop,
    flag,
    has,
    lesser,
    lowest,
    meets,
    union,
    wide,
)
from cython.cimports.sokoban.native.memory import Arena, Buffer
from cython.cimports.sokoban.search.proof_stack import (
    CORE,
    MOST_ASIDE,
    SETS,
    Frame,
    Frames,
    Refutations,
    top_set,
)


class ProofStack:
    """`proof` holds the numbers of the `proof_size` patterns of the latest proof."""

    def __init__(self, database: PatternDatabase) -> None:
        self._database = database
        self._board = self._database.potentials.distances.board
        self.words = self._board.words
        self._frame_words = cython.sizeof(Frame) // 8 + SETS * self.words
        self._frames = Buffer(self._board.budget)
        self._refutations = Buffer(self._board.budget)
        self._arena = Arena(self._board.budget)
        self.proof = self._arena.ints(self._board.box_count)
        self.depth = self.proof_size = self._refutation_count = 0

    def push(self) -> bool:
        """Make an empty `top`. False when there is no room."""
        if not self._frames.reserve(wide(self.depth + 1) * self._frame_words):
            return False
        frame = self._frames.data + wide(self.depth) * self._frame_words
        clear(frame, self._frame_words)
        self.depth += 1
        self.top = cython.cast(Frames, frame)
        self.top.first_refutation = self._refutation_count
        return True

    def pop(self) -> None:
        self._refutation_count = self.top.first_refutation
        self.depth -= 1
        if self.depth:
            self.top = cython.cast(Frames, cython.cast(Bits, self.top) - self._frame_words)

    def is_settled_without_move(self) -> bool:
        """Whether the proof of the move's position is one of the top's, without the moved box.

        If so it is cut down to that, and no other move needs trying.
        """
        total, moved = 0, -1
        for i in range(self.proof_size):
            pattern = pattern_at(self._database, self.proof[i])
            if self.top.target >= 0 and has(pattern.boxes, self.top.target):
                moved = i
            else:
                total = lesser(total + pattern.excess, UNREACHABLE)
        if total > self.top.budget and moved >= 0:
            self.proof_size -= 1
            self.proof[moved] = self.proof[self.proof_size]
        return total > self.top.budget

    def refute(self) -> bool:
        """Note `proof` as the answer to the move being tried. False when there is no room."""
        if not self._refutations.reserve(2 * (self._refutation_count + 1)):
            return False
        refutation = cython.cast(Refutations, self._refutations.data) + self._refutation_count
        self._refutation_count += 1
        refutation.excess, refutation.aside = self.top.cost, 0
        core, target = top_set(self, CORE), self.top.target
        for i in range(self.proof_size):
            pattern = pattern_at(self._database, self.proof[i])
            has_moved_box = flag(target >= 0 and has(pattern.boxes, target))
            slot = -1 if has_moved_box else self._set_aside(self.proof[i])
            if slot >= 0:
                refutation.aside |= wide(1) << slot
                continue
            refutation.excess += pattern.excess
            union(core, core, pattern.boxes, self.words)
            if has_moved_box:
                drop(core, target)
        self.merge()
        self._board.work += 4 + 2 * self.proof_size
        return True

    def _set_aside(self, number: int) -> int:
        """The pattern's place in `aside`, or -1 if it has to join the core."""
        frame, boxes = self.top, pattern_at(self._database, number).boxes
        for slot in range(frame.aside_count):
            if frame.aside[slot] == number:
                return slot
            if meets(pattern_at(self._database, frame.aside[slot]).boxes, boxes, self.words):
                return -1
        holds_now = has(region_of(self._database, number), frame.player)
        if not holds_now or frame.aside_count == MOST_ASIDE:
            return -1
        frame.aside[frame.aside_count] = number
        frame.aside_count += 1
        return frame.aside_count - 1

    def merge(self) -> None:
        """Let the core take in the patterns set aside that it has come to overlap."""
        frame, core = self.top, top_set(self, CORE)
        for slot in range(frame.aside_count):
            boxes = pattern_at(self._database, frame.aside[slot]).boxes
            if meets(boxes, core, self.words):
                union(core, core, boxes, self.words)
                frame.merged |= wide(1) << slot

    def needed(self, out: Bits) -> None:
        """The boxes of the core and of the patterns set aside."""
        copy(out, top_set(self, CORE), self.words)
        for slot in range(self.top.aside_count):
            union(out, out, pattern_at(self._database, self.top.aside[slot]).boxes, self.words)

    def core_excess(self) -> int:
        """Once every move of the core is refuted, the least that it pays by itself."""
        least = cython.declare(Count, HOPELESS)
        for i in range(self.top.first_refutation, self._refutation_count):
            refutation = cython.cast(Refutations, self._refutations.data) + i
            total, merged = refutation.excess, refutation.aside & self.top.merged
            while merged:
                total += pattern_at(self._database, self.top.aside[lowest(merged)]).excess
                merged &= merged - 1
            least = total if total < least else least
        return least if least < HOPELESS else UNREACHABLE

    def add_aside(self) -> int:
        """Add the patterns that are still aside to `proof`, and return their excess."""
        total = 0
        for slot in range(self.top.aside_count):
            if not self.top.merged >> slot & 1:
                self.proof[self.proof_size] = self.top.aside[slot]
                self.proof_size += 1
                excess = pattern_at(self._database, self.top.aside[slot]).excess
                total = lesser(total + excess, UNREACHABLE)
        return total
