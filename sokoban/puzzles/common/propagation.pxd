from sokoban.native.memory cimport Arena
from sokoban.native.bits cimport Bytes, Ints

cdef class GridTables:
    cdef Arena _arena
    cdef int cells, houses
    cdef Ints allowed  # each cell's candidates in an empty grid
    # Lists laid end to end, where list i runs from start[i] to start[i + 1]: the peers of each
    # cell, the cells of each house, and the houses of each cell.
    cdef Ints peer_start, peers, member_start, members, house_start, houses_of

    cdef Ints _pack(self, object lists) except NULL
    cdef Ints _starts(self, object lists) except NULL

cdef class Propagator:
    cdef GridTables _grid
    cdef Arena _arena
    cdef Ints _states, _state  # the stack, and the state being changed
    cdef int _size, _rules  # the ints in a state, and the mask of the rules in use
    cdef Ints _queue, _trail  # the cells left with one candidate, and the digits placed in them
    cdef int _head, _tail  # the part of `_queue` that is not yet placed
    cdef Bytes _dirty  # for each house, the rules that have not seen its last change
    cdef bint _changed
    cdef Ints _tally  # for overlap: how many places of a digit each cell sees
    cdef Ints _owner, _reach  # for subsets: each digit's matched cell, and the digits it leads to
    cdef int _visited  # the digits on the augmenting path
    cdef readonly int placed  # how many cells the last propagation filled
    cdef readonly int dead_cell, dead_house, dead_digit  # -1, -1 and 0 unless they ran out

    cdef void _begin(self, int depth, int dirty) noexcept nogil
    cdef int _settle(self) noexcept nogil
    cdef bint _keep(self, int cell, int mask) noexcept nogil
    cdef bint _place(self, int cell) noexcept nogil
    cdef bint _sweep(self, int rule) noexcept nogil
    cdef bint _hidden(self, int house) noexcept nogil
    cdef bint _overlap(self, int house) noexcept nogil
    cdef bint _subsets(self, int house) noexcept nogil
    cdef bint _match(self, int cell) noexcept nogil
