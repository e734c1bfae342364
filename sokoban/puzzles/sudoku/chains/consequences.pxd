cimport cython

from sokoban.puzzles.sudoku.chains.web cimport Web
from sokoban.native.bits cimport Ints

cdef int _add(int a, int b) noexcept

@cython.final
cdef class Consequences:
    cdef Web _web
    cdef int _look_ahead, _stamp, _reached, _entries, _pending, _clash, _empty
    cdef bint _stop
    cdef Ints _queue, _stamps, _parent, _reason, _cost, _left, _ready, _members
    cdef void _follow(self, int premise, bint stop) noexcept
    cdef bint _finished(self) noexcept
    cdef void _spread(self, int at) noexcept
    cdef void _infer(self, int literal, int parent, int reason, int cost) noexcept
    cdef void _fill(self, int unit) noexcept
    cdef int _cost_of_unit(self, int unit) noexcept
