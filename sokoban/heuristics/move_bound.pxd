from sokoban.engine.states cimport States
from sokoban.engine.types cimport Pushes
from sokoban.heuristics.assignment cimport Assignment
from sokoban.heuristics.heuristic cimport Heuristic
from sokoban.native.bits cimport Ints
from sokoban.native.queues cimport Queues

cdef class MoveBound(Heuristic):
    cdef Heuristic _pushes
    cdef Assignment _assignment
    cdef Ints _potential  # by square
    cdef Ints _table      # laid out like `distances.table`
    cdef int _at_the_end
    cdef bint _measure(self, int target, Queues queue) noexcept nogil
    cdef int _moves(self, int pushes, int charged, int player) noexcept nogil
    cdef int evaluate(self, States state) noexcept nogil
    cdef void enter(self, States parent) noexcept nogil
    cdef int after(self, Pushes push) noexcept nogil
