cimport cython

from sokoban.deadlocks.pruner cimport Pruner
from sokoban.engine.board cimport Board
from sokoban.engine.states cimport States
from sokoban.engine.types cimport Pushes
from sokoban.heuristics.assignment cimport Assignment
from sokoban.native.bits cimport Bits
from sokoban.native.memory cimport Arena

cdef class StateFactory:
    cdef readonly object level
    cdef readonly Board board
    cdef tuple geometry
    cdef frozenset decorations
    cdef dict numbers
    cdef list squares, _moves
    cdef Arena _arena
    cdef Bits reach
    cdef Pushes _pushes
    cdef Pruner _pruner
    cdef Assignment _assignment
    cdef State make(self, Bits boxes, int player)
    cdef frozenset named(self, Bits squares)
    cdef list moves(self, States state, bint pulls)
    cdef object _new_move(self, int index)
    cdef bint prepare_tests(self) except -1

@cython.final
cdef class State:
    cdef StateFactory _factory
    cdef States _packed
    cdef int _player
    cdef frozenset _boxes
    cdef State _after_letters(self, str text)
    cdef object _refusal(self, str reason)
