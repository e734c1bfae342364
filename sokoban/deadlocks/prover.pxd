from sokoban.deadlocks.freeze cimport Freeze
from sokoban.deadlocks.learned cimport LearnedDeadlocks
from sokoban.deadlocks.picorral cimport PiCorral
from sokoban.engine.board cimport Board
from sokoban.engine.distances cimport DistanceTable
from sokoban.native.memory cimport Arena
from sokoban.native.bits cimport Bits, Ints
from sokoban.native.queues cimport Queues
from sokoban.native.hash_table cimport HashTable

cdef class Prover:
    cdef Board _board
    cdef DistanceTable _distances
    cdef Freeze _freeze
    cdef PiCorral _corrals
    cdef LearnedDeadlocks _learned
    cdef HashTable _seen
    cdef Queues _queue
    cdef Arena _arena
    cdef Bits _node, _child, _reach, _child_reach, _movable
    cdef Ints _moves
    cdef int used
    cdef bint proves(self, Bits boxes, int player, Bits pending, Bits zone, int most) noexcept nogil
    cdef bint _expand(self, Bits zone) noexcept nogil
    cdef bint _offer(self, int player) noexcept nogil
