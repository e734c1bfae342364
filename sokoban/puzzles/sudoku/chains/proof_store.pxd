from sokoban.puzzles.sudoku.chains.link_graph cimport LinkGraph
from sokoban.native.bits cimport Bits
from sokoban.native.hash_table cimport HashTable

cdef class ProofStore:
    cdef LinkGraph _graph
    cdef HashTable _results
    cdef list _proofs  # for each result, a dict from identity to cost and proof
    cdef Bits _key  # scratch
    cdef int _each
    cdef int _current  # the result that `wants` last looked up

    cdef bint wants(self, int kind, Bits victims, int cost) except -1
    cdef void keep(self, int cost, object identity, object proof) except *
