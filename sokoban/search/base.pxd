from sokoban.deadlocks.pruner cimport Pruner
from sokoban.engine.board cimport Board
from sokoban.native.memory cimport Arena
from sokoban.native.bits cimport Count

cdef class Search:
    cdef readonly Board board
    cdef Pruner pruner
    cdef Arena arena
    cdef readonly Count nodes, generated
    cdef readonly int bound
    cdef int state
    cdef void step(self) noexcept nogil
