from sokoban.engine.board cimport Board
from sokoban.engine.walk_distances cimport WalkDistances
from sokoban.native.bits cimport Bits, Ints
from sokoban.native.memory cimport Arena
from sokoban.search.cost_to_go cimport CostToGo

cdef class SolutionPath:
    cdef Board _board
    cdef Arena _arena
    cdef readonly list made
    cdef readonly int pushes, moves
    cdef int _runs, _span, _first, _last, _gap
    cdef int time
    cdef Bits _positions, _occupied, _near
    cdef Ints _source, _target, _run_start
    cdef Ints spare_pushes, spare_moves
    cdef void _replay(self, CostToGo cost_to_go, WalkDistances walks, Bits stand) noexcept nogil
    cdef void locate(self, Bits boxes, int gap) noexcept nogil
    cdef int gap_after(self, int source, int target) noexcept nogil
