"""Exact cover by conflict-driven clause learning, for grids too large for plain backtracking.

It learns at the first unique implication point (Marques-Silva and Sakallah). To list solutions
without storing them it flips the last decision and never jumps back past that flip (Gebser,
Kaufmann, Neumann and Schaub, "Conflict-driven answer set enumeration").
"""

from __future__ import annotations

import cython
from cython.cimports.sokoban.native.bits import Word, flag, greater, mix, wide
from cython.cimports.sokoban.native.memory import Arena
from cython.cimports.sokoban.puzzles.exact_cover.activity import ActivityHeap
from cython.cimports.sokoban.puzzles.exact_cover.clauses import LENGTH, LITERALS, NEXT, Clauses
from cython.cimports.sokoban.puzzles.exact_cover.matrix import Matrix

# The work between two answers to Ctrl-C: a few milliseconds.
_SLICE = cython.declare(cython.int, 200_000)
# Conflicts between restarts, times the Luby sequence. Fewer leave a bad start sooner, but repeat
# more propagation.
_RESTART_UNIT = cython.declare(cython.int, 100)
# The learned clauses kept at first, and how many more after each clean-up. More prune better, but
# slow every propagation.
_FIRST_CAPACITY = cython.declare(cython.int, 2000)
_CAPACITY_STEP = cython.declare(cython.int, 100)
# How deep to look for a proof that a literal is redundant. Deeper costs time for shorter clauses.
_REDUNDANCY_DEPTH = cython.declare(cython.int, 16)


def _luby(index: int) -> int:
    """Term `index`, from 1, of 1, 1, 2, 1, 1, 2, 4, ..."""
    while True:
        power = 1
        while 2 * power <= index:
            power *= 2
        if index == 2 * power - 1:
            return power
        index -= power - 1


