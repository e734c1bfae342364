from sokoban.puzzles.exact_cover.activity cimport ActivityHeap
from sokoban.native.memory cimport Arena
from sokoban.puzzles.exact_cover.clauses cimport Clauses
from sokoban.puzzles.exact_cover.matrix cimport Matrix
from sokoban.native.bits cimport Bytes, Count, Ints, Word

cdef class ClauseLearning:
    cdef Matrix _matrix
    cdef Arena _arena
    cdef Clauses _clauses
    cdef ActivityHeap _activity
    cdef Ints _column_start, _column_rows  # the rows of each column, laid end to end

    cdef Bytes _holds  # for each literal, whether it is true
    cdef Ints _level, _reason  # for each assigned row
    cdef Bytes _saved_phase  # for each row, 1 if it was last left out
    cdef Ints _trail, _level_start  # the true literals in order, and where each level begins
    cdef int _assigned, _propagated  # the trail's length, and how much of it has been followed
    cdef int _depth, _floor  # the current level, and that of the last flip, which no jump passes

    cdef int _failed, _failed_reason  # the literal that could not be assigned
    cdef Ints _learned, _marked  # the clause being learned, and the rows whose `_seen` is set
    cdef int _length, _marks  # their lengths
    cdef Bytes _seen  # for each row: 1 if the clause has or implies it, 2 if it does not imply it
    cdef Bytes _level_seen  # the levels in the clause

    cdef int _capacity  # the learned clauses allowed before half are dropped
    cdef bint _solved, _out_of_memory
    cdef Count _work, _restart_at, _restarts
    cdef readonly bint exhausted
    cdef readonly Count conflicts

    cdef void _index_columns(self) except *
    cdef void _require_columns(self) except *
    cdef void _rank_rows(self, Word seed) noexcept
    cdef void _search(self) noexcept nogil
    cdef bint _decide(self) noexcept nogil
    cdef bint _assign(self, int literal, int reason) noexcept nogil
    cdef bint _propagate(self) noexcept nogil
    cdef bint _exclude_rivals(self, int row) noexcept nogil
    cdef bint _visit_watchers(self, int literal) noexcept nogil
    cdef void _backjump(self, int depth) noexcept nogil
    cdef void _flip(self) noexcept nogil
    cdef void _learn(self) noexcept nogil
    cdef void _analyse(self) noexcept nogil
    cdef int _mark_literal(self, int literal) noexcept nogil
    cdef int _mark_reason(self, int reason) noexcept nogil
    cdef bint _is_redundant(self, int row, int depth) noexcept nogil
    cdef void _restart(self) noexcept nogil

cdef Count _luby(Count index) noexcept nogil
