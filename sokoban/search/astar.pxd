from sokoban.native.bits cimport Bits, Word
from sokoban.native.queues cimport Queues
from sokoban.native.hash_table cimport HashTable
from sokoban.search.stepwise cimport StepwiseSearch

cdef class AStar(StepwiseSearch):
    cdef HashTable _table
    cdef Queues _open
    cdef Bits _children
    cdef int _goal
    cdef void step(self) noexcept nogil
    cdef void _start(self, int player) noexcept nogil
    cdef void _expand(self, int number, int cost, int estimate, int moved) noexcept nogil
    cdef void _reach(self, int number, Word origin, int cost, int estimate) noexcept nogil
    cdef void _queue(self, int number, int cost, int estimate, int sharp) noexcept nogil
