cimport cython

from sokoban.puzzles.sudoku.chains.link_graph cimport LinkGraph
from sokoban.native.bits cimport Ints

cdef int _add(int a, int b) noexcept

@cython.final
cdef class Consequences:
    cdef LinkGraph _graph
    cdef int _look_ahead
    cdef bint _stop  # whether to end at the first contradiction
    cdef Ints _queue  # the literals that follow, in order
    cdef int _reached, _entries  # its length, and how many of them count against `table_entries`
    cdef Ints _stamps  # a literal follows if its entry is `_stamp`, so none needs clearing
    cdef int _stamp
    cdef Ints _parent, _reason, _cost  # for each literal
    cdef Ints _left  # for each unit, how many candidates are not yet false
    cdef Ints _ready  # the units that are down to one
    cdef int _pending  # the length of `_ready`
    cdef int _clash, _empty  # a literal whose opposite follows too, and an emptied unit; or -1
    cdef Ints _members  # scratch

    cdef void _follow(self, int premise, bint stop) noexcept
    cdef bint _finished(self) noexcept
    cdef void _propagate(self, int at) noexcept
    cdef void _infer(self, int literal, int parent, int reason, int cost) noexcept
    cdef void _fill(self, int unit) noexcept
    cdef int _cost_of_unit(self, int unit) noexcept
