cimport cython

from sokoban.puzzles.sudoku.chains.harvest cimport Harvest
from sokoban.puzzles.sudoku.chains.web cimport Web
from sokoban.native.bits cimport Bits, Ints

@cython.final
cdef class Tracer:
    cdef Web _web
    cdef Harvest _harvest
    cdef object _check
    cdef bint _grouped, _thorough
    cdef int _reached, _stamp, _effort, _limit, _shortest
    cdef Ints _queue, _stamps, _parent, _reason, _depth, _path, _reasons, _used, _distance
    cdef Ints _places
    cdef Bits _victims, _outside, _textbook
    cdef void _longer_loops(self) except *
    cdef void _lock(self, int locked, int a, int b) noexcept
    cdef void _spread(self, int start, int longest, bint simple) noexcept
    cdef void _visit(self, int state, int parent, int reason, bint simple) noexcept
    cdef int _trace(self, int state) noexcept
    cdef void _offer(self, int kind, int state) except *
    cdef void _offer_path(self, int kind, int links) except *
    cdef void _close(self, int links) except *
    cdef void _circle(self, int links, bint grouped) except *
    cdef bint _is_grouped(self, int node, int reason) noexcept
