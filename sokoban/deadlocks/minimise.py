"""Cutting a set of boxes down to those that a proof needs."""

from __future__ import annotations

from collections.abc import Callable

import cython
from cython.cimports.sokoban.native.bits import Bits, Ints, drop, has, lesser, members, put, size_of
from cython.cimports.sokoban.native.memory import Arena, Budget

from sokoban.model import Square

Squares = frozenset[Square]


class Proof:
    """The base of whatever can try its proof again on fewer boxes."""

    def holds_for(self, group: Bits) -> bool:
        return False

    def drop_unneeded(self, group: Bits, order: Ints, count: int, chunk: int) -> int:
        """Try the group without each `chunk` of its `count` boxes, in this order."""
        start = 0
        while start < count:
            end = lesser(start + chunk, count)
            for i in range(start, end):
                drop(group, order[i])
            if not self.holds_for(group):
                for i in range(start, end):
                    put(group, order[i])
            start = end
        return 0


class _PythonProof(Proof):
    """A function of squares as a proof. Member i of a group stands for the i-th square."""

    def __init__(
        self, squares: list[Square], proves: Callable[[Squares], bool], give_up: Callable[[], bool]
    ) -> None:
        self._squares, self._proves, self._give_up = squares, proves, give_up
        self.gave_up = False

    def named(self, group: Bits) -> Squares:
        return frozenset([self._squares[i] for i in range(len(self._squares)) if has(group, i)])

    def holds_for(self, group: Bits) -> bool:
        with cython.gil:
            self.gave_up = self.gave_up or self._give_up()
            if self.gave_up:
                return False
            boxes = self.named(group)
            return bool(boxes and self._proves(boxes))


def minimise(
    boxes: Squares, proves: Callable[[Squares], bool], give_up: Callable[[], bool]
) -> tuple[Squares, bool]:
    """A subset that is still proved lost, and whether it needs each of its boxes.

    Halves go first, then quarters, so a few boxes that matter among many take few tests.
    """
    proof = _PythonProof(sorted(boxes, reverse=True), proves, give_up)
    arena, words = Arena(Budget(1 << 30)), len(boxes) // 64 + 1
    group, order = arena.words(words), arena.ints(len(boxes))
    for i in range(len(boxes)):
        put(group, i)
    chunk = max(len(boxes) // 2, 1)
    while True:
        count = members(order, group, words)
        proof.drop_unneeded(group, order, count, chunk)
        left = size_of(group, words)
        # A bounded proof may succeed on fewer boxes where it failed before, so the last pass
        # is one that drops nothing.
        if proof.gave_up or (chunk == 1 and left == count):
            return proof.named(group), not (proof.gave_up or give_up())
        chunk = max(min(chunk, left) // 2, 1)
