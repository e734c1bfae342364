from sokoban.engine.distances cimport DistanceTable
from sokoban.engine.states cimport States
from sokoban.engine.types cimport Pushes
from sokoban.heuristics.pattern_database cimport PatternDatabase
from sokoban.heuristics.zero_cost_reach cimport ZeroCostReach
from sokoban.native.bits cimport Bits, Ints, Word
from sokoban.native.hash_table cimport HashTable, value_of
from sokoban.native.queues cimport Queues
from sokoban.search.base cimport Search

cdef struct RelaxedNode:
    Word link  # to the parent
    int paid   # the reduced costs on the way here

cdef inline RelaxedNode* relaxed_node(HashTable table, int number) noexcept nogil:
    return <RelaxedNode*>value_of(table, number)

cdef class RelaxedSearch(Search):
    cdef DistanceTable _distances
    cdef PatternDatabase _database
    cdef Queues queues
    cdef ZeroCostReach free_reach
    cdef HashTable table
    cdef States node
    cdef Bits reach, movable, _origin, _exit_squares, _child
    cdef Ints squares
    cdef Pushes _pushes
    cdef int words, state_words, last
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
