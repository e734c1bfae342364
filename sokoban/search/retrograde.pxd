from sokoban.deadlocks.learned cimport LearnedDeadlocks
from sokoban.engine.distances cimport DistanceTable
from sokoban.engine.types cimport Pushes
from sokoban.heuristics.dual_potentials cimport DualPotentials
from sokoban.heuristics.pattern_database cimport PatternDatabase
from sokoban.native.bits cimport Bits, Ints, Word
from sokoban.native.hash_table cimport HashTable, key_of
from sokoban.native.queues cimport Queues
from sokoban.search.base cimport Search

cdef struct GroupKey:
    Word group  # its squares plus one, ascending from the top, in 16 bits each
    Word player

cdef struct GroupRecord:
    GroupKey key
    Word excess

cdef inline GroupRecord* group_record(HashTable table, int number) noexcept nogil:
    return <GroupRecord*>key_of(table, number)

cdef class RetrogradeSearch(Search):
    cdef PatternDatabase _database
    cdef LearnedDeadlocks _learned
    cdef DualPotentials _potentials
    cdef DistanceTable _distances
    cdef HashTable _table
    cdef Queues _queue
    cdef Bits _squares, _boxes, _child, _reach, _region, _left
    cdef GroupKey _key
    cdef Word _code
    cdef Pushes _pushes
    cdef Ints _choices, _chosen, _listed, _potential
    cdef int _size, _choice_count, _stage
    cdef void step(self) noexcept nogil
    cdef void _choose_from(self, Bits squares) noexcept nogil
    cdef bint _next_group(self) noexcept nogil
    cdef Word _group(self, Bits boxes) noexcept nogil
    cdef bint _adds_to_bound(self, int player, int excess) noexcept nogil
    cdef void _seed(self) noexcept nogil
    cdef int _find(self, Word group, int player) noexcept nogil
    cdef void _offer(self, Bits boxes, int player, int excess) noexcept nogil
    cdef void _settle(self) noexcept nogil
    cdef void _record(self) noexcept nogil
