from sokoban.deadlocks.pruner cimport Pruner
from sokoban.engine.board cimport Board
from sokoban.engine.distances cimport DistanceTable
from sokoban.engine.states cimport States
from sokoban.engine.types cimport Pushes
from sokoban.engine.walking cimport Walker
from sokoban.native.bits cimport Bits, Ints, Word
from sokoban.native.hash_table cimport HashTable, value_of
from sokoban.native.memory cimport Arena
from sokoban.native.queues cimport Queues

cdef struct RouteNode:
    Word link  # to the parent
    Word pushes

cdef inline RouteNode* route_node(HashTable table, int number) noexcept nogil:
    return <RouteNode*>value_of(table, number)

cdef inline Bits routed_box(States state, int words) noexcept nogil:
    # One word attached to each state: the square of the box that is to be brought, or 0.
    return state.boxes + words

cdef class RouteSearch:
    cdef Board _board
    cdef Pruner _pruner
    cdef DistanceTable _distances
    cdef Walker _walker
    cdef HashTable _seen
    cdef Queues _queue
    cdef Arena _arena
    cdef States _node, _child
    cdef Bits _others, _reach, _child_reach
    cdef Pushes _pushes
    cdef Ints _squares
    cdef int _target, _number
    cdef bint _of_box, _restore
    cdef readonly bint exhausted
    cdef bint _advance(self) noexcept nogil
    cdef bint _expand(self) noexcept nogil
    cdef bint _offer(self, int player, Word how, Word pushes) noexcept nogil
    cdef int _displaced(self, States state) noexcept nogil
    cdef int _distance(self, int player) noexcept nogil
