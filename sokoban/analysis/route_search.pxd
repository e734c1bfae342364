from sokoban.deadlocks.pruner cimport Pruner
from sokoban.engine.board cimport Board
from sokoban.engine.distances cimport DistanceTable
from sokoban.engine.walking cimport Walker
from sokoban.native.memory cimport Arena
from sokoban.native.bits cimport Bits, Ints, Word
from sokoban.native.queues cimport Queues
from sokoban.native.hash_table cimport HashTable

cdef class RouteSearch:
    cdef Board _board
    cdef Pruner _pruner
    cdef DistanceTable _distances
    cdef Walker _walker
    cdef HashTable _seen
    cdef Queues _queue
    cdef Arena _arena
    cdef Bits _others, _node, _child, _reach, _child_reach
    cdef Ints _moves, _squares
    cdef int _target, _number
    cdef bint _of_box, _restore
    cdef readonly bint exhausted
    cdef bint _advance(self) noexcept nogil
    cdef bint _expand(self) noexcept nogil
    cdef bint _offer(self, int player, Word how, Word pushes) noexcept nogil
    cdef int _displaced(self, Bits record) noexcept nogil
    cdef int _distance(self, int player) noexcept nogil
