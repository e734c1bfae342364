from sokoban.native.memory cimport Arena
from sokoban.native.bits cimport Bytes, Ints

cdef class Wiring:
    cdef Arena _arena
    cdef int cells, houses
    # Lists laid end to end. List i runs from start[i] to start[i + 1].
    cdef Ints allowed, peer_start, peers, member_start, members, house_start, houses_of
    cdef Ints _pack(self, object lists) except NULL
    cdef Ints _starts(self, object lists) except NULL

cdef class Propagator:
    cdef Wiring _wiring
    cdef Arena _arena
    cdef Ints _states, _state, _queue, _tally, _trail, _owner, _reach
    cdef Bytes _dirty
    cdef int _size, _rules, _head, _tail, _visited
    cdef bint _changed
    cdef readonly int placed, dead_cell, dead_house, dead_digit
    cdef void _begin(self, int depth, int dirty) noexcept nogil
    cdef int _settle(self) noexcept nogil
    cdef bint _keep(self, int cell, int mask) noexcept nogil
    cdef bint _place(self, int cell) noexcept nogil
    cdef bint _sweep(self, int rule) noexcept nogil
    cdef bint _hidden(self, int house) noexcept nogil
    cdef bint _overlap(self, int house) noexcept nogil
    cdef bint _subsets(self, int house) noexcept nogil
    cdef bint _match(self, int cell) noexcept nogil
