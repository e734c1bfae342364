from sokoban.puzzles.exact_cover.activity cimport Activity
from sokoban.native.memory cimport Arena
from sokoban.puzzles.exact_cover.clauses cimport Clauses
from sokoban.puzzles.exact_cover.matrix cimport Matrix
from sokoban.native.bits cimport Bytes, Count, Ints, Word

cdef class LearningCover:
    cdef Matrix _matrix
    cdef Arena _arena
    cdef Clauses _clauses
    cdef Activity _activity
    cdef Ints _column_start, _column_rows, _trail, _level_start, _level, _reason
    cdef Ints _lesson, _marked
    cdef Bytes _holds, _seen, _left_out, _level_seen
    cdef int _assigned, _propagated, _depth, _floor, _length, _marks, _capacity
    cdef int _failed, _failed_reason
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
    cdef void _retreat(self, int depth) noexcept nogil
    cdef void _flip(self) noexcept nogil
    cdef void _learn(self) noexcept nogil
    cdef void _analyse(self) noexcept nogil
    cdef int _blame(self, int literal) noexcept nogil
    cdef int _blame_reason(self, int reason) noexcept nogil
    cdef bint _follows(self, int row, int reach) noexcept nogil
    cdef void _restart(self) noexcept nogil

cdef Count _luby(Count index) noexcept nogil
