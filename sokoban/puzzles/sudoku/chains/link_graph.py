"""The links of one position: the graph that every chain, loop and net walks.

Candidates are numbered in reading order. A *unit* is a set of candidates of which exactly one is
true: a cell, or one digit in one house. A *node* is a set of candidates of one digit and is true
when one of them is. The candidates themselves come first, then the groups where a box crosses a
line, then the digits of almost locked sets.

Two nodes are strongly linked when they cannot both be false, and weakly when they cannot both be
true. A strong link's *reason* is a unit's number, or `units` plus the number of a set. Such a
link joins two digits of the set, or one of them and a candidate outside it.
"""

from __future__ import annotations

from collections.abc import Sequence

import cython
from cython.cimports.sokoban.native.bits import (
    Bits,
    clear,
    common,
    copy,
    count_common,
    digest,
    drop,
    field,
    first,
    lowest,
    members,
    minus,
    popcount,
    put,
    union,
    wide,
    within,
)
from cython.cimports.sokoban.native.hash_table import HashTable
from cython.cimports.sokoban.native.memory import Arena, Budget, Buffer

# The `parts` that a graph can have: strong links in cells, strong links in houses, groups, almost
# locked sets, and the strong links through those sets.
CELLS, HOUSES, GROUPS, SETS, SET_LINKS = 1, 2, 4, 8, 16

_MEMORY = 1 << 31  # for a graph and its searches, so that a huge one raises `MemoryError`
# Beyond 9x9 the large sets are too many to list.
_LARGEST_SET_OF_A_BIG_GRID = cython.declare(cython.int, 4)


