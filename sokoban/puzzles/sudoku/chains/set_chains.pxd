cimport cython

from sokoban.puzzles.sudoku.chains.harvest cimport Harvest
from sokoban.puzzles.sudoku.chains.web cimport Web
from sokoban.native.bits cimport Bits, Ints

@cython.final
cdef class SetChains:
    cdef Web _web
    cdef Harvest _harvest
    cdef object _check
    cdef bint _thorough
    cdef int _parts, _row
    cdef Ints _set_of, _digit_of, _first_part
    cdef Ints _part, _parent, _length, _next, _heads
    cdef Bits _seen, _neighbours, _open, _victims
    cdef void _connect(self, bint overlap) except *
    cdef void _search(self, int start, int shortest, int longest) except *
    cdef void _offer(self, int start, int entry, int cells) except *
    cdef void _offer_pair(self, int a, int b) except *
    cdef void _keep_pair(self, int one, int other, int digit, int second) except *
