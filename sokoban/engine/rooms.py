"""Rooms, the corridors between them, and the doors where the two meet.

What counts as a room follows Festival (Shoham and Schaeffer).
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from sokoban.engine.board import Board


class FloorPlan(NamedTuple):
    rooms: list[frozenset[int]]
    """Each is two or more 2x2 blocks of floor that overlap."""
    corridors: list[frozenset[int]]
    """The connected stretches of floor outside the rooms."""
    doors: frozenset[int]
    """The corridor squares beside a room."""


def floor_plan(board: Board) -> FloorPlan:
    floor = set(board.floor_squares)
    stride = board.stride
    block = (0, 1, stride, stride + 1)
    corners = {
        square
        for square in floor
        if square + 1 in floor and square + stride in floor and square + stride + 1 in floor
    }
    rooms = [
        frozenset(corner + offset for corner in group for offset in block)
        for group in connected(corners, stride)
        if len(group) > 1
    ]
    indoors = floor.intersection(square for room in rooms for square in room)
    outside = floor - indoors
    doors = (square for square in outside if not indoors.isdisjoint(_beside(square, stride)))
    return FloorPlan(rooms, connected(outside, stride), frozenset(doors))


def _beside(square: int, stride: int) -> tuple[int, ...]:
    return square - 1, square - stride, square + 1, square + stride


def connected(squares: Iterable[int], stride: int) -> list[frozenset[int]]:
    left = set(squares)
    groups = []
    for start in sorted(left):
        if start not in left:
            continue
        left.remove(start)
        group = [start]
        for square in group:
            found = left.intersection(_beside(square, stride))
            left -= found
            group.extend(found)
        groups.append(frozenset(group))
    return groups
