from sokoban.puzzles.sudoku.chains.web cimport Web
from sokoban.native.bits cimport Bits
from sokoban.native.hash_table cimport HashTable

cdef class Harvest:
    cdef HashTable _results
    cdef Bits _key
    cdef Web _web
    cdef int _each, _current
    cdef list _proofs
    cdef bint wants(self, int kind, Bits victims, int cost) except -1
    cdef void keep(self, int cost, object identity, object proof) except *
