from sokoban.engine.board cimport Board
from sokoban.native.memory cimport Arena
from sokoban.native.bits cimport Bits, Ints
from sokoban.native.hash_table cimport HashTable

cdef class Sweep:
    cdef Board _board
    cdef Arena _arena
    cdef HashTable _table
    cdef Ints _distance, _pulls, _gaps
    cdef Bits _parent, _child, _reach, _after
    cdef int _words, _beam, _least, _most, _chosen, _newest
    cdef readonly int live, merit, score, changes
    cdef void _spread_distances(self) noexcept
    cdef Bits _notes(self, int number) noexcept nogil
    cdef int _score(self, int number, int pushes) noexcept nogil
    cdef bint _judge(self, int start, int end, int pushes) noexcept
    cdef int _gap(self, int number, int best) noexcept nogil
    cdef int _deepen(self, int start, int end) except -1
    cdef int _expand(self, int number) except -1
