"""The search for chains of almost locked sets.

A *part* is one digit of one set. Two parts of a digit are neighbours when each of their places
sees all of the other's, so that the digit can be in only one of the sets: a restricted common.
A set that loses one digit holds all its others, and passes the loss on to a neighbour.

A proof is the chain's sets and the digits that join them.
"""

from __future__ import annotations

from collections.abc import Callable

from cython.cimports.sokoban.native.bits import (
    common,
    drop,
    first,
    lesser,
    lowest,
    meets,
    minus,
    popcount,
    put,
    wide,
    within,
)
from cython.cimports.sokoban.puzzles.sudoku.chains.link_graph import LinkGraph
from cython.cimports.sokoban.puzzles.sudoku.chains.proof_store import ProofStore

SINGLY, DOUBLY = range(2)


class SetChains:
    """Finds pairs and chains of almost locked sets, and offers them to a `ProofStore`.

    An entry of its search is a chain: the part by which its last set is entered, the entry before,
    and the number of sets. With `overlap`, neighbouring sets may share cells.
    """

    def __init__(
        self, graph: LinkGraph, store: ProofStore, overlap: bool, check: Callable[[], None]
    ) -> None:
        self._graph = graph
        self._store = store
        self._check = check
        self._connect(overlap)
        # A search reaches each part at most once as second set, as third, and as a later one.
        entries = 3 * self._parts + 1
        self._part = self._graph.arena.ints(entries)
        self._parent = self._graph.arena.ints(entries)
        self._length = self._graph.arena.ints(entries)
        self._next = self._graph.arena.ints(entries)
        self._heads = self._graph.arena.ints(self._graph.side)
        self._open = self._graph.arena.words(3 * self._row)
        self._victims = self._graph.arena.words(self._graph.words)

    def chains(self, shortest: int, longest: int) -> None:
        """Between any two ends, the chain of this many sets that has the fewest cells."""
        for start in range(self._parts):
            if first(self._neighbours + start * self._row, self._row) >= 0:
                self._check()
                self._search(start, shortest, longest)

    def pairs(self, thorough: bool) -> None:
        """Two sets with one restricted common or two.

        `thorough` also lists a doubly linked pair as singly linked, and by the textbook rule.
        """
        self._thorough = thorough
        for a in range(self._parts):
            self._check()
            for word in range(a >> 6, self._row):
                rest = self._neighbours[a * self._row + word]
                while rest:
                    b = word * 64 + lowest(rest)
                    rest &= rest - 1
                    if b > a:
                        self._offer_pair(a, b)

    def _connect(self, overlap: bool) -> None:
        """Number the parts, and find the neighbours of each."""
        graph = self._graph
        words = graph.words
        self._first_part = graph.arena.ints(graph.sets + 1)
        for at in range(graph.sets):
            self._first_part[at + 1] = self._first_part[at] + popcount(graph.set_digits[at])
        self._parts = self._first_part[graph.sets]
        self._row = self._parts // 64 + 1
        self._set_of = graph.arena.ints(self._parts)
        self._digit_of = graph.arena.ints(self._parts)
        self._neighbours = graph.arena.words(wide(self._parts) * self._row)
        self._seen = graph.arena.words(graph.sets * words)
        node_of = graph.arena.ints(self._parts)
        # A linked list for each node, of its parts. They count from 1 here, and 0 ends a list.
        head = graph.arena.ints(graph.nodes)
        following = graph.arena.ints(self._parts + 1)
        part = 0
        for at in range(graph.sets):
            for digit in range(graph.side):
                if not graph.set_digits[at] >> digit & 1:
                    continue
                node = graph.set_parts[at * graph.side + digit]
                self._set_of[part], self._digit_of[part], node_of[part] = at, digit, node
                for word in range(words):
                    self._seen[at * words + word] |= (
                        graph.seen_by(node)[word] & graph.digit_bits[digit * words + word]
                    )
                part += 1
                following[part] = head[node]
                head[node] = part
        for part in range(self._parts):
            own = graph.set_bits + self._set_of[part] * words
            for link in range(graph.weak_start[node_of[part]], graph.weak_start[node_of[part] + 1]):
                other = head[graph.weak_node[link]]
                while other:
                    theirs = graph.set_bits + self._set_of[other - 1] * words
                    if overlap or not meets(own, theirs, words):
                        put(self._neighbours + part * self._row, other - 1)
                    other = following[other]

    def _search(self, start: int, shortest: int, longest: int) -> None:
        """Dijkstra's method by cells, with a ring of buckets.

        A part costs the same from any neighbour, so the first way to it is the cheapest.
        """
        graph = self._graph
        for word in range(3 * self._row):
            self._open[word] = ~wide(0)
        self._part[0], self._parent[0], self._length[0], self._next[0] = start, -1, 1, -1
        cells = graph.set_size[self._set_of[start]]
        for bucket in range(graph.side):
            self._heads[bucket] = -1
        self._heads[cells % graph.side] = 0
        entries = 1
        waiting = 1
        while waiting:
            entry = self._heads[cells % graph.side]
            if entry < 0:
                cells += 1
                continue
            self._heads[cells % graph.side] = self._next[entry]
            waiting -= 1
            length = self._length[entry]
            if length >= shortest:
                self._offer(start, entry, cells)
            if length == longest:
                continue
            here = self._set_of[self._part[entry]]
            fresh = self._open + lesser(length - 1, 2) * self._row
            for way_out in range(self._first_part[here], self._first_part[here + 1]):
                # The first set leaves by the starting part, a later one by any but its way in.
                if (way_out == self._part[entry]) != (entry == 0):
                    continue
                for word in range(self._row):
                    rest = self._neighbours[way_out * self._row + word] & fresh[word]
                    while rest:
                        part = word * 64 + lowest(rest)
                        rest &= rest - 1
                        there = self._set_of[part]
                        earlier = entry
                        while earlier >= 0 and self._set_of[self._part[earlier]] != there:
                            earlier = self._parent[earlier]
                        if earlier >= 0:
                            continue
                        drop(fresh, part)
                        bucket = (cells + graph.set_size[there]) % graph.side
                        self._part[entries], self._parent[entries] = part, entry
                        self._length[entries] = length + 1
                        self._next[entries] = self._heads[bucket]
                        self._heads[bucket] = entries
                        entries += 1
                        waiting += 1

    def _offer(self, start: int, entry: int, cells: int) -> None:
        graph = self._graph
        words = graph.words
        end = self._part[entry]
        for word in range(words):
            self._victims[word] = (
                self._seen[self._set_of[start] * words + word]
                & self._seen[self._set_of[end] * words + word]
                & ~graph.digit_bits[self._digit_of[start] * words + word]
                & ~graph.digit_bits[self._digit_of[end] * words + word]
            )
        if first(self._victims, words) < 0 or not self._store.wants(SINGLY, self._victims, cells):
            return
        sets, digits = [], []
        while entry >= 0:
            sets.append(self._set_of[self._part[entry]])
            digits.append(self._digit_of[self._part[entry]] + 1)
            entry = self._parent[entry]
        self._store.keep(cells, frozenset(sets), (sets[::-1], digits[-2::-1]))

    def _offer_pair(self, a: int, b: int) -> None:
        graph = self._graph
        words = graph.words
        one, other = self._set_of[a], self._set_of[b]
        seen, seen_too = self._seen + one * words, self._seen + other * words
        digit = self._digit_of[a]
        second = -1
        for shared in range(graph.side):
            if (
                shared != digit
                and graph.set_digits[one] >> shared & graph.set_digits[other] >> shared & 1
            ):
                places = graph.inside_of(graph.set_parts[other * graph.side + shared])
                if within(places, seen, words):
                    second = shared
        if second < 0 or self._thorough:
            common(self._victims, seen, seen_too, words)
            minus(self._victims, self._victims, graph.digit_bits + digit * words, words)
            self._keep_pair(one, other, digit, -1)
        if second < 0:
            return
        # Each set gets one of the two commons, and so holds all its other digits.
        for word in range(words):
            commons = (
                graph.digit_bits[digit * words + word] | graph.digit_bits[second * words + word]
            )
            either = seen[word] | seen_too[word]
            self._victims[word] = (seen[word] & seen_too[word]) | (either & ~commons)
        self._keep_pair(one, other, digit, second)
        if self._thorough:
            # The textbook rule eliminates only outside the sets.
            minus(self._victims, self._victims, graph.set_bits + one * words, words)
            minus(self._victims, self._victims, graph.set_bits + other * words, words)
            self._keep_pair(one, other, digit, second)

    def _keep_pair(self, one: int, other: int, digit: int, second: int) -> None:
        graph = self._graph
        kind = SINGLY if second < 0 else DOUBLY
        cells = graph.set_size[one] + graph.set_size[other]
        if first(self._victims, graph.words) >= 0 and self._store.wants(kind, self._victims, cells):
            digits = [digit + 1] if second < 0 else [digit + 1, second + 1]
            self._store.keep(cells, (one, other), ([one, other], digits))
