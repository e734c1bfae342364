"""Cutting a set of boxes down to those that a proof needs."""

from __future__ import annotations

from collections.abc import Callable

from sokoban.model import Square

Squares = frozenset[Square]


def minimise(
    boxes: Squares, proves: Callable[[Squares], bool], give_up: Callable[[], bool]
) -> tuple[Squares, bool]:
    """A subset that is still proved lost, and whether it needs each of its boxes.

    Halves go first, then quarters, so a few guilty boxes among many take few tests.
    """
    size = max(len(boxes) // 2, 1)
    while True:
        order = sorted(boxes, reverse=True)
        for start in range(0, len(order), size):
            if give_up():
                return boxes, False
            fewer = boxes.difference(order[start : start + size])
            if fewer and proves(fewer):
                boxes = fewer
        # A bounded proof may succeed on fewer boxes where it failed before, so the last pass
        # is one that drops nothing.
        if size == 1 and len(boxes) == len(order):
            return boxes, not give_up()
        size = max(min(size, len(boxes)) // 2, 1)
