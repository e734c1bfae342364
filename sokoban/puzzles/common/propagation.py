"""Singles, overlap and subsets, applied until nothing changes and without explaining them.

Overlap removes a digit from the cells that see all its places in a house. Subsets of every size
come from one matching of a house's cells to its digits, as in Régin's all-different filter.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import cython
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.sokoban.native.bits import Ints, lowest
from cython.cimports.sokoban.native.memory import Arena

from sokoban.native.memory import Budget

if TYPE_CHECKING:
    from sokoban.puzzles.common.grid import Grid
    from sokoban.puzzles.common.position import Position

MAX_DEPTH = 4  # enough for the largest backdoor

# The rules. A house has one dirty flag for each.
_HIDDEN = cython.declare(cython.int, 1)
_OVERLAP = cython.declare(cython.int, 2)
_SUBSETS = cython.declare(cython.int, 4)
_MAX_DIGITS = cython.declare(cython.int, 31)  # so that a mask fits a C int


class GridTables:
    """A grid's peers and houses as C arrays. It never changes, so threads may share it."""

    def __init__(self, grid: Grid) -> None:
        if len(grid.digits) >= _MAX_DIGITS:
            raise ValueError(f"houses of {len(grid.digits)} cells are not supported")
        self._arena = Arena(Budget(1 << 62))
        self.cells = len(grid.cells)
        self.houses = len(grid.houses)
        houses = [house.cells for house in grid.houses]
        self.allowed = self._pack([grid.allowed])
        self.peer_start = self._starts(grid.peers)
        self.peers = self._pack(grid.peers)
        self.member_start = self._starts(houses)
        self.members = self._pack(houses)
        self.house_start = self._starts(grid.houses_of)
        self.houses_of = self._pack(grid.houses_of)

    def _pack(self, lists: Sequence[Sequence[int]]) -> Ints:
        items = [item for part in lists for item in part]
        packed = self._arena.ints(len(items) + 1)
        for index, item in enumerate(items):
            packed[index] = item
        return packed

    def _starts(self, lists: Sequence[Sequence[int]]) -> Ints:
        starts = self._arena.ints(len(lists) + 1)
        for index, part in enumerate(lists):
            starts[index + 1] = starts[index] + len(part)
        return starts

    def clash(self, digits: bytes) -> tuple[int, int] | None:
        """The first two peers with one digit, or (cell, cell) if a digit does not fit its cell."""
        if len(digits) != self.cells:
            raise ValueError(f"expected {self.cells} digits")
        data = cython.cast(cython.p_uchar, digits)
        for cell in range(self.cells):
            if data[cell]:
                if data[cell] >= _MAX_DIGITS or not self.allowed[cell] >> (data[cell] - 1) & 1:
                    return cell, cell
                for index in range(self.peer_start[cell], self.peer_start[cell + 1]):
                    if data[self.peers[index]] == data[cell]:
                        return cell, self.peers[index]
        return None


grid_tables = lru_cache(maxsize=32)(GridTables)


