cimport cython

from sokoban.native.memory cimport Arena, Budget, Buffer
from sokoban.native.bits cimport Bits, Ints, Word
from sokoban.native.hash_table cimport HashTable

@cython.final
cdef class LinkGraph:
    cdef Budget budget
    cdef Arena arena  # also holds the arrays of the searches on this graph
    cdef readonly int side, cells, units, nodes, sets
    cdef readonly int count, plain_nodes  # the candidates; the candidates and groups
    cdef int words  # the length of a bit set of candidates
    cdef int table_entries  # the most consequences of one premise that a search follows
    cdef Ints masks  # for each cell
    cdef Ints cell_of, digit_of  # for each candidate; digits count from 0
    cdef Ints units_of  # four for each candidate: its cell, row, column and box
    cdef Ints unit_size
    cdef Bits unit_bits, digit_bits, set_bits  # the candidates of each unit, digit and set
    cdef Bits node_bits  # the records of `_nodes`
    # The links of node n run from start[n] to start[n + 1].
    cdef Ints strong_start, strong_node, strong_reason, weak_start, weak_node
    cdef Ints set_size, set_digits, set_house  # for each set: its cells, digit mask and house
    cdef Ints set_parts  # the node of digit d of set s, at s * side + d

    cdef HashTable _nodes, _sets
    # While building, the strong links: two nodes and a reason, 21 bits each. Later, `weak_node`.
    cdef Buffer _pairs
    cdef int _pair_count
    cdef Ints _house_cells
    cdef Bits _scratch, _other

    cdef Bits inside_of(self, int node) noexcept
    cdef Bits seen_by(self, int node) noexcept
    cdef void _number(self, object masks, object houses) except *
    cdef int _node(self, Bits inside) except -1
    cdef void _join(self, int a, int b, int reason) except *
    cdef void _link_units(self, int start, int stop) except *
    cdef void _link_groups(self) except *
    cdef void _grow_set(self, int house, int start, int size, int digits, Word chosen) except *
    cdef void _add_set(self, int house, int size, int digits, Word chosen) except *
    cdef void _find_sets(self) except *
    cdef void _link_sets(self) except *
    cdef void _link_outside(self, int at) except *
    cdef void _index_strong(self) except *
    cdef void _index_weak(self, bint across_digits) except *

cdef list bit_list(Bits bits, int words)
