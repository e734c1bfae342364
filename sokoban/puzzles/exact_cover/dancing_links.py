"""Knuth's Algorithm X with dancing links (The Art of Computer Programming, 7.2.2.1)."""

from __future__ import annotations

import cython
from cython.cimports.sokoban.native.bits import Word, mix, wide
from cython.cimports.sokoban.native.memory import Arena
from cython.cimports.sokoban.puzzles.exact_cover.matrix import Matrix

# The work between two answers to Ctrl-C: a few milliseconds.
_SLICE = cython.declare(cython.int, 500_000)


class DancingLinks:
    """A `SlicedSearch` for the covers of a matrix. A seed shuffles the order of the rows.

    A node is an entry of the matrix, and the head of column `c` is node `entries + c`.
    """

    def __init__(self, matrix: Matrix, seed: int | None = None) -> None:
        self._matrix = matrix
        self._arena = Arena(self._matrix.budget)
        nodes = self._matrix.entries + self._matrix.columns
        self._up = self._arena.ints(nodes)
        self._down = self._arena.ints(nodes)
        self._row = self._arena.ints(self._matrix.entries)
        self._left = self._arena.ints(self._matrix.columns + 1)
        self._right = self._arena.ints(self._matrix.columns + 1)
        self._length = self._arena.ints(self._matrix.columns)
        self._chosen = self._arena.ints(self._matrix.primary + 1)
        self._depth = 0
        self._backtracking = False
        self.exhausted = False
        self._link(0 if seed is None else seed % 0xFFFFFFFFFFFFFFFF + 1)

    def advance(self) -> list[int] | None:
        """The labels of the next cover, or None when the slice or the search has ended."""
        with cython.nogil:
            found = self._search()
        if not found:
            return None
        return [self._matrix.label[self._row[self._chosen[i]]] for i in range(self._depth)]

    def _link(self, seed: Word) -> None:
        matrix = self._matrix
        root = matrix.columns
        self._left[root] = self._right[root] = root
        for column in range(matrix.columns):
            head = matrix.entries + column
            self._up[head] = self._down[head] = head
            self._left[column] = self._right[column] = column
            if column < matrix.primary:
                self._left[column] = self._left[root]
                self._right[column] = root
                self._right[self._left[root]] = column
                self._left[root] = column
        order = self._arena.ints(matrix.rows)
        for row in range(matrix.rows):
            other = mix(mix(seed) + wide(row)) % wide(row + 1) if seed else wide(row)
            order[row] = order[other]
            order[other] = row
        for i in range(matrix.rows):
            for node in range(matrix.start[order[i]], matrix.start[order[i] + 1]):
                head = matrix.entries + matrix.column[node]
                self._row[node] = order[i]
                self._up[node] = self._up[head]
                self._down[node] = head
                self._down[self._up[head]] = node
                self._up[head] = node
                self._length[matrix.column[node]] += 1

    def _search(self) -> bool:
        entries = self._matrix.entries
        self._work = 0
        while self._work < _SLICE:
            if not self._backtracking:
                column = self._shortest_column()
                if column == self._matrix.columns:
                    self._backtracking = True
                    return True
                self._cover(column)
                node = self._down[entries + column]
            elif self._depth == 0:
                self.exhausted = True
                break
            else:
                self._depth -= 1
                self._unchoose(self._chosen[self._depth])
                node = self._down[self._chosen[self._depth]]
            self._backtracking = node >= entries
            if self._backtracking:
                self._uncover(node - entries)
            else:
                self._choose(node)
                self._chosen[self._depth] = node
                self._depth += 1
        return False

    def _shortest_column(self) -> int:
        root = self._matrix.columns
        best = root
        shortest = self._matrix.rows + 2
        column = self._right[root]
        while column != root and shortest > 1:
            if self._length[column] < shortest:
                best = column
                shortest = self._length[column]
            column = self._right[column]
            self._work += 1
        return best

    def _cover(self, column: int) -> None:
        up, down, start = self._up, self._down, self._matrix.start
        self._right[self._left[column]] = self._right[column]
        self._left[self._right[column]] = self._left[column]
        self._work += 1 + 8 * self._length[column]
        node = down[self._matrix.entries + column]
        while node < self._matrix.entries:
            for other in range(start[self._row[node]], start[self._row[node] + 1]):
                if other != node:
                    down[up[other]] = down[other]
                    up[down[other]] = up[other]
                    self._length[self._matrix.column[other]] -= 1
            node = down[node]

    def _uncover(self, column: int) -> None:
        up, down, start = self._up, self._down, self._matrix.start
        node = up[self._matrix.entries + column]
        while node < self._matrix.entries:
            for other in range(start[self._row[node]], start[self._row[node] + 1]):
                if other != node:
                    down[up[other]] = other
                    up[down[other]] = other
                    self._length[self._matrix.column[other]] += 1
            node = up[node]
        self._right[self._left[column]] = column
        self._left[self._right[column]] = column

    def _choose(self, node: int) -> None:
        row = self._row[node]
        for other in range(self._matrix.start[row], self._matrix.start[row + 1]):
            if other != node:
                self._cover(self._matrix.column[other])

    def _unchoose(self, node: int) -> None:
        row = self._row[node]
        for other in range(self._matrix.start[row + 1] - 1, self._matrix.start[row] - 1, -1):
            if other != node:
                self._uncover(self._matrix.column[other])
