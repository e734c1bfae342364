cimport cython

from sokoban.native.memory cimport Arena, Budget, Buffer
from sokoban.native.bits cimport Bits, Ints, Word
from sokoban.native.hash_table cimport HashTable

@cython.final
cdef class Web:
    cdef Budget budget
    cdef Arena arena
    cdef readonly int side, cells, count, units, nodes, plain_nodes, sets
    cdef int words, table_entries
    cdef Ints masks, cell_of, digit_of, units_of, unit_size
    cdef Bits unit_bits, digit_bits, node_bits, set_bits
    cdef Ints strong_start, strong_node, strong_reason, weak_start, weak_node
    cdef Ints set_size, set_digits, set_house, set_parts
    cdef HashTable _nodes, _sets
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

cdef list listed(Bits bits, int words)
