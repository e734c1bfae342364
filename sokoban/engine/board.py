"""The level as bitboards: floods, single pushes and pulls, and hash codes.

Squares are numbered row by row over the floor's bounding box, with one guard column so that
shifts cannot wrap. The board is transposed when that takes fewer bits. A position is a set of
boxes and the lowest square of the player's region.

A board has scratch space and a work counter, so each thread builds its own.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable

import cython
from cython.cimports.sokoban.engine.types import Push, Pushes, side_table
from cython.cimports.sokoban.native.bits import (
    Bits,
    Word,
    clear,
    common,
    first,
    has,
    lowered,
    lowest,
    members,
    minus,
    mix,
    put,
    raised,
    wide,
)
from cython.cimports.sokoban.native.memory import Arena, Budget

from sokoban.model import Square

MOST_SQUARES = 1 << 16
"""A link to a parent has 16 bits for each square."""


def _spread(region: Word, free: Word, stride: int) -> Word:
    """Flood within one word. The addition's carry runs along a whole row at once."""
    while True:
        grown = (region | region >> 1 | region << stride | region >> stride) & free
        grown |= ((free + grown) ^ free) & free
        if grown == region:
            return region
        region = grown


class Board:
    """The floor, the goals and the start, with every square known by its number."""

    def __init__(
        self,
        budget: Budget,
        floor: Collection[Square],
        boxes: Collection[Square],
        goals: Collection[Square],
        player: Square,
    ) -> None:
        rows = [row for row, _ in floor]
        columns = [column for _, column in floor]
        self._top, self._left = min(rows), min(columns)
        height, width = max(rows) - self._top + 1, max(columns) - self._left + 1
        # Rows under 64 bits flood a word at a time; otherwise the guard column should be short.
        self.transposed = (height < width) if max(height, width) >= 63 else (height > width)
        if self.transposed:
            height, width = width, height
        if (width + 1) * height > MOST_SQUARES:
            raise ValueError(f"the engine takes boards of up to {MOST_SQUARES} squares")
        self.stride = width + 1
        self.size = self.stride * height
        self.words = (self.size + 63) // 64
        self.budget = budget
        self.work = 0
        """Effort so far, in units of very roughly ten nanoseconds. Never read from a clock."""

        arena = Arena(budget)
        self._arena = arena
        self.floor = self.bits(arena, map(self.number, floor))
        self.boxes = self.bits(arena, map(self.number, boxes))
        self.goals = self.bits(arena, map(self.number, goals))
        self.box_count = len(boxes)
        self.player = self.number(player)
        self._free = arena.words(self.words)
        self._shifted = arena.words(self.words)
        self._stack = arena.ints(self.size)
        self.keys = arena.words(self.size)
        self.step = side_table(arena, self.size)
        self._link_squares()

    def _link_squares(self) -> None:
        for square in range(self.size):
            self.keys[square] = mix(square)
            for side in range(4):
                offset = self.stride if side & 1 else 1
                beside = square + offset if side & 2 else square - offset
                # Steps off the board land on a guard square, which is always wall.
                self.step[square][side] = beside if 0 <= beside < self.size else self.stride - 1

    def number(self, square: Square) -> int:
        row = cython.declare(cython.int, square[0] - self._top)
        column = cython.declare(cython.int, square[1] - self._left)
        return column * self.stride + row if self.transposed else row * self.stride + column

    def square(self, number: int) -> Square:
        index = cython.declare(cython.int, number)
        major, minor = index // self.stride, index % self.stride
        row, column = (minor, major) if self.transposed else (major, minor)
        return row + self._top, column + self._left

    def neighbour(self, square: int, side: int) -> int:
        return self.step[square][side]

    @property
    def floor_squares(self) -> list[int]:
        return self.listed(self.floor)

    @property
    def box_squares(self) -> list[int]:
        return self.listed(self.boxes)

    @property
    def goal_squares(self) -> list[int]:
        return self.listed(self.goals)

    def walkable(self, boxes: Iterable[int], player: int) -> list[int]:
        arena = Arena(self.budget)
        region = arena.words(self.words)
        self.reach(region, self.bits(arena, boxes), player)
        return self.listed(region)

    def regions(self, boxes: Iterable[int]) -> list[int]:
        """The lowest square of each region of floor that these boxes leave."""
        arena = Arena(self.budget)
        left, region = self.bits(arena, boxes), arena.words(self.words)
        minus(left, self.floor, left, self.words)
        found = []
        while first(left, self.words) >= 0:
            found.append(first(left, self.words))
            self.area(region, left, found[-1])
            minus(left, left, region, self.words)
        return found

    def bits(self, arena: Arena, squares: Iterable[int]) -> Bits:
        out = arena.words(self.words)
        for square in squares:
            put(out, square)
        return out

    def listed(self, squares: Bits) -> list[int]:
        return [self._stack[i] for i in range(members(self._stack, squares, self.words))]

    def code(self, boxes: Bits) -> Word:
        """The Zobrist hash of a box set; a move changes it by two of `keys`."""
        code = wide(0)
        for i in range(self.words):
            rest = boxes[i]
            while rest:
                code ^= self.keys[64 * i + lowest(rest)]
                rest &= rest - 1
        return code

    def flood(self, region: Bits, free: Bits) -> None:
        """Extend `region`, a subset of `free`, to all of `free` that it is connected to."""
        stride = self.stride
        last = self.words - 1
        self.work += 3 * self.words
        if stride >= 64:
            self._flood_wide(region, free)
        elif last == 0:
            region[0] = _spread(region[0], free[0], stride)
        elif last == 1:
            self._flood_two_words(region, free)
        else:
            # Fill word after word, stepping back whenever one leaks into the word before.
            i = 0
            while i <= last:
                word = region[i]
                if i > 0:
                    word |= (region[i - 1] >> 63 | region[i - 1] >> (64 - stride)) & free[i]
                if i < last:
                    word |= (region[i + 1] << 63 | region[i + 1] << (64 - stride)) & free[i]
                word = _spread(word, free[i], stride)
                region[i] = word
                if i > 0 and (word << 63 | word << (64 - stride)) & free[i - 1] & ~region[i - 1]:
                    i -= 1
                else:
                    i += 1

    def _flood_two_words(self, region: Bits, free: Bits) -> None:
        stride = self.stride
        low, high = region[0], region[1]
        while True:
            new_low = low | low >> 1 | low << stride | low >> stride
            new_high = high | high >> 1 | high << stride | high >> stride
            new_low = (new_low | high << 63 | high << (64 - stride)) & free[0]
            new_high = (new_high | low >> 63 | low >> (64 - stride)) & free[1]
            new_low |= ((free[0] + new_low) ^ free[0]) & free[0]
            new_high |= ((free[1] + new_high) ^ free[1]) & free[1]
            if (new_low ^ low) | (new_high ^ high) == 0:
                break
            low, high = new_low, new_high
        region[0], region[1] = low, high

    def _flood_wide(self, region: Bits, free: Bits) -> None:
        waiting = members(self._stack, region, self.words)
        while waiting:
            waiting -= 1
            square = self._stack[waiting]
            self.work += 1
            for side in range(4):
                beside = self.step[square][side]
                if has(free, beside) and not has(region, beside):
                    put(region, beside)
                    self._stack[waiting] = beside
                    waiting += 1

    def area(self, out: Bits, free: Bits, square: int) -> None:
        """The part of `free` that is connected to one of its squares."""
        clear(out, self.words)
        put(out, square)
        self.flood(out, free)

    def reach(self, out: Bits, boxes: Bits, player: int) -> int:
        """Where the player can walk. Returns the lowest such square."""
        minus(self._free, self.floor, boxes, self.words)
        self.area(out, self._free, player)
        return first(out, self.words)

    def reach_after(self, out: Bits, boxes: Bits, before: Bits, push: Pushes) -> int:
        """Like `reach` after a push or pull, reusing the region `before` where it is intact."""
        minus(self._free, self.floor, boxes, self.words)
        if has(before, push.target) and self._may_cut(push.target):
            self.area(out, self._free, self.step[push.target][push.side])
        else:
            self.widen(out, self._free, before, push.source)
        return first(out, self.words)

    def widen(self, out: Bits, free: Bits, before: Bits, source: int) -> None:
        """The player's region once a box has left `source` for a square where it cuts nothing."""
        common(out, before, free, self.words)
        put(out, source)
        self.flood(out, free)

    def _may_cut(self, square: int) -> bool:
        """Whether the free sides of a square fail to join up right beside it."""
        step, free = self.step, self._free
        left, up = has(free, step[square][0]), has(free, step[square][1])
        right, down = has(free, step[square][2]), has(free, step[square][3])
        joins = (
            (left & up & has(free, step[step[square][0]][1]))
            + (up & right & has(free, step[step[square][1]][2]))
            + (right & down & has(free, step[step[square][2]][3]))
            + (down & left & has(free, step[step[square][3]][0]))
        )
        return left + up + right + down - joins > 1

    def grow(self, out: Bits, squares: Bits) -> None:
        """The squares and their neighbours on the floor. `out` may be `squares`."""
        words = self.words
        for i in range(words):
            self._shifted[i] = (
                raised(squares, i, 1)
                | lowered(squares, i, 1, words)
                | raised(squares, i, self.stride)
                | lowered(squares, i, self.stride, words)
            )
        for i in range(words):
            out[i] = (squares[i] | self._shifted[i]) & self.floor[i]

    def push_list(self, arena: Arena) -> Pushes:
        """Room for all the pushes, or pulls, of one position."""
        return cython.cast(Pushes, arena.allocate(4 * self.box_count * cython.sizeof(Push)))

    def single_moves(
        self, out: Pushes, movable: Bits, boxes: Bits, reach: Bits, backward: bool
    ) -> int:
        """List each legal push, or pull, of a movable box, and return how many there are."""
        words = self.words
        free = self._free
        minus(free, self.floor, boxes, words)
        found = 0
        for side in range(4):
            by = self.stride if side & 1 else 1
            towards_player = by if side & 2 else -by
            shift = towards_player if backward else -towards_player
            for i in range(words):
                if side & 2:
                    legal = lowered(reach, i, by, words)
                    legal &= lowered(free, i, 2 * by, words) if backward else raised(free, i, by)
                else:
                    legal = raised(reach, i, by)
                    legal &= raised(free, i, 2 * by) if backward else lowered(free, i, by, words)
                legal &= movable[i]
                while legal:
                    push = out + found
                    push.source = 64 * i + lowest(legal)
                    push.target = push.source + shift
                    push.side, push.length = side, 1
                    found += 1
                    legal &= legal - 1
        self.work += 2 * words + found
        return found
