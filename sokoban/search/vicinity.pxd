from sokoban.engine.states cimport States
from sokoban.engine.types cimport Pushes
from sokoban.engine.walk_distances cimport WalkDistances
from sokoban.native.bits cimport Bits, Ints, Word
from sokoban.native.hash_table cimport HashTable, value_of
from sokoban.native.queues cimport Queues
from sokoban.search.base cimport Search
from sokoban.search.cost_to_go cimport CostToGo
from sokoban.search.solution_path cimport SolutionPath

cdef struct VicinityNode:
    Word link  # to the parent; its target field is the cost of the walk to the push
    Word code  # of the boxes
    int pushes, moves

cdef struct Rating:
    int gap
    int rank    # the estimated total in what counts first
    int second  # and in what breaks ties

ctypedef Rating* Ratings

cdef inline VicinityNode* vicinity_node(HashTable table, int number) noexcept nogil:
    return <VicinityNode*>value_of(table, number)

cdef class VicinitySearch(Search):
    cdef SolutionPath _path
    cdef CostToGo _cost_to_go
    cdef WalkDistances _walks
    cdef HashTable _table
    cdef Queues _layers
    cdef States _node
    cdef Bits _free, _stands
    cdef Pushes _pushes
    cdef Ratings _ratings  # one for each of `_pushes`
    cdef Ints _cutoff      # by gap: the worst rank worth queueing
    cdef Word _shortest    # the two counts of the best solution found
    cdef bint _by_moves, _sided, _nontrivial
    cdef readonly bint narrowed, confined
    cdef int _words, _width, _widest_gap, _ring, _layer, _last_layer, _gap, _taken, _rank, _goal
    cdef void step(self) noexcept nogil
    cdef int _queue_of(self, int layer, int gap) noexcept nogil
    cdef void _close_queue(self, int queue) noexcept nogil
    cdef void _arrive(self, Word origin) noexcept nogil
    cdef void _expand(self, int number, int pushes, int moves, int player, int last_box) noexcept nogil
    cdef bint _finish(self, int number) noexcept nogil
