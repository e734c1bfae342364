from sokoban.engine.board cimport Board
from sokoban.engine.states cimport States
from sokoban.engine.types cimport Pushes
from sokoban.native.bits cimport Bits, Ints, Word
from sokoban.native.hash_table cimport HashTable, value_of
from sokoban.native.memory cimport Arena

cdef struct SweepNode:
    Word link        # to the parent
    int runs         # the fewest runs of pushes of one box that solve it in the fewest pushes
    int distance     # the sum of the boxes' distances to their nearest goals
    Word openers[1]  # the boxes that such a solution can begin with; really `board.words` long

ctypedef SweepNode* SweepNodes

cdef inline SweepNodes sweep_node(HashTable table, int number) noexcept nogil:
    return <SweepNodes>value_of(table, number)

cdef class Sweep:
    cdef Board _board
    cdef Arena _arena
    cdef HashTable _table
    cdef Ints _distance, _gaps
    cdef Pushes _pulls
    cdef States _parent, _child
    cdef Bits _openers, _reach, _after
    cdef int _words, _beam, _least, _most, _chosen, _newest
    cdef readonly int live, merit, score, changes
    cdef void _spread_distances(self, Ints queue) noexcept
    cdef int _score(self, int number, int pushes) noexcept nogil
    cdef bint _judge(self, int start, int end, int pushes) noexcept
    cdef int _gap(self, int number, int best) noexcept nogil
    cdef int _deepen(self, int start, int end) except -1
    cdef int _expand(self, int number) except -1
