from sokoban.engine.walk_distances cimport WalkDistances
from sokoban.search.solution_path cimport SolutionPath
from sokoban.search.cost_to_go cimport CostToGo
from sokoban.native.bits cimport Bits, Ints, Word
from sokoban.native.queues cimport Queues
from sokoban.native.hash_table cimport HashTable
from sokoban.search.base cimport Search

cdef class VicinitySearch(Search):
    cdef SolutionPath _line
    cdef CostToGo _cost_to_go
    cdef WalkDistances _walks
    cdef HashTable _table
    cdef Queues _layers
    cdef Bits _node, _free, _stands
    cdef Ints _pushes, _rated, _cutoff
    cdef bint _by_moves, _nontrivial
    cdef readonly bint narrowed, confined
    cdef int _words, _width, _widest_gap, _ring, _layer, _last_layer, _gap, _taken, _rank, _goal
    cdef void step(self) noexcept nogil
    cdef int _queue_of(self, int layer, int gap) noexcept nogil
    cdef void _close_queue(self, int queue) noexcept nogil
    cdef void _arrive(self, Word origin) noexcept nogil
    cdef void _expand(self, int number, int pushes, int moves) noexcept nogil
