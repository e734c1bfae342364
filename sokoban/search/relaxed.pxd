from sokoban.heuristics.zero_cost_reach cimport ZeroCostReach
from sokoban.heuristics.pattern_database cimport PatternDatabase
from sokoban.engine.distances cimport DistanceTable
from sokoban.native.bits cimport Bits, Ints, Word
from sokoban.native.queues cimport Queues
from sokoban.native.hash_table cimport HashTable
from sokoban.search.base cimport Search

cdef class RelaxedSearch(Search):
    cdef DistanceTable _distances
    cdef PatternDatabase _database
    cdef Queues queues
    cdef ZeroCostReach free_reach
    cdef HashTable table
    cdef Bits node, reach, movable, _origin, _vanishing_squares, _child
    cdef Ints squares, _moves
    cdef int words, key_words, last
    cdef public int ceiling
    cdef readonly int excess
    cdef int choose_queue(self) noexcept nogil
    cdef void step(self) noexcept nogil
    cdef int load(self, Word origin) noexcept nogil
    cdef int excess_ahead(self) noexcept nogil
    cdef int unfinished(self) noexcept nogil
    cdef bint remove_boxes(self) noexcept nogil
    cdef bint remove_some(self) noexcept nogil
    cdef void loose(self, Bits boxes) noexcept nogil
    cdef int _store(self, Word origin, int paid) noexcept nogil
    cdef void _expand(self, int number, int paid, int total, int moved) noexcept nogil
    cdef void _offer(self, int total, Word origin) noexcept nogil
