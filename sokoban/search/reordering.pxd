from sokoban.engine.walk_distances cimport WalkDistances
from sokoban.native.bits cimport Bits, Count
from sokoban.search.base cimport Search
from sokoban.search.solution_path cimport Weights

cdef struct BoxLine:
    int source, target, step  # `step` is what one push adds to the box's square
    Count cost_before         # of all earlier lines, with the walks to them

ctypedef BoxLine* BoxLines

cdef struct Replay:
    int player
    int box  # the one pushed last
    Count cost
    Bits boxes

ctypedef Replay* Replays

cdef class ReorderingSearch(Search):
    cdef WalkDistances _walks
    cdef Weights _weights
    cdef Count _total
    cdef BoxLines _lines
    cdef Replays _first, _second
    cdef Bits _positions  # the boxes before each line
    cdef int _count, _span, _start, _middle, _untried, _way_out
    cdef void step(self) noexcept nogil
    cdef void _measure(self, int start) noexcept nogil
    cdef void _load(self, Replays replay, int line) noexcept nogil
    cdef bint _play(self, Replays replay, int line) noexcept nogil
    cdef bint _gains(self, int end) noexcept nogil
    cdef void _reverse(self, int start, int end) noexcept nogil
