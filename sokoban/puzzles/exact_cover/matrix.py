"""An exact-cover problem: choose rows that cover each primary column once, and no other twice."""

from __future__ import annotations

from collections.abc import Iterable

from cython.cimports.sokoban.native.memory import Arena, Budget

_NO_LIMIT = 1 << 62


class Matrix:
    """A sparse matrix, stored row by row. The primary columns come first.

    Compiled code says how many rows and entries it will write at most, then calls `mark` for each
    column of a row, and `end_row`. A solution is given as the labels of its rows.
    """

    def __init__(self, primary: int, secondary: int, rows: int, entries: int) -> None:
        self.budget = Budget(_NO_LIMIT)
        self._arena = Arena(self.budget)
        self.primary = primary
        self.columns = primary + secondary
        self.rows = 0
        self.entries = 0
        self.start = self._arena.ints(rows + 1)
        self.label = self._arena.ints(rows)
        self.column = self._arena.ints(entries)

    def mark(self, column: int) -> None:
        self.column[self.entries] = column
        self.entries += 1

    def end_row(self, label: int) -> None:
        self.label[self.rows] = label
        self.rows += 1
        self.start[self.rows] = self.entries


def matrix_of(rows: Iterable[Iterable[int]], primary: int, secondary: int = 0) -> Matrix:
    """The matrix with these rows of column numbers. A row's label is its position."""
    if primary < 0 or secondary < 0:
        raise ValueError("the number of columns cannot be negative")
    listed = [sorted(set(row)) for row in rows]
    matrix = Matrix(primary, secondary, len(listed), sum(map(len, listed)))
    for label, row in enumerate(listed):
        if not row or row[0] >= primary:
            raise ValueError(f"row {label} covers no primary column")
        if row[0] < 0 or row[-1] >= primary + secondary:
            raise ValueError(f"row {label} names a column that does not exist")
        for column in row:
            matrix.mark(column)
        matrix.end_row(label)
    return matrix
