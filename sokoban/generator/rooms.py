"""Shaping rooms. A set of squares is an integer with one bit for each, row after row."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from sokoban.model import Square
from sokoban.runtime.randomness import SeededRandom

# Widths and heights of the pieces that a room is carved from.
_PIECES = ((2, 2), (2, 2), (3, 2), (2, 3), (3, 1), (1, 3), (4, 1), (1, 4), (3, 3))


class Room(NamedTuple):
    floor: int
    goals: int


class RoomShaper:
    """The rooms of one size. The outermost squares are never floor, so shifts cannot wrap."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._inside = self._block(1, 1, width - 2, height - 2)
        self._rows = [self._block(row, 1, width - 2, 1) for row in range(1, height - 1)]
        self._columns = [self._block(1, column, 1, height - 2) for column in range(1, width - 1)]

    def mask(self, squares: Iterable[Square]) -> int:
        return sum({1 << row * self.width + column for row, column in squares})

    def squares(self, mask: int) -> list[Square]:
        bits = enumerate(reversed(f"{mask:b}"))
        return [divmod(index, self.width) for index, bit in bits if bit == "1"]

    def shortfall(self, floor: int) -> int:
        """How many rows and columns the floor leaves empty."""
        return sum(not floor & line for line in (*self._rows, *self._columns))

    def new_room(self, rng: SeededRandom, boxes: int) -> Room | None:
        floor = self._without_dead_ends(self._carve(rng), 0)
        places = self._goal_places(floor)
        if self.shortfall(floor) or places.bit_count() < boxes:
            return None
        # Goals that lie together must be filled in the right order.
        scattered = boxes <= 6 and rng.below(2)
        goals = 0
        for _ in range(boxes):
            near = goals
            while near and not near & places & ~goals:
                near = self._beside(near) & floor | near
            goals |= self._one_of(
                rng, (places if scattered or not near else near & places) & ~goals
            )
        return Room(floor, goals)

    def altered(self, rng: SeededRandom, room: Room) -> Room | None:
        """The room with a goal moved or a wall or two changed, unless that spoils its shape."""
        floor, goals = room
        if rng.below(3) == 0:
            places = self._goal_places(floor) & ~goals
            if rng.below(2):
                places &= self._around(goals)
            if not places:
                return None
            goals ^= self._one_of(rng, goals) | self._one_of(rng, places)
        else:
            for _ in range(1 + rng.below(2)):
                floor ^= self._one_of(rng, self._around(floor) & self._inside & ~goals)
        floor = self._without_dead_ends(floor, goals)
        if self._is_too_open(floor) or self.shortfall(floor) or self.region(floor, goals) != floor:
            return None
        return None if (floor, goals) == room else Room(floor, goals)

    def trimmed(self, floor: int, used: int) -> int:
        """The floor on or beside the used squares. What lies beside them allows wrong turns."""
        return self._without_dead_ends(self.region(floor & self._around(used), used), used)

    def region(self, free: int, start: int) -> int:
        """The part of `free` that is joined to the first square of `start`."""
        region = start & -start
        while (grown := self._beside(region) & free | region) != region:
            region = grown
        return region

    def walls(self, floor: int) -> int:
        """A wall round the floor, and through everything that it encloses."""
        spare = self._block(0, 0, self.width, self.height) & ~self._around(floor)
        outside = 0
        while edge := spare & ~self._inside & ~outside:
            outside |= self.region(spare, edge)
        return (spare | self._around(floor)) & ~outside & ~floor

    def _carve(self, rng: SeededRandom) -> int:
        area = self._inside.bit_count()
        wanted = area * (54 + rng.below(16)) // 100
        floor = 0
        for _ in range(12 * area):
            width, height = rng.pick(_PIECES)
            top = rng.below(self.height - height + 1)
            left = rng.below(self.width - width + 1)
            piece = self._block(top, left, width, height) & self._inside
            joins = not floor or piece & self._beside(floor)
            # Pieces that barely overlap leave walls standing between them.
            if joins and (piece & floor).bit_count() <= 2 and not self._is_too_open(floor | piece):
                floor |= piece
                if floor.bit_count() >= wanted and not self.shortfall(
                    self._without_dead_ends(floor, 0)
                ):
                    break
        return floor

    def _is_too_open(self, floor: int) -> bool:
        """Whether there is a clear 3 by 4, where a box can go anywhere without thought."""
        down = self.width
        across = floor & floor >> 1 & floor >> 2
        block = across & across >> down & across >> 2 * down
        return bool(block & (block >> 1 | block >> down))

    def _without_dead_ends(self, floor: int, kept: int) -> int:
        while True:
            left, right, up, down = floor << 1, floor >> 1, floor << self.width, floor >> self.width
            through = left & right | up & down | (left | right) & (up | down)
            if not floor & ~(through | kept):
                return floor
            floor &= through | kept

    def _goal_places(self, floor: int) -> int:
        """The squares that a box can be pushed onto."""
        places = 0
        for step in (1, self.width):
            places |= floor << step & floor << 2 * step | floor >> step & floor >> 2 * step
        return places & floor

    def _beside(self, mask: int) -> int:
        return mask << 1 | mask >> 1 | mask << self.width | mask >> self.width

    def _around(self, mask: int) -> int:
        """The squares and their eight neighbours."""
        wide = mask | mask << 1 | mask >> 1
        return wide | wide << self.width | wide >> self.width

    def _block(self, top: int, left: int, width: int, height: int) -> int:
        return sum((1 << width) - 1 << (top + row) * self.width + left for row in range(height))

    def _one_of(self, rng: SeededRandom, mask: int) -> int:
        for _ in range(rng.below(mask.bit_count())):
            mask &= mask - 1
        return mask & -mask
