"""Random grids together with a solution.

Nearly every division of a grid into blocks has no solution. So this starts from a regular pattern
that has one, and takes a random walk: two neighbouring blocks trade a cell or two whenever they can
then be numbered afresh. The walk favours large blocks, as published puzzles do.
"""

from __future__ import annotations

import cython
from cython.cimports.sokoban.native.bits import field, flag, lesser, mix, wide
from cython.cimports.sokoban.native.memory import Arena, Budget

# The backtracking steps allowed to renumber two blocks. More would reject fewer moves that are
# possible, and spend longer on those that are not.
_MAX_EFFORT = cython.declare(cython.int, 200)


class Tiling:
    """A solved grid: a block label and a digit for each cell. Blocks have up to `largest` cells.

    `largest` is from 5 to 9. A margin of cells with label 0 spares the checks for the edge.
    """

    def __init__(self, rows: int, columns: int, largest: int, seed: int) -> None:
        self._rows = rows
        self._columns = columns
        self._width = columns + 2
        self._largest = largest
        self._state = mix(seed % 2**64)
        self._arena = Arena(Budget(1 << 40))
        self._label = self._arena.ints((rows + 2) * self._width)
        self._digit = self._arena.ints((rows + 2) * self._width)
        self._labels = (rows + 2) * self._width
        self._pair = self._arena.ints(18)
        self._side = self._arena.ints(18)
        self._former = self._arena.ints(18)
        self._reached = self._arena.ints(18)
        self._used = self._arena.ints(2)
        self._count = self._effort = 0
        self._around = self._arena.ints(8)
        width = columns + 2
        for index, step in enumerate((1, -1, width, -width)):
            self._around[index] = step
        for index, step in enumerate((width + 1, width - 1, 1 - width, -1 - width), 4):
            self._around[index] = step
        self._lay_pattern()

    def random_walk(self, moves: int) -> None:
        count = wide(moves)
        with cython.nogil:
            for _ in range(count):
                self._move()

    def result(self) -> tuple[list[int], bytes]:
        """The block label and the digit of each cell."""
        starts = [(row + 1) * self._width + 1 for row in range(self._rows)]
        cells = [start + column for start in starts for column in range(self._columns)]
        return [self._label[cell] for cell in cells], bytes([self._digit[cell] for cell in cells])

    def _lay_pattern(self) -> None:
        """Squares of 1 2 over 3 4. An odd last column has lone 1s, and 5s that join a square."""
        for row in range(self._rows):
            for column in range(self._columns):
                cell = (row + 1) * self._width + column + 1
                self._label[cell] = cell - row % 2 * self._width - column % 2
                self._digit[cell] = 1 + column % 2 + row % 2 * 2
                if row % 2 and self._columns == 1:
                    self._digit[cell] = 2
                elif row % 2 and column % 2 == 0 and column == self._columns - 1:
                    self._label[cell] = self._label[cell - 1]
                    self._digit[cell] = 5

    def _move(self) -> None:
        cell = (self._below(self._rows) + 1) * self._width + self._below(self._columns) + 1
        neighbour = cell + self._around[self._below(4)]
        self._count = 0
        first = self._gather(cell, 0)
        second = 0
        if self._label[neighbour] and self._label[neighbour] != self._label[cell]:
            second = self._gather(neighbour, 1)
        # Three times in four the cell joins its neighbour's block, or a new one, and a cell of that
        # block may move the other way. Otherwise only the digits change.
        if self._below(4):
            self._side[0] = 1
            if second == self._largest or (second and self._below(2)):
                self._side[first + self._below(second)] = 0
        if not (self._accepts(first, second) and self._is_connected(0) and self._is_connected(1)):
            return
        if self._renumber():
            for i in range(self._count):
                self._label[self._pair[i]] = self._labels + self._side[i]
            self._labels += 2

    def _gather(self, cell: int, side: int) -> int:
        """Add the block of a cell to the pair, that cell first. Returns its size."""
        start = done = self._count
        self._pair[start] = cell
        self._count += 1
        seen = 1 << self._digit[cell]
        while done < self._count:
            self._side[done] = side
            for direction in range(4):
                near = self._pair[done] + self._around[direction]
                if self._label[near] == self._label[cell] and not seen >> self._digit[near] & 1:
                    seen |= 1 << self._digit[near]
                    self._pair[self._count] = near
                    self._count += 1
            done += 1
        return self._count - start

    def _size(self, side: int) -> int:
        size = 0
        for i in range(self._count):
            size += flag(self._side[i] == side)
        return size

    def _is_connected(self, side: int) -> bool:
        reached = done = waiting = 0
        for i in range(self._count):
            if self._side[i] == side and not reached:
                self._reached[0] = self._pair[i]
                reached = 1
            elif self._side[i] == side:
                waiting |= 1 << i
        while done < reached and waiting:
            for i in range(self._count):
                gap = abs(self._pair[i] - self._reached[done])
                if waiting >> i & 1 and (gap == 1 or gap == self._width):
                    waiting ^= 1 << i
                    self._reached[reached] = self._pair[i]
                    reached += 1
            done += 1
        return not waiting

    def _accepts(self, first: int, second: int) -> bool:
        """The Metropolis rule: each unit by which a change raises the cost halves its chance."""
        rise = self._cost(self._size(0)) + self._cost(self._size(1))
        rise -= self._cost(first) + self._cost(second)
        return rise <= 0 or self._below(1 << rise) == 0

    def _cost(self, size: int) -> int:
        """Higher costs give more blocks of the largest size, but a walk that mixes more slowly."""
        if size == 0 or size == self._largest:
            return 0
        return 2 + lesser(self._largest - size, 4) + flag(size == 1)

    def _renumber(self) -> bool:
        """Give the two changed blocks new digits. If that fails, restore the old ones."""
        for i in range(self._count):
            self._former[i] = self._digit[self._pair[i]]
            self._digit[self._pair[i]] = 0
        for side in range(2):
            self._used[side] = ~((2 << self._size(side)) - 2)
        self._effort = 0
        if self._number_from(0):
            return True
        for i in range(self._count):
            self._digit[self._pair[i]] = self._former[i]
        return False

    def _number_from(self, index: int) -> bool:
        if index == self._count:
            return True
        self._effort += 1
        if self._effort > _MAX_EFFORT:
            return False
        cell, side = self._pair[index], self._side[index]
        barred = self._used[side]
        for direction in range(8):
            barred |= 1 << self._digit[cell + self._around[direction]]
        digit = self._below(self._largest)
        for _ in range(self._largest):
            digit = digit + 1 if digit < self._largest else 1
            if not barred >> digit & 1:
                self._digit[cell] = digit
                self._used[side] ^= 1 << digit
                if self._number_from(index + 1):
                    return True
                self._used[side] ^= 1 << digit
        self._digit[cell] = 0
        return False

    def _below(self, limit: int) -> int:
        """A random number from 0 to `limit` - 1."""
        self._state += 1
        return field((mix(self._state) >> 32) * wide(limit), 32, 31)
