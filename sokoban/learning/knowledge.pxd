cimport cython

from sokoban.learning.games cimport Counts, Doubles, Games
from sokoban.learning.level_facts cimport LevelFacts
from sokoban.native.bits cimport Bytes, Count

@cython.final
cdef class Knowledge:
    cdef readonly dict arrays
    cdef tuple _arguments
    cdef Games _games
    cdef object _cache
    cdef list _facts, _facts_level  # by game
    cdef bint _follows_walks, _ends_on_deadlock
    cdef double _deadlock_reward
    # The memory of the arrays, or NULL for what is not wanted.
    cdef Bytes _deadlocked, _optimal, _fatal
    cdef Doubles _lower_bound
    cdef Counts _distance
    cdef void* _new_array(self, object name, object dtype, tuple row) except NULL
    cdef LevelFacts _loaded(self, Count game)
    cdef int _examine(self, Count game) except -1
    cdef int _mark_actions(self, Count game, LevelFacts facts, int distance) except -1