class LinkGraph:
    """The nodes of a position, with their strong and weak links as adjacency lists.

    A node's record is two bit sets of candidates: those in it, and those that it rules out. `masks`
    has bit d - 1 for each candidate d of a cell; `houses` lists the boxes last.
    """

    def __init__(
        self, masks: Sequence[int], houses: Sequence[Sequence[int]], parts: int, table_entries: int
    ) -> None:
        self.table_entries = table_entries
        self.budget = Budget(_MEMORY)
        self.arena = Arena(self.budget)
        self._pairs = Buffer(self.budget)
        self._pair_count = 0
        self.sets = 0
        self._number(masks, houses)
        if parts & CELLS:
            self._link_units(0, self.cells)
        if parts & HOUSES:
            self._link_units(self.cells, self.units)
        if parts & GROUPS:
            self._link_groups()
        self.plain_nodes = self._nodes.count
        if parts & (SETS | SET_LINKS):
            self._find_sets()
        if parts & SET_LINKS:
            self._link_sets()
        self.nodes = self._nodes.count
        if self.nodes:  # A full grid has none.
            self.node_bits = self._nodes.record(0)
        self._index_strong()
        self._index_weak(bool(parts & CELLS and parts & HOUSES))

    def candidate(self, number: int) -> tuple[int, int]:
        """The cell and the digit."""
        at: int = cython.cast(cython.int, number)
        return self.cell_of[at], self.digit_of[at] + 1

    def inside(self, node: int) -> list[int]:
        """The candidates that make up a node."""
        return bit_list(self.inside_of(node), self.words)

    def seen(self, node: int) -> list[int]:
        """The candidates that are false if the node is true."""
        return bit_list(self.seen_by(node), self.words)

    def unit(self, number: int) -> list[int]:
        """The candidates of a unit."""
        return bit_list(self.unit_bits + cython.cast(cython.int, number) * self.words, self.words)

    def almost_locked(self, number: int) -> tuple[int, list[int], dict[int, int]]:
        """A set's house, its cells, and the node of each of its digits."""
        at: int = cython.cast(cython.int, number)
        cells = set()
        for candidate in bit_list(self.set_bits + at * self.words, self.words):
            cells.add(self.cell_of[cython.cast(cython.int, candidate)])
        parts = {}
        for digit in range(self.side):
            if self.set_digits[at] >> digit & 1:
                parts[digit + 1] = self.set_parts[at * self.side + digit]
        return self.set_house[at], sorted(cells), parts

    def inside_of(self, node: int) -> Bits:
        return self.node_bits + node * 2 * self.words

    def seen_by(self, node: int) -> Bits:
        return self.node_bits + (node * 2 + 1) * self.words

    def _number(self, masks: Sequence[int], houses: Sequence[Sequence[int]]) -> None:
        """Number the candidates, fill in the units, and make a node of each candidate."""
        self.cells = len(masks)
        self.side = len(houses[0])
        self.units = 4 * self.cells
        self.masks = self.arena.ints(self.cells)
        self._house_cells = self.arena.ints(3 * self.cells)
        houses_of = self.arena.ints(3 * self.cells)
        self.count = 0
        for cell in range(self.cells):
            self.masks[cell] = masks[cell]
            self.count += popcount(self.masks[cell])
        for house in range(3 * self.side):
            cells = houses[house]
            for place in range(self.side):
                self._house_cells[house * self.side + place] = cells[place]
                houses_of[3 * self._house_cells[house * self.side + place] + house // self.side] = (
                    house
                )

        words = self.words = self.count // 64 + 1
        self.cell_of = self.arena.ints(self.count)
        self.digit_of = self.arena.ints(self.count)
        self.units_of = self.arena.ints(4 * self.count)
        self.unit_size = self.arena.ints(self.units)
        self.unit_bits = self.arena.words(self.units * words)
        self.digit_bits = self.arena.words(self.side * words)
        self._scratch = self.arena.words(words)
        self._other = self.arena.words(words)
        number = 0
        for cell in range(self.cells):
            for digit in range(self.side):
                if not self.masks[cell] >> digit & 1:
                    continue
                self.cell_of[number] = cell
                self.digit_of[number] = digit
                put(self.digit_bits + digit * words, number)
                units = self.units_of + 4 * number
                units[0] = cell
                for kind in range(3):
                    units[kind + 1] = self.cells + houses_of[3 * cell + kind] * self.side + digit
                for kind in range(4):
                    put(self.unit_bits + units[kind] * words, number)
                    self.unit_size[units[kind]] += 1
                number += 1

        self._nodes = HashTable(self.budget, words, words)
        for number in range(self.count):
            clear(self._scratch, words)
            put(self._scratch, number)
            if self._nodes.add(self._scratch, digest(self._scratch, words, 0)) < 0:
                raise MemoryError
            seen = self._nodes.record(number) + words
            clear(seen, words)
            for kind in range(4):
                union(seen, seen, self.unit_bits + self.units_of[4 * number + kind] * words, words)
            drop(seen, number)

    def _node(self, inside: Bits) -> int:
        """The node of a set of candidates, which is added if it is new."""
        words = self.words
        code = digest(inside, words, 0)
        node = self._nodes.find(inside, code)
        if node >= 0:
            return node
        node = self._nodes.add(inside, code)
        if node < 0:
            raise MemoryError
        seen = self._nodes.record(node) + words
        copy(seen, self._nodes.record(first(inside, words)) + words, words)
        for word in range(words):
            rest = inside[word]
            while rest:
                common(seen, seen, self._nodes.record(word * 64 + lowest(rest)) + words, words)
                rest &= rest - 1
        return node

    def _join(self, a: int, b: int, reason: int) -> None:
        if not self._pairs.reserve(self._pair_count + 1):
            raise MemoryError
        self._pairs.data[self._pair_count] = wide(a) | wide(b) << 21 | wide(reason) << 42
        self._pair_count += 1

    def _link_units(self, start: int, stop: int) -> None:
        pair = self.arena.ints(2)
        for unit in range(start, stop):
            if self.unit_size[unit] == 2:
                members(pair, self.unit_bits + unit * self.words, self.words)
                self._join(pair[0], pair[1], unit)

    def _link_groups(self) -> None:
        """Link two groups where a digit's places in a house lie in two box-line intersections."""
        words = self.words
        near, far = self._scratch, self._other
        places = self.arena.ints(self.side)
        for unit in range(self.cells, self.units):
            if self.unit_size[unit] < 3:
                continue
            whole = self.unit_bits + unit * words
            in_box = unit >= 3 * self.cells
            for place in range(members(places, whole, words)):
                for kind in range(1, 4):
                    if (kind == 3) == in_box:
                        continue
                    intersection = self.units_of[4 * places[place] + kind]
                    common(near, whole, self.unit_bits + intersection * words, words)
                    minus(far, whole, near, words)
                    other = first(far, words)
                    if other < 0 or first(near, words) != places[place]:
                        continue
                    for far_kind in range(1, 4):
                        intersection = self.units_of[4 * other + far_kind]
                        if (far_kind == 3) != in_box and within(
                            far, self.unit_bits + intersection * words, words
                        ):
                            self._join(self._node(near), self._node(far), unit)
                            break

    def _find_sets(self) -> None:
        """List the almost locked sets, smallest first."""
        words = self.words
        self._sets = HashTable(self.budget, words, 1)
        for house in range(3 * self.side):
            self._grow_set(house, 0, 0, 0, 0)
        total = self._sets.count
        self.set_bits = self.arena.words(total * words)
        self.set_size = self.arena.ints(total)
        self.set_digits = self.arena.ints(total)
        self.set_house = self.arena.ints(total)
        self.set_parts = self.arena.ints(total * self.side)
        for size in range(1, self.side):
            for found in range(total):
                record = self._sets.record(found)
                if field(record[words], 0, 8) != size:
                    continue
                at = self.sets
                self.sets += 1
                copy(self.set_bits + at * words, record, words)
                self.set_size[at] = size
                self.set_house[at] = field(record[words], 8, 8)
                self.set_digits[at] = field(record[words], 16, 31)
                for digit in range(self.side):
                    if self.set_digits[at] >> digit & 1:
                        common(self._scratch, record, self.digit_bits + digit * words, words)
                        self.set_parts[at * self.side + digit] = self._node(self._scratch)

    def _grow_set(self, house: int, start: int, size: int, digits: int, chosen: int) -> None:
        """Try each way to add cells of a house, from place `start` on, to those `chosen`."""
        largest = self.side - 1 if self.side <= 9 else _LARGEST_SET_OF_A_BIG_GRID
        for place in range(start, self.side):
            mask = self.masks[self._house_cells[house * self.side + place]]
            if not mask or popcount(digits | mask) > largest + 1:
                continue
            if popcount(digits | mask) == size + 2:
                self._add_set(house, size + 1, digits | mask, chosen | wide(1) << place)
            if size + 1 < largest:
                self._grow_set(house, place + 1, size + 1, digits | mask, chosen | wide(1) << place)

    def _add_set(self, house: int, size: int, digits: int, chosen: int) -> None:
        words = self.words
        inside = self._scratch
        clear(inside, words)
        while chosen:
            cell = self._house_cells[house * self.side + lowest(chosen)]
            union(inside, inside, self.unit_bits + cell * words, words)
            chosen &= chosen - 1
        code = digest(inside, words, 0)
        if self._sets.find(inside, code) < 0:
            found = self._sets.add(inside, code)
            if found < 0:
                raise MemoryError
            self._sets.record(found)[words] = wide(size) | wide(house) << 8 | wide(digits) << 16

    def _link_sets(self) -> None:
        for at in range(self.sets):
            if self.set_size[at] == 1:
                continue
            parts = self.set_parts + at * self.side
            for a in range(self.side):
                for b in range(a):
                    if self.set_digits[at] >> a & self.set_digits[at] >> b & 1:
                        self._join(parts[a], parts[b], self.units + at)
        for at in range(self.sets):
            if self.set_size[at] > 1:
                self._link_outside(at)

    def _link_outside(self, at: int) -> None:
        """Link a set to each outside cell that sees it with all its candidates but one.

        If the set loses a digit it holds all its others, which leaves the cell that one candidate.
        """
        words = self.words
        parts = self.set_parts + at * self.side
        taken, left = self._scratch, self._other
        clear(taken, words)
        for digit in range(self.side):
            if self.set_digits[at] >> digit & 1:
                seen = self._nodes.record(parts[digit]) + words
                for word in range(words):
                    taken[word] |= seen[word] & self.digit_bits[digit * words + word]
        for cell in range(self.cells):
            own = self.unit_bits + cell * words
            if (
                self.unit_size[cell] < 3
                or count_common(own, taken, words) != self.unit_size[cell] - 1
            ):
                continue
            minus(left, own, taken, words)
            last = first(left, words)
            if self.units_of[4 * last + 1 + self.set_house[at] // self.side] == (
                self.cells + self.set_house[at] * self.side + self.digit_of[last]
            ):
                continue
            losses = self.set_digits[at] & ~(self.masks[cell] ^ 1 << self.digit_of[last])
            for digit in range(self.side):
                if losses >> digit & 1:
                    self._join(parts[digit], last, self.units + at)

    def _index_strong(self) -> None:
        """Sort the links by node. Only sets can give two nodes more than one link."""
        room = self.arena.ints(self.nodes + 1)
        used = self.arena.ints(self.nodes)
        links = self.arena.words(2 * self._pair_count)
        for at in range(self._pair_count):
            for end in range(2):
                room[field(self._pairs.data[at], 21 * end, 21) + 1] += 1
        for node in range(self.nodes):
            room[node + 1] += room[node]
        for at in range(self._pair_count):
            pair = self._pairs.data[at]
            for end in range(2):
                node = field(pair, 21 * end, 21)
                links[room[node] + used[node]] = pair
                used[node] += 1

        self.strong_start = self.arena.ints(self.nodes + 1)
        self.strong_node = self.arena.ints(2 * self._pair_count)
        self.strong_reason = self.arena.ints(2 * self._pair_count)
        linked_to = self.arena.ints(self.nodes)
        total = 0
        for node in range(self.nodes):
            for at in range(room[node], room[node + 1]):
                other = field(links[at], 0, 21) + field(links[at], 21, 21) - node
                reason = field(links[at], 42, 21)
                if reason >= self.units or linked_to[other] != node + 1:
                    linked_to[other] = node + 1
                    self.strong_node[total] = other
                    self.strong_reason[total] = reason
                    total += 1
            self.strong_start[node + 1] = total

    def _index_weak(self, across_digits: bool) -> None:
        """List the nodes that each node rules out, candidates first."""
        words = self.words
        # A linked list for each candidate, of the larger nodes that start with it.
        head = self.arena.ints(self.count)
        following = self.arena.ints(self.nodes)
        for node in range(self.nodes - 1, self.count - 1, -1):
            lead = first(self.inside_of(node), words)
            following[node] = head[lead]
            head[lead] = node
        self.weak_start = self.arena.ints(self.nodes + 1)
        found = self.arena.ints(4 * self.side)
        links = self._pairs
        total = 0
        for node in range(self.nodes):
            if not links.reserve((total + self.nodes) // 2 + 1):
                raise MemoryError
            self.weak_node = cython.cast(cython.p_int, links.data)
            seen = self.seen_by(node)
            digit = self.digit_of[first(self.inside_of(node), words)]
            size = members(found, seen, words)
            for at in range(size):
                if across_digits or self.digit_of[found[at]] == digit:
                    self.weak_node[total] = found[at]
                    total += 1
            for at in range(size):
                other = head[found[at]]
                while other:
                    if within(self.inside_of(other), seen, words):
                        self.weak_node[total] = other
                        total += 1
                    other = following[other]
            self.weak_start[node + 1] = total


def bit_list(bits: Bits, words: int) -> list[int]:
    found = []
    for word in range(words):
        rest = bits[word]
        while rest:
            found.append(word * 64 + lowest(rest))
            rest &= rest - 1
    return found
