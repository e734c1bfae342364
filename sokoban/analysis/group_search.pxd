from sokoban.analysis.position_queries cimport PositionQueries
from sokoban.deadlocks.prover cimport Prover
from sokoban.engine.board cimport Board
from sokoban.native.bits cimport Bits, Count
from sokoban.native.memory cimport Arena

cdef class GroupSearch:
    cdef PositionQueries _queries
    cdef Board _board
    cdef Prover _prover
    cdef Arena _arena
    cdef Bits _boxes, _sealed, _left, _area, _group, _zone, _pending
    cdef int _player
    cdef Count _until
    cdef readonly int used
    cdef bint _search(self) noexcept nogil
    cdef bint _corrals(self, int margin, int most) noexcept nogil
    cdef bint _clusters(self, int margin, int most) noexcept nogil
    cdef bint _attempt(self, int margin, int most) noexcept nogil
