from sokoban.engine.states cimport States
from sokoban.native.bits cimport Word
from sokoban.native.hash_table cimport HashTable, value_of
from sokoban.native.queues cimport Queues
from sokoban.search.stepwise cimport StepwiseSearch

cdef struct AStarNode:
    Word link      # to the parent
    int cost       # the least known from the start
    bint expanded

cdef struct Child:
    Word code
    int player

ctypedef Child* Children

cdef inline AStarNode* astar_node(HashTable table, int number) noexcept nogil:
    return <AStarNode*>value_of(table, number)

cdef class AStar(StepwiseSearch):
    cdef HashTable _table
    cdef Queues _open
    cdef Children _children  # one for each of `pushes`
    cdef int _goal
    cdef void step(self) noexcept nogil
    cdef void _start(self, int player) noexcept nogil
    cdef void _expand(self, int number, int cost, int estimate) noexcept nogil
    cdef int _add(self, States state, Word code) noexcept nogil
    cdef void _reach(self, int number, Word origin, int cost, int estimate) noexcept nogil
    cdef void _queue(self, int number, int cost, int estimate, bint improved) noexcept nogil
