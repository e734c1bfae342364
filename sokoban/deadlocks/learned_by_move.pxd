from sokoban.deadlocks.learned cimport LearnedDeadlocks
from sokoban.deadlocks.pruner cimport Pruner
from sokoban.deadlocks.statistics cimport Counter
from sokoban.engine.board cimport Board
from sokoban.engine.types cimport SideTable
from sokoban.native.bits cimport Bits, Word
from sokoban.native.memory cimport Arena, Buffer

cdef struct Listed:
    Word folded  # the words of the pattern's boxes, or-ed together
    int pattern
    int next     # or 0

ctypedef Listed* Listeds

cdef class LearnedByMove:
    cdef Board _board
    cdef LearnedDeadlocks _learned
    cdef Counter _counter
    cdef Arena _arena
    cdef Buffer _entries
    cdef SideTable _first
    cdef int _entry_count
    cdef int count
    cdef bint _is_on
    cdef void catch_up(self) noexcept nogil
    cdef bint completes(self, Bits boxes, int moved, int side) noexcept nogil

cdef Word _fold(Bits boxes, int words) noexcept nogil
