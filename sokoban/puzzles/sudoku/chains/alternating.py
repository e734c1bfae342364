"""The search for chains whose links alternate between strong and weak.

A *literal* is a node taken as false (2n) or true (2n + 1). A false node makes its strong partners
true, and a true node makes its weak partners false. A *state* is twice a literal, plus one if the
chain to it qualifies: it is long enough, or in a grouped search has passed a group or a set.

A proof is the chain's nodes and the reason of each link, which is -1 for a weak one.
"""

from __future__ import annotations

from collections.abc import Callable

import cython
from cython.cimports.sokoban.native.bits import (
    clear,
    common,
    copy,
    drop,
    first,
    flag,
    has,
    members,
    minus,
    put,
    size_of,
    union,
    within,
)
from cython.cimports.sokoban.puzzles.sudoku.chains.link_graph import LinkGraph
from cython.cimports.sokoban.puzzles.sudoku.chains.proof_store import ProofStore

# The kinds of result: a chain of which one end is true, a continuous loop, and discontinuous loops
# that prove their start true or false.
OPEN, CLOSED, START_TRUE, START_FALSE = range(4)

# The links that `_longer_loops` may follow from one candidate, and how many a closed loop counts
# as. More effort lists longer loops, and slows an exhaustive listing.
_EFFORT = cython.declare(cython.int, 60_000)
_EFFORT_OF_A_LOOP = cython.declare(cython.int, 60)
_FAR = cython.declare(cython.int, 1 << 20)


