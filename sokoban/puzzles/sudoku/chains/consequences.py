"""What follows from assuming that one candidate is true, or false.

A *literal* is a node taken as false (2n) or true (2n + 1). Along chains each literal follows from
one other. A net may also fill the last candidate of a unit, which takes several; `look_ahead`
says how many times in succession.

A *cost* is twice the number of inferences behind a literal, plus one if they branch.
"""

from __future__ import annotations

from collections.abc import Callable

import cython
from cython.cimports.libc.string import memcpy
from cython.cimports.sokoban.native.bits import flag, lesser, lowest, members, put, wide
from cython.cimports.sokoban.puzzles.sudoku.chains.link_graph import LinkGraph

_MAX_COST = cython.declare(cython.int, 1 << 20)  # so that sums cannot overflow
# In place of a parent: the premise has none, and the last candidate of a unit has several.
_NONE = cython.declare(cython.int, -1)
_SEVERAL = cython.declare(cython.int, -2)


def _add(a: int, b: int) -> int:
    """The sum of two costs, which branches if either does."""
    return lesser((a & ~1) + (b & ~1), _MAX_COST) | (a | b) & 1


class Consequences:
    """Follows one premise at a time through a `LinkGraph`, breadth first.

    For each literal that follows it records the parent, the reason of the link and the cost.
    """

    def __init__(self, graph: LinkGraph, look_ahead: int) -> None:
        self._graph = graph
        self._look_ahead = look_ahead
        self._stamp = 0
        literals = 2 * self._graph.nodes
        self._queue = self._graph.arena.ints(literals)
        self._stamps = self._graph.arena.ints(literals)
        self._parent = self._graph.arena.ints(literals)
        self._reason = self._graph.arena.ints(literals)
        self._cost = self._graph.arena.ints(literals)
        self._left = self._graph.arena.ints(self._graph.units)
        self._ready = self._graph.arena.ints(self._graph.units)
        self._members = self._graph.arena.ints(self._graph.side)

    def refuted(self, premise: int) -> list[int]:
        """The candidates that the premise makes false."""
        self._follow(premise, False)
        found = []
        for at in range(self._reached):
            if not self._queue[at] & 1 and self._queue[at] >> 1 < self._graph.count:
                found.append(self._queue[at] >> 1)
        return found

    def conclusions(self, check: Callable[[], None]) -> list[tuple[int, int, tuple[int, ...], int]]:
        """Every literal of a candidate that can be proved, as (cost, literal, premises, unit).

        A contradiction has one premise, the opposite of the literal. A verity has several, of
        which one must hold: the candidates of a unit, or else (-1) one candidate true and false.
        """
        graph = self._graph
        literals = 2 * graph.count
        row = literals // 64 + 1
        known = graph.arena.words(literals * row)
        costs = graph.arena.ints(wide(literals) * literals)
        found: list[tuple[int, int, tuple[int, ...], int]] = []
        for premise in range(literals):
            check()
            self._follow(premise, True)
            if self._clash >= 0:
                cost = _add(self._cost[self._clash], self._cost[self._clash ^ 1])
                found.append((cost, premise ^ 1, (premise,), -1))
            elif self._empty >= 0:
                found.append((self._cost_of_unit(self._empty), premise ^ 1, (premise,), -1))
            for at in range(1, self._reached):
                literal = self._queue[at]
                if literal < literals:
                    put(known + premise * row, literal)
                    costs[premise * literals + literal] = self._cost[literal]

        premises = self._members
        for case in range(graph.units + graph.count):
            if case < graph.units:
                count = members(premises, graph.unit_bits + case * graph.words, graph.words)
                for at in range(count):
                    premises[at] = 2 * premises[at] + 1
            else:
                count = 2
                premises[0], premises[1] = 2 * (case - graph.units) + 1, 2 * (case - graph.units)
            if count < 2:
                continue
            check()
            listed = tuple([premises[at] for at in range(count)])
            for word in range(row):
                rest = known[premises[0] * row + word]
                for at in range(1, count):
                    rest &= known[premises[at] * row + word]
                while rest:
                    literal = word * 64 + lowest(rest)
                    rest &= rest - 1
                    cost = 0
                    for at in range(count):
                        cost = _add(cost, costs[premises[at] * literals + literal])
                    found.append((cost, literal, listed, case if case < graph.units else -1))
        return found

    def contradiction(self, premise: int) -> tuple[list[int], int]:
        """The literals that cannot all hold, and the unit that they empty, or -1."""
        self._follow(premise, True)
        if self._clash >= 0:
            return [self._clash | 1, self._clash & ~1], -1
        return [2 * candidate for candidate in self._graph.unit(self._empty)], self._empty

    def proof(self, premise: int, goals: list[int], stop: bool) -> list[tuple[int, list[int], int]]:
        """The inferences that lead to the goals, in order: literal, parents and reason.

        `stop` says whether the search that found them ended at its first contradiction.
        """
        self._follow(premise, stop)
        needed = set(goals)
        found = []
        for at in range(self._reached - 1, 0, -1):
            literal = self._queue[at]
            if literal not in needed:
                continue
            parents = [self._parent[literal]]
            if self._parent[literal] == _SEVERAL:
                others = self._graph.unit(self._reason[literal])
                parents = [2 * other for other in others if other != literal >> 1]
            needed.update(parents)
            found.append((literal, parents, self._reason[literal]))
        return found[::-1]

    def _follow(self, premise: int, stop: bool) -> None:
        graph = self._graph
        self._stamp += 1
        self._stop = stop
        self._reached = self._entries = self._pending = 0
        self._clash = self._empty = -1
        memcpy(self._left, graph.unit_size, graph.units * cython.sizeof(cython.int))
        self._infer(premise, _NONE, -1, 0)
        self._propagate(0)
        done = 0
        for _ in range(self._look_ahead):
            start, ready = self._reached, self._pending
            while done < ready:
                self._fill(self._ready[done])
                done += 1
            self._propagate(start)

    def _finished(self) -> bool:
        if self._entries > self._graph.table_entries:
            return True
        return self._stop and (self._clash >= 0 or self._empty >= 0)

    def _propagate(self, at: int) -> None:
        """Follow the links of the literals from this place in the queue on, breadth first."""
        graph = self._graph
        while at < self._reached and not self._finished():
            literal = self._queue[at]
            node = literal >> 1
            cost = _add(self._cost[literal], 2)
            at += 1
            if literal & 1:
                for link in range(graph.weak_start[node], graph.weak_start[node + 1]):
                    self._infer(2 * graph.weak_node[link], literal, -1, cost)
            else:
                for link in range(graph.strong_start[node], graph.strong_start[node + 1]):
                    reason = graph.strong_reason[link]
                    self._infer(2 * graph.strong_node[link] + 1, literal, reason, cost)

    def _infer(self, literal: int, parent: int, reason: int, cost: int) -> None:
        graph = self._graph
        if self._stamps[literal] == self._stamp or self._finished():
            return
        self._stamps[literal] = self._stamp
        self._parent[literal] = parent
        self._reason[literal] = reason
        self._cost[literal] = cost
        self._queue[self._reached] = literal
        self._reached += 1
        self._entries += flag(literal >> 1 < graph.plain_nodes)
        if self._stamps[literal ^ 1] == self._stamp:
            self._clash = literal
        if literal & 1 or literal >> 1 >= graph.count:
            return
        for kind in range(4):
            unit = graph.units_of[2 * literal + kind]
            self._left[unit] -= 1
            if self._left[unit] == 0:
                self._empty = unit
            elif self._left[unit] == 1:
                self._ready[self._pending] = unit
                self._pending += 1

    def _fill(self, unit: int) -> None:
        """Make the last candidate of a unit true."""
        graph = self._graph
        for at in range(members(self._members, graph.unit_bits + unit * graph.words, graph.words)):
            last = self._members[at]
            if self._stamps[2 * last] != self._stamp:
                self._infer(2 * last + 1, _SEVERAL, unit, _add(self._cost_of_unit(unit), 3))
                return

    def _cost_of_unit(self, unit: int) -> int:
        """The summed cost of a unit's false candidates."""
        graph = self._graph
        cost = 0
        for at in range(members(self._members, graph.unit_bits + unit * graph.words, graph.words)):
            if self._stamps[2 * self._members[at]] == self._stamp:
                cost = _add(cost, self._cost[2 * self._members[at]])
        return cost
