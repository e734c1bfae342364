from sokoban.engine.states cimport States
from sokoban.engine.types cimport Pushes
from sokoban.heuristics.pattern_database cimport PatternDatabase
from sokoban.heuristics.walled_matching cimport WalledMatching
from sokoban.heuristics.zero_cost_reach cimport ZeroCostReach
from sokoban.native.bits cimport Bits, Count, Ints, Word
from sokoban.native.hash_table cimport HashTable, value_of
from sokoban.native.queues cimport Queues
from sokoban.search.base cimport Search
from sokoban.search.conflicts cimport ConflictSearch
from sokoban.search.filling cimport Filling

cdef struct PackingProgress:
    # Attached to each state.
    Word stage      # of the script
    Word packed[1]  # the boxes that have been packed; really `board.words` long

cdef inline PackingProgress* progress_of(States state, int words) noexcept nogil:
    return <PackingProgress*>(state.boxes + words)

cdef struct PackingNode:
    Word link  # to the parent
    int paid   # the reduced costs on the way here
    bint is_delivery

cdef inline PackingNode* packing_node(HashTable table, int number) noexcept nogil:
    return <PackingNode*>value_of(table, number)

cdef struct StageRecord:
    Bits squares      # to be filled
    Bits final        # the squares that no push from here on leaves
    int source, side  # of the push that follows; the source is -1 if none does
    int rest          # the reduced costs of that push and all later ones

ctypedef StageRecord* StageRecords

cdef class PackingSearch(Search):
    cdef PatternDatabase _database
    cdef ConflictSearch _conflicts
    cdef WalledMatching _matching
    cdef ZeroCostReach _free_reach
    cdef Filling _filling
    cdef HashTable _table
    cdef Queues _queues
    cdef StageRecords _stages
    cdef States _node
    cdef Bits _reach, _movable, _exits, _child
    cdef Ints _squares
    cdef Pushes _pushes
    cdef Count _began, _conflict_work
    cdef int _words, _state_words, _stage_count, _seed, _turns, _rotation, _furthest, _least_left
    cdef public int ceiling, way_out, patience
    cdef void step(self) noexcept nogil
    cdef int _choose_queue(self) noexcept nogil
    cdef int _left(self) noexcept nogil
    cdef void _offer(self, int queue, int total, Word origin, int kind) noexcept nogil
    cdef int _load(self, Word origin, bint is_delivery) noexcept nogil
    cdef int _excess_ahead(self, int expected) noexcept nogil
    cdef bint _offer_deliveries(self, int number, int total) noexcept nogil
    cdef void _offer_pushes(self, int number, int paid, int total, int kind) noexcept nogil