class ClauseLearning:
    """A `SlicedSearch` for the covers of a matrix. A seed varies their order.

    Literal `2 * row` says that a row is chosen, and `2 * row + 1` that it is left out. The reason
    for a literal is a clause, or `~row` for a chosen row that shares a column with it, or 0 for
    none.
    """

    def __init__(self, matrix: Matrix, seed: int | None = None) -> None:
        self._matrix = matrix
        rows = self._matrix.rows
        self._arena = Arena(self._matrix.budget)
        self._clauses = Clauses(self._matrix.budget, 2 * rows)
        self._activity = ActivityHeap(self._matrix.budget, rows)
        self._trail = self._arena.ints(rows)
        self._level_start = self._arena.ints(rows + 1)
        self._level = self._arena.ints(rows)
        self._reason = self._arena.ints(rows)
        self._learned = self._arena.ints(rows + 1)
        self._marked = self._arena.ints(rows)
        self._holds = self._arena.octets(2 * rows)
        self._seen = self._arena.octets(rows)
        self._saved_phase = self._arena.octets(rows)
        self._level_seen = self._arena.octets(rows + 1)
        self._assigned = self._propagated = self._depth = self._floor = 0
        self._restarts = self.conflicts = 0
        self.exhausted = self._solved = self._out_of_memory = False
        self._capacity = _FIRST_CAPACITY
        self._restart_at = _RESTART_UNIT
        self._index_columns()
        self._require_columns()
        self._rank_rows(0 if seed is None else seed % 0xFFFFFFFFFFFFFFFF + 1)

    def advance(self) -> list[int] | None:
        """The labels of the next cover, or None when the slice or the search has ended."""
        with cython.nogil:
            self._search()
        if self._out_of_memory:
            raise MemoryError
        if not self._solved:
            return None
        labels = [self._matrix.label[i] for i in range(self._matrix.rows) if self._holds[2 * i]]
        self._solved = False
        self._flip()
        return labels

    def _index_columns(self) -> None:
        matrix = self._matrix
        start = self._column_start = self._arena.ints(matrix.columns + 2)
        self._column_rows = self._arena.ints(matrix.entries)
        for entry in range(matrix.entries):
            start[matrix.column[entry] + 2] += 1
        for column in range(matrix.columns):
            start[column + 2] += start[column + 1]
        for row in range(matrix.rows):
            for entry in range(matrix.start[row], matrix.start[row + 1]):
                self._column_rows[start[matrix.column[entry] + 1]] = row
                start[matrix.column[entry] + 1] += 1

    def _require_columns(self) -> None:
        """Add a clause for each primary column: one of its rows is chosen."""
        for column in range(self._matrix.primary):
            length = self._column_start[column + 1] - self._column_start[column]
            for i in range(length):
                self._learned[i] = 2 * self._column_rows[self._column_start[column] + i]
            if length == 0:
                self.exhausted = True
            elif length == 1:
                self._assign(self._learned[0], 0)
            elif not self._clauses.add(self._learned, length, 0):
                raise MemoryError

    def _rank_rows(self, seed: Word) -> None:
        # Rows stay roughly in order: a grid filled here and there is much harder to complete.
        for row in range(self._matrix.rows):
            jitter = mix(mix(seed) + wide(row)) & 63 if seed else wide(0)
            self._activity.bump(row, 1e-9 * (self._matrix.rows - row + jitter))
            self._activity.insert(row)

    def _search(self) -> None:
        self._work = 0
        while self._work < _SLICE and not self.exhausted and not self._out_of_memory:
            if not self._propagate():
                self.conflicts += 1
                if self._depth == self._floor:
                    self._flip()
                else:
                    self._learn()
            elif self.conflicts >= self._restart_at:
                self._restart()
            elif not self._decide():
                self._solved = True
                return

    def _decide(self) -> bool:
        """Open a level with the most active free row, in its saved phase. False if none is free."""
        if self._assigned == self._matrix.rows:
            return False
        row = self._activity.pop()
        while self._holds[2 * row] or self._holds[2 * row + 1]:
            row = self._activity.pop()
        self._level_start[self._depth] = self._assigned
        self._depth += 1
        return self._assign(2 * row + self._saved_phase[row], 0)

    def _assign(self, literal: int, reason: int) -> bool:
        """False, noting the conflict, if the opposite holds."""
        if self._holds[literal ^ 1]:
            self._failed = literal
            self._failed_reason = reason
            return False
        if not self._holds[literal]:
            self._holds[literal] = 1
            self._level[literal >> 1] = self._depth
            self._reason[literal >> 1] = reason
            self._trail[self._assigned] = literal
            self._assigned += 1
        return True

    def _propagate(self) -> bool:
        while self._propagated < self._assigned:
            literal = self._trail[self._propagated]
            self._propagated += 1
            self._work += 4
            if not literal & 1 and not self._exclude_rivals(literal >> 1):
                return False
            if not self._visit_watchers(literal ^ 1):
                return False
        return True

    def _exclude_rivals(self, row: int) -> bool:
        """Leave out every row that shares a column with a chosen one. False on a conflict."""
        for entry in range(self._matrix.start[row], self._matrix.start[row + 1]):
            column = self._matrix.column[entry]
            for i in range(self._column_start[column], self._column_start[column + 1]):
                rival = self._column_rows[i]
                if rival != row and not self._assign(2 * rival + 1, ~row):
                    return False
        return True

    def _visit_watchers(self, literal: int) -> bool:
        """Move each watch off a literal that has become false, or assign the other watch."""
        holds, watching = self._holds, self._clauses.watching
        link = watching + literal
        while link[0]:
            self._work += 1
            clause = link[0]
            literals = self._clauses.data + clause + LITERALS
            side = flag(literals[0] != literal)
            onward = self._clauses.data + clause + NEXT + side
            if holds[literals[1 - side]]:
                link = onward
                continue
            for i in range(2, self._clauses.data[clause + LENGTH]):
                if not holds[literals[i] ^ 1]:
                    literals[side] = literals[i]
                    literals[i] = literal
                    link[0] = onward[0]
                    onward[0] = watching[literals[side]]
                    watching[literals[side]] = clause
                    break
            else:
                if not self._assign(literals[1 - side], clause):
                    return False
                link = onward
        return True

    def _backjump(self, depth: int) -> None:
        if depth >= self._depth:
            return
        while self._assigned > self._level_start[depth]:
            self._assigned -= 1
            literal = self._trail[self._assigned]
            self._holds[literal] = 0
            self._saved_phase[literal >> 1] = literal & 1
            self._activity.insert(literal >> 1)
        self._propagated = self._assigned
        self._depth = depth

    def _flip(self) -> None:
        """Everything under the last decision has been seen, so take its opposite."""
        if self._depth == 0:
            self.exhausted = True
            return
        decision = self._trail[self._level_start[self._depth - 1]]
        self._backjump(self._depth - 1)
        self._floor = self._depth
        self._assign(decision ^ 1, 0)

    def _learn(self) -> None:
        """Record why the conflict arose, jump back, and assign what that implies."""
        self._analyse()
        learned = self._learned
        length = glue = 1
        depth = 0
        for i in range(1, self._length):
            literal = learned[i]
            if self._is_redundant(literal >> 1, _REDUNDANCY_DEPTH):
                continue
            level = self._level[literal >> 1]
            glue += 1 - self._level_seen[level]
            self._level_seen[level] = 1
            learned[length] = literal
            if level > depth:
                depth = level
                learned[length] = learned[1]
                learned[1] = literal
            length += 1
        for i in range(self._marks):
            self._seen[self._marked[i]] = 0
            self._level_seen[self._level[self._marked[i]]] = 0
        self._activity.decay()
        self._backjump(greater(depth, self._floor))
        clause = 0
        if length > 1:
            clause = self._clauses.add(learned, length, glue)
            self._out_of_memory = clause == 0
        self._assign(learned[0], clause)

    def _analyse(self) -> None:
        """Resolve the conflict until one literal of this level is left, in `_learned[0]`."""
        self._length = 1
        self._marks = 0
        pending = self._mark_literal(self._failed) + self._mark_reason(self._failed_reason)
        index = self._assigned
        while True:
            index -= 1
            literal = self._trail[index]
            if self._seen[literal >> 1]:
                if pending == 1:
                    self._learned[0] = literal ^ 1
                    return
                pending += self._mark_reason(self._reason[literal >> 1]) - 1

    def _mark_literal(self, literal: int) -> int:
        """Mark a false literal. Returns 1 if it is new and of this level."""
        row = literal >> 1
        if self._seen[row] or self._level[row] == 0:
            return 0
        self._seen[row] = 1
        self._marked[self._marks] = row
        self._marks += 1
        self._activity.bump(row, 1.0)
        if self._level[row] == self._depth:
            return 1
        self._learned[self._length] = literal
        self._length += 1
        return 0

    def _mark_reason(self, reason: int) -> int:
        if reason < 0:
            return self._mark_literal(2 * ~reason + 1)
        clause = self._clauses.data + reason
        pending = 0
        for i in range(clause[LENGTH]):
            pending += self._mark_literal(clause[LITERALS + i])
        return pending

    def _is_redundant(self, row: int, depth: int) -> bool:
        """Whether the learned clause's other rows imply this one. `_seen` caches the answers."""
        reason = self._reason[row]
        if reason == 0 or depth == 0:
            return False
        clause = self._clauses.data + greater(reason, 0)
        for i in range(clause[LENGTH] if reason > 0 else 1):
            cause = clause[LITERALS + i] >> 1 if reason > 0 else ~reason
            if cause == row or self._level[cause] == 0:
                continue
            if not self._seen[cause]:
                self._seen[cause] = 2 - flag(self._is_redundant(cause, depth - 1))
                self._marked[self._marks] = cause
                self._marks += 1
            if self._seen[cause] == 2:
                return False
        return True

    def _restart(self) -> None:
        self._backjump(self._floor)
        self._restarts += 1
        self._restart_at = self.conflicts + _RESTART_UNIT * _luby(self._restarts)
        if self._clauses.learned > self._capacity:
            for i in range(self._assigned):
                self._reason[self._trail[i] >> 1] = 0
            self._clauses.forget_half()
            self._capacity += _CAPACITY_STEP
