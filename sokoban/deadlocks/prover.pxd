from sokoban.deadlocks.freeze cimport Freeze
from sokoban.deadlocks.learned cimport LearnedDeadlocks
from sokoban.deadlocks.pi_corral cimport PiCorral
from sokoban.engine.board cimport Board
from sokoban.engine.distances cimport DistanceTable
from sokoban.engine.states cimport States
from sokoban.engine.types cimport Pushes
from sokoban.native.bits cimport Bits
from sokoban.native.hash_table cimport HashTable
from sokoban.native.memory cimport Arena
from sokoban.native.queues cimport Queues

cdef enum:
    LARGEST_GROUP = 40  # boxes; a sub-search of more hardly ever ends within its nodes

cdef inline Bits pending_of(States state, int words) noexcept nogil:
    return state.boxes + words

cdef class Prover:
    cdef Board _board
    cdef DistanceTable _distances
    cdef Freeze _freeze
    cdef PiCorral _corrals
    cdef LearnedDeadlocks _learned
    cdef HashTable _seen
    cdef Queues _queue
    cdef Arena _arena
    cdef States _node, _child
    cdef Bits _reach, _child_reach, _movable
    cdef Pushes _pushes
    cdef int used  # the nodes that the latest attempt expanded
    cdef bint proves(self, Bits boxes, int player, Bits pending, Bits zone, int most) noexcept nogil
    cdef bint _expand(self, Bits zone) noexcept nogil
    cdef bint _offer(self, int player) noexcept nogil
