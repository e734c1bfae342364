from sokoban.heuristics.pattern_database cimport PatternDatabase
from sokoban.heuristics.dual_potentials cimport DualPotentials
from sokoban.engine.distances cimport DistanceTable
from sokoban.native.bits cimport Bits, Ints, Word
from sokoban.native.queues cimport Queues
from sokoban.native.hash_table cimport HashTable
from sokoban.search.base cimport Search

cdef class RetrogradeSearch(Search):
    cdef PatternDatabase _database
    cdef DualPotentials _potentials
    cdef DistanceTable _distances
    cdef HashTable _table
    cdef Queues _queue
    cdef Bits _squares, _boxes, _child, _reach, _region, _left, _key
    cdef Ints _choices, _chosen, _moves, _listed, _potential
    cdef int _size, _choice_count, _stage
    cdef void step(self) noexcept nogil
    cdef void _choose_from(self, Bits squares) noexcept nogil
    cdef bint _next_group(self) noexcept nogil
    cdef Word _group(self, Bits boxes) noexcept nogil
    cdef bint _is_news(self, int player, int excess) noexcept nogil
    cdef void _seed(self) noexcept nogil
    cdef void _offer(self, Bits boxes, int player, int excess) noexcept nogil
    cdef void _settle(self) noexcept nogil
    cdef void _record(self) noexcept nogil
