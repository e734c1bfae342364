from sokoban.engine.board cimport Board
from sokoban.engine.distances cimport DistanceTable
from sokoban.engine.states cimport States
from sokoban.engine.types cimport Pushes
from sokoban.native.memory cimport Arena

cdef class Heuristic:
    cdef Board board
    cdef DistanceTable distances
    cdef Arena arena
    cdef public bint admissible
    cdef bint counts_walks
    cdef States _parent, _child
    cdef int evaluate(self, States state) noexcept nogil
    cdef void enter(self, States parent) noexcept nogil
    cdef int after(self, Pushes push) noexcept nogil
