from sokoban.engine.board cimport Board
from sokoban.engine.walk_distances cimport WalkDistances
from sokoban.native.bits cimport Bits, Count, Ints
from sokoban.native.memory cimport Arena
from sokoban.search.cost_to_go cimport CostToGo

cdef struct Weights:
    Count moves, box_lines, box_changes, pushing_sessions

cdef inline Count cost_of_push(Weights weights, int walk, bint other_box) noexcept nogil:
    # What a push after a walk of this length adds to the counts, but for its own move.
    return (
        walk * weights.moves
        + (walk > 0 or other_box) * weights.box_lines
        + other_box * weights.box_changes
        + (walk > 0) * weights.pushing_sessions
    )

cdef class SolutionPath:
    cdef Board _board
    cdef Arena _arena
    cdef readonly list made
    cdef readonly object metric, score
    cdef readonly int way_out
    cdef readonly bint gets_out
    cdef Weights weights
    cdef int pushes, weighted_moves, _moves, _lines, _changes, _sessions
    cdef int _runs, _span, _first, _last, _gap
    cdef int time
    cdef Bits _positions, _occupied, _near
    cdef Ints _source, _target, _run_start
    cdef Ints spare_pushes, spare_moves
    cdef void _replay(self, CostToGo cost_to_go, WalkDistances walks) noexcept nogil
    cdef void locate(self, Bits boxes, int gap) noexcept nogil
    cdef int gap_after(self, int source, int target) noexcept nogil
