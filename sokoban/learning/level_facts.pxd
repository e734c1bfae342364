cimport cython

from sokoban.engine.board cimport Board
from sokoban.engine.types cimport Pushes
from sokoban.learning.goal_distances cimport GoalDistances
from sokoban.native.bits cimport Bits, Bytes, Ints
from sokoban.native.memory cimport Arena
from sokoban.state cimport State, StateFactory

@cython.final
cdef class LevelFacts:
    cdef object _level, __weakref__
    cdef Board _board
    cdef GoalDistances _distances
    cdef StateFactory _states
    cdef Arena _arena
    cdef int _floor_size, _player
    cdef Ints _cells, _squares  # of the floor: in the planes, and on the board
    cdef Ints _square_of        # by cell
    cdef Bits _boxes, _reach
    cdef Pushes _pushes
    cdef void load(self, Bytes boxes, int player) noexcept
    cdef void move_box(self, int source, int target) noexcept
    cdef void move_player(self, int cell) noexcept
    cdef int distance(self) noexcept
    cdef bint is_dead(self) except -1
    cdef double lower_bound(self) except -1
    cdef State _state(self)