class AlternatingSearch:
    """Finds chains and loops breadth first from each node, and offers them to a `ProofStore`.

    For each state that it reaches it records the parent, the reason of the link and the depth. With
    `grouped`, only chains that pass through a group or a set count.
    """

    def __init__(
        self, graph: LinkGraph, store: ProofStore, grouped: bool, check: Callable[[], None]
    ) -> None:
        self._graph = graph
        self._store = store
        self._grouped = grouped
        self._check = check
        self._stamp = 0
        self._shortest = _FAR
        states = 4 * self._graph.nodes + 4
        self._queue = self._graph.arena.ints(states)
        self._stamps = self._graph.arena.ints(states)
        self._parent = self._graph.arena.ints(states)
        self._reason = self._graph.arena.ints(states)
        self._depth = self._graph.arena.ints(states)
        self._path = self._graph.arena.ints(states)
        self._reasons = self._graph.arena.ints(states)
        self._places = self._graph.arena.ints(self._graph.side)
        self._used = self._graph.arena.ints(self._graph.nodes)
        self._distance = self._graph.arena.ints(2 * self._graph.nodes)
        self._victims = self._graph.arena.words(self._graph.words)
        self._outside = self._graph.arena.words(self._graph.words)
        self._textbook = self._graph.arena.words(self._graph.words)

    def digit_chains(self, shortest: int, longest: int) -> None:
        """Chains between two places of one digit, or from one place back to itself."""
        graph = self._graph
        self._shortest = shortest
        for start in range(graph.count):
            if graph.strong_start[start] == graph.strong_start[start + 1]:
                continue
            self._check()
            self._breadth_first(4 * start, longest, True)
            for at in range(self._reached):
                state = self._queue[at]
                end = state >> 2
                if state & 3 != 3 or graph.digit_of[end] != graph.digit_of[start]:
                    continue
                common(self._victims, graph.seen_by(start), graph.seen_by(end), graph.words)
                same_digit = graph.digit_bits + graph.digit_of[start] * graph.words
                common(self._victims, self._victims, same_digit, graph.words)
                if first(self._victims, graph.words) >= 0:
                    self._offer(OPEN, state)

    def loops(self, thorough: bool) -> None:
        """The shortest chain between any two ends, and each loop that it closes.

        A `thorough` search adds longer loops, and each loop again with only the eliminations of the
        textbook rule.
        """
        self._thorough = thorough
        graph = self._graph
        words = graph.words
        for start in range(graph.plain_nodes):
            if graph.strong_start[start] == graph.strong_start[start + 1]:
                continue
            self._check()
            self._breadth_first(
                4 * start + flag(self._grouped and start >= graph.count), _FAR, True
            )
            for at in range(self._reached):
                state = self._queue[at]
                end = state >> 2
                if state & 3 != 2 + flag(self._grouped) or self._depth[state] < 3:
                    continue
                if within(graph.inside_of(end), graph.seen_by(start), words):
                    self._close(self._trace(state))
                if end == start:
                    if start < graph.count:
                        copy(self._victims, graph.unit_bits + graph.cell_of[start] * words, words)
                        drop(self._victims, start)
                        self._offer(START_TRUE, state)
                elif end < graph.plain_nodes:
                    common(self._victims, graph.seen_by(start), graph.seen_by(end), words)
                    # A single elimination is found below, as a discontinuous loop.
                    if size_of(self._victims, words) > 1:
                        self._offer(OPEN, state)
        for start in range(graph.count):
            self._check()
            self._breadth_first(4 * start + 2, _FAR, True)
            state = 4 * start + flag(self._grouped)
            if self._stamps[state] == self._stamp:
                clear(self._victims, words)
                put(self._victims, start)
                self._offer(START_FALSE, state)
        if thorough:
            self._longer_loops()

    def _longer_loops(self) -> None:
        """Loops that are not the shortest, for they may eliminate more. Short ones come first."""
        graph = self._graph
        for start in range(graph.count):
            if graph.strong_start[start] == graph.strong_start[start + 1]:
                continue
            self._check()
            # A chain read backwards is a chain of the opposite literals. So one search from
            # "start is true" gives every literal's distance to "start is false".
            self._breadth_first(4 * start + 2, _FAR, False)
            for literal in range(2 * graph.nodes):
                self._distance[literal] = _FAR
            for at in range(self._reached - 1, -1, -1):
                self._distance[self._queue[at] >> 1 ^ 1] = self._depth[self._queue[at]]
            self._path[0] = start
            self._effort = _EFFORT
            self._limit = 4
            while self._effort > 0 and self._limit <= graph.nodes:
                self._extend_loop(0, False)
                self._limit += 2

    def _is_grouped(self, node: int, reason: int) -> bool:
        return self._grouped and (node >= self._graph.count or reason >= self._graph.units)

    def _breadth_first(self, start: int, longest: int, simple: bool) -> None:
        """With `simple`, no chain meets a node twice, except to end at its start."""
        graph = self._graph
        self._stamp += 1
        self._stamps[start] = self._stamp
        self._parent[start] = -1
        self._depth[start] = 0
        self._queue[0] = start
        self._reached = 1
        entries = 0
        at = 0
        while at < self._reached:
            state = self._queue[at]
            node = state >> 2
            at += 1
            entries += flag(node < graph.plain_nodes)
            if self._depth[state] >= longest or entries > graph.table_entries:
                self._reached = at - 1 if entries > graph.table_entries else self._reached
                return
            if simple and at > 1 and node == start >> 2:
                continue
            if state & 2:
                for link in range(graph.weak_start[node], graph.weak_start[node + 1]):
                    other = graph.weak_node[link]
                    if (
                        graph.strong_start[other] < graph.strong_start[other + 1]
                        or other == start >> 2
                    ):
                        self._visit(4 * other + (state & 1), state, -1, simple)
            else:
                for link in range(graph.strong_start[node], graph.strong_start[node + 1]):
                    other = graph.strong_node[link]
                    self._visit(
                        4 * other + 2 + (state & 1), state, graph.strong_reason[link], simple
                    )

    def _visit(self, state: int, parent: int, reason: int, simple: bool) -> None:
        state |= flag(
            self._is_grouped(state >> 2, reason) or self._depth[parent] + 1 >= self._shortest
        )
        if self._stamps[state] == self._stamp:
            return
        earlier = parent
        while simple and self._parent[earlier] >= 0:
            if earlier >> 2 == state >> 2:
                return
            earlier = self._parent[earlier]
        self._stamps[state] = self._stamp
        self._parent[state] = parent
        self._reason[state] = reason
        self._depth[state] = self._depth[parent] + 1
        self._queue[self._reached] = state
        self._reached += 1

    def _trace(self, state: int) -> int:
        """Lay the chain that ends in a state out in `_path`, and return its number of links."""
        links = self._depth[state]
        for at in range(links, 0, -1):
            self._path[at] = state >> 2
            self._reasons[at - 1] = self._reason[state]
            state = self._parent[state]
        self._path[0] = state >> 2
        return links

    def _offer(self, kind: int, state: int) -> None:
        self._offer_path(kind, self._trace(state))

    def _offer_path(self, kind: int, links: int) -> None:
        graph = self._graph
        if first(self._victims, graph.words) < 0:
            return
        cost = links
        for at in range(links):
            if self._reasons[at] >= graph.units:
                cost += graph.set_size[self._reasons[at] - graph.units] - 1
        if self._store.wants(kind, self._victims, cost):
            nodes = [self._path[at] for at in range(links + 1)]
            reasons = [self._reasons[at] for at in range(links)]
            self._store.keep(cost, frozenset(nodes), (nodes, reasons))

    def _close(self, links: int) -> None:
        """Join the ends of `_path` by a weak link. Every link then has exactly one true end."""
        graph = self._graph
        words = graph.words
        self._reasons[links] = -1
        self._path[links + 1] = self._path[0]
        victims, outside = self._victims, self._outside
        clear(victims, words)
        clear(outside, words)
        for at in range(links + 1):
            a, b = self._path[at], self._path[at + 1]
            if self._reasons[at] >= graph.units:
                self._lock(self._reasons[at] - graph.units, a, b)
            elif self._reasons[at] < 0:
                in_cell = (
                    a < graph.count and b < graph.count and graph.cell_of[a] == graph.cell_of[b]
                )
                found = victims if in_cell else outside
                for word in range(words):
                    found[word] |= graph.seen_by(a)[word] & graph.seen_by(b)[word]
        if self._thorough:
            # The textbook rule: in its own cells, a loop eliminates only by the links within them.
            copy(self._textbook, outside, words)
            for at in range(links + 1):
                if self._path[at] < graph.plain_nodes:
                    for place in range(
                        members(self._places, graph.inside_of(self._path[at]), words)
                    ):
                        own = graph.unit_bits + graph.cell_of[self._places[place]] * words
                        minus(self._textbook, self._textbook, own, words)
            union(victims, victims, self._textbook, words)
            if not within(outside, victims, words):
                self._offer_path(CLOSED, links + 1)
        union(victims, victims, outside, words)
        self._offer_path(CLOSED, links + 1)

    def _lock(self, locked: int, a: int, b: int) -> None:
        """Add a set's eliminations: in a loop it holds every digit that its link does not use."""
        graph = self._graph
        parts = graph.set_parts + locked * graph.side
        digits = graph.set_digits[locked]
        for end in range(2):
            node = b if end else a
            lead = first(graph.inside_of(node), graph.words)
            if has(graph.set_bits + locked * graph.words, lead):
                digits &= ~(1 << graph.digit_of[lead])
            else:
                digits &= ~(graph.masks[graph.cell_of[lead]] ^ 1 << graph.digit_of[lead])
        for digit in range(graph.side):
            if digits >> digit & 1:
                for word in range(graph.words):
                    self._outside[word] |= (
                        graph.seen_by(parts[digit])[word]
                        & graph.digit_bits[digit * graph.words + word]
                    )

    def _extend_loop(self, links: int, grouped: bool) -> None:
        """Extend `_path` in every way that can close a loop of exactly `_limit` links."""
        graph = self._graph
        start, node = self._path[0], self._path[links]
        if links + 1 == self._limit:
            if grouped == self._grouped:
                self._effort -= _EFFORT_OF_A_LOOP
                self._close(links)
            return
        weak = links & 1
        starts = graph.weak_start if weak else graph.strong_start
        self._used[node] = 1
        for link in range(starts[node], starts[node + 1]):
            other = graph.weak_node[link] if weak else graph.strong_node[link]
            if other < start or self._used[other] or self._effort <= 0:
                continue
            if links + 1 + self._distance[2 * other + 1 - weak] <= self._limit:
                self._effort -= 1
                self._path[links + 1] = other
                self._reasons[links] = -1 if weak else graph.strong_reason[link]
                self._extend_loop(
                    links + 1, grouped or self._is_grouped(other, self._reasons[links])
                )
        self._used[node] = 0
