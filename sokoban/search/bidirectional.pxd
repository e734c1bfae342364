from sokoban.deadlocks.learned_by_move cimport LearnedByMove
from sokoban.deadlocks.pruner cimport Pruner
from sokoban.engine.surroundings cimport Surroundings
from sokoban.engine.types cimport Pushes
from sokoban.native.bits cimport Bits, Bytes, Ints, Word
from sokoban.native.buckets cimport Buckets
from sokoban.native.hash_table cimport HashTable, value_of
from sokoban.search.base cimport Search

cdef struct EndNode:
    Word made                # the link from its parent
    int sibling              # the next in a ring of the nodes that have these boxes
    unsigned int counted_at  # the place of its move's count in `_counts`
    int tested               # how many deadlocks it was tested for
    unsigned short sealed    # regions that the player is not in
    unsigned char staleness  # when it was queued
    unsigned char backward
    Word reach[1]            # really `board.words` long

ctypedef EndNode* EndNodes

cdef inline EndNodes end_node(HashTable table, int number) noexcept nogil:
    return <EndNodes>value_of(table, number)

cdef struct Child:
    Word made
    Word code
    Word boxes[1]  # really `board.words` long

ctypedef Child* Children

cdef class End:
    cdef Pruner pruner
    cdef LearnedByMove deadlocks
    cdef Buckets queue
    cdef bint backward

cdef class BidirectionalSearch(Search):
    cdef End _pushing, _pulling
    cdef Surroundings _surroundings
    cdef HashTable _table
    cdef Pushes _pushes
    cdef Bits _children, _left, _area, _before
    cdef Bytes _counts
    cdef Ints _batch, _costs
    cdef int _words, _child_count, _met
    cdef Word _seed, _last_link
    cdef list _moves_back_from(self, Word made)
    cdef void step(self) noexcept nogil
    cdef void _expand_batch(self, End end) noexcept nogil
    cdef void _expand(self, End end, int number, int cost) noexcept nogil
    cdef bint _is_dead(self, End end, int number) noexcept nogil
    cdef Children _child(self, int index) noexcept nogil
    cdef void _enter_root(self, End end, Bits boxes, int player) noexcept nogil
    cdef void _enter(self, End end, Children child, int player) noexcept nogil
    cdef int _cost(self, End end, int number) noexcept nogil
    cdef int _sealed_regions(self, int number) noexcept nogil
    cdef void _queue(self, End end, int number, int cost) noexcept nogil