class Propagator:
    """Applies the rules to a stack of states, with the starting position at depth 0.

    A state is a row of ints: each cell's candidate mask, then each house's mask of missing digits,
    then the number of empty cells. After a contradiction, `dead_cell` or else `dead_house` says
    where it arose.
    """

    def __init__(self, position: Position, *, overlap: bool = False, subsets: bool = False) -> None:
        self._grid = grid_tables(position.grid)
        cells, houses = self._grid.cells, self._grid.houses
        self._rules = _HIDDEN | (_OVERLAP if overlap else 0) | (_SUBSETS if subsets else 0)
        self._size = cells + houses + 1
        self._arena = Arena(Budget(1 << 62))
        self._states = self._arena.ints((MAX_DEPTH + 1) * self._size)
        self._queue = self._arena.ints(cells)
        self._trail = self._arena.ints(cells)
        self._tally = self._arena.ints(cells)
        self._owner = self._arena.ints(_MAX_DIGITS)
        self._reach = self._arena.ints(_MAX_DIGITS)
        self._dirty = self._arena.octets(houses)
        self._visited = 0
        self._changed = False
        self._begin(0, 0)
        self.load(position.candidates, position.values)

    def load(self, candidates: Sequence[int], values: Sequence[int]) -> None:
        """Put another position on the same grid at depth 0."""
        grid, state = self._grid, self._states
        state[self._size - 1] = 0
        for house in range(grid.houses):
            size = grid.member_start[house + 1] - grid.member_start[house]
            state[grid.cells + house] = (1 << size) - 1
        for cell in range(grid.cells):
            state[cell] = candidates[cell]
            digit = cython.cast(cython.int, values[cell])
            if digit:
                for index in range(grid.house_start[cell], grid.house_start[cell + 1]):
                    state[grid.cells + grid.houses_of[index]] &= ~(1 << (digit - 1))
            elif grid.house_start[cell] < grid.house_start[cell + 1]:
                state[self._size - 1] += 1

    def settle(self) -> int:
        """Propagate at depth 0. Returns the number of empty cells, or -1 for a contradiction."""
        self._begin(0, self._rules)
        for cell in range(self._grid.cells):
            mask = self._state[cell]
            if mask and not mask & (mask - 1):
                self._queue[self._tail] = cell
                self._tail += 1
        return self._settle()

    def narrow(self, depth: int, cell: int, mask: int) -> int:
        """Copy a state to the next depth, keep only `mask` in a cell, and follow what comes of it.

        Returns the number of empty cells, or -1 for a contradiction.
        """
        if not (0 <= depth < MAX_DEPTH and 0 <= cell < self._grid.cells):
            raise IndexError("no such depth or cell")
        self._begin(depth + 1, 0)
        memcpy(self._state, self._state - self._size, self._size * cython.sizeof(cython.int))
        return self._settle() if self._keep(cell, mask) else -1

    def candidates(self, depth: int) -> list[int]:
        """Each cell's mask at a depth; 0 if it is filled."""
        if not 0 <= depth <= MAX_DEPTH:
            raise IndexError("no such depth")
        state = self._states + cython.cast(cython.int, depth) * self._size
        return [state[cell] for cell in range(self._grid.cells)]

    def trail(self) -> list[tuple[int, int]]:
        """The cells that the last propagation filled, in order, with their digits."""
        return [(self._queue[index], self._trail[index]) for index in range(self.placed)]

    def _begin(self, depth: int, dirty: int) -> None:
        self._state = self._states + depth * self._size
        self._head = self._tail = self.placed = self.dead_digit = 0
        self.dead_cell = self.dead_house = -1
        memset(self._dirty, dirty, self._grid.houses)

    def _settle(self) -> int:
        rule = _HIDDEN
        while rule <= self._rules and self._state[self._size - 1]:
            while self._head < self._tail:
                self._head += 1
                if not self._place(self._queue[self._head - 1]):
                    return -1
            self._changed = False
            if self._rules & rule and not self._sweep(rule):
                return -1
            rule = _HIDDEN if self._changed else rule << 1
        return self._state[self._size - 1]

    def _keep(self, cell: int, mask: int) -> bool:
        """Narrow an empty cell. False if nothing is left."""
        left = self._state[cell] & mask
        if left == self._state[cell]:
            return True
        if not left:
            self.dead_cell = cell
            return False
        self._state[cell] = left
        self._changed = True
        if not left & (left - 1):
            self._queue[self._tail] = cell
            self._tail += 1
        for index in range(self._grid.house_start[cell], self._grid.house_start[cell + 1]):
            self._dirty[self._grid.houses_of[index]] = self._rules
        return True

    def _place(self, cell: int) -> bool:
        state = self._state
        bit = state[cell]
        state[cell] = 0
        state[self._size - 1] -= 1
        self._trail[self.placed] = lowest(bit) + 1
        self.placed += 1
        for index in range(self._grid.house_start[cell], self._grid.house_start[cell + 1]):
            state[self._grid.cells + self._grid.houses_of[index]] &= ~bit
        for index in range(self._grid.peer_start[cell], self._grid.peer_start[cell + 1]):
            peer = self._grid.peers[index]
            if state[peer] & bit and not self._keep(peer, ~bit):
                return False
        return True

    def _sweep(self, rule: int) -> bool:
        """Apply a rule to the houses that changed, stopping early if it leaves a single."""
        for house in range(self._grid.houses):
            if not self._dirty[house] & rule:
                continue
            self._dirty[house] &= ~rule
            if rule == _HIDDEN:
                alive = self._hidden(house)
            elif rule == _OVERLAP:
                alive = self._overlap(house)
            else:
                alive = self._subsets(house)
            if not alive:
                return False
            if self._head < self._tail:
                break
        return True

    def _hidden(self, house: int) -> bool:
        state, cells = self._state, self._grid.members
        first, end = self._grid.member_start[house], self._grid.member_start[house + 1]
        once = twice = cython.cast(cython.int, 0)
        for index in range(first, end):
            twice |= once & state[cells[index]]
            once |= state[cells[index]]
        if unplaceable := state[self._grid.cells + house] & ~once:
            self.dead_house = house
            self.dead_digit = lowest(unplaceable) + 1
            return False
        if once != twice:
            for index in range(first, end):
                # If two digits need this cell, the next pass finds no place for the second.
                if alone := state[cells[index]] & ~twice:
                    self._keep(cells[index], alone & -alone)
        return True

    def _overlap(self, house: int) -> bool:
        state, cells, peers = self._state, self._grid.members, self._grid.peers
        starts = self._grid.peer_start
        first, end = self._grid.member_start[house], self._grid.member_start[house + 1]
        missing = state[self._grid.cells + house]
        while missing:
            bit = missing & -missing
            missing ^= bit
            # A cell's tally reaches `places` if it sees every place so far.
            places = last = cython.cast(cython.int, 0)
            for index in range(first, end):
                if state[cells[index]] & bit:
                    last = cells[index]
                    for link in range(starts[last], starts[last + 1]):
                        self._tally[peers[link]] += 1
                    places += 1
            if not places:
                continue
            alive = True
            for link in range(starts[last], starts[last + 1]):
                if self._tally[peers[link]] == places and not self._keep(peers[link], ~bit):
                    alive = False
            memset(self._tally, 0, self._grid.cells * cython.sizeof(cython.int))
            if not alive:
                return False
        return True

    def _subsets(self, house: int) -> bool:
        state, cells, owner, reach = self._state, self._grid.members, self._owner, self._reach
        first, end = self._grid.member_start[house], self._grid.member_start[house + 1]
        size = end - first
        for digit in range(size):
            owner[digit] = -1
        for index in range(first, end):
            self._visited = 0
            if state[cells[index]] and not self._match(cells[index]):
                self.dead_house = house
                return False
        # Digit a leads to b if the cell matched to a also has candidate b. A cell keeps only
        # the digits that lead back to its own: those on a cycle, along which all can swap.
        for digit in range(size):
            reach[digit] = state[owner[digit]] if owner[digit] >= 0 else 0
        for via in range(size):
            for digit in range(size):
                if reach[digit] >> via & 1:
                    reach[digit] |= reach[via]
        for digit in range(size):
            if owner[digit] >= 0:
                kept = cython.cast(cython.int, 0)
                for other in range(size):
                    kept |= (reach[other] >> digit & 1) << other
                self._keep(owner[digit], kept)
        return True

    def _match(self, cell: int) -> bool:
        """Match a cell to a digit by an augmenting path, which may rematch other cells."""
        while free := self._state[cell] & ~self._visited:
            digit = lowest(free)
            self._visited |= 1 << digit
            if self._owner[digit] < 0 or self._match(self._owner[digit]):
                self._owner[digit] = cell
                return True
        return False
