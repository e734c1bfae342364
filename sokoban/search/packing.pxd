from sokoban.engine.states cimport States
from sokoban.heuristics.dual_potentials cimport DualPotentials
from sokoban.heuristics.walled_matching cimport WalledMatching
from sokoban.native.bits cimport Bits, Word
from sokoban.search.filling cimport Filling
from sokoban.search.relaxed cimport RelaxedSearch

cdef struct PackingProgress:
    # Attached to each state.
    Word steps      # of the packing, taken so far
    Word packed[1]  # the boxes that have been packed; really `board.words` long

cdef inline PackingProgress* progress_of(States state, int words) noexcept nogil:
    return <PackingProgress*>(state.boxes + words)

cdef struct Event:
    int square
    int side  # from which to push its box on, or -1 to bring a box there

ctypedef Event* Events

cdef class PackingSearch(RelaxedSearch):
    cdef DualPotentials _potentials
    cdef WalledMatching _matching
    cdef Filling _filling
    cdef States _after
    cdef Bits _exits, _after_reach
    cdef Events _script
    cdef Bits _no_walls
    cdef bint _parks
    cdef int _events, _seed, _stop, _source, _target, _patience, _turns, _rotation
    cdef int choose_queue(self) noexcept nogil
    cdef int excess_ahead(self) noexcept nogil
    cdef int unfinished(self) noexcept nogil
    cdef bint remove_some(self) noexcept nogil
    cdef void loose(self, Bits boxes) noexcept nogil
    cdef int _matching_excess(self, States state) noexcept nogil
    cdef bint _repack(self, int source, int side) noexcept nogil
    cdef bint _deliver(self) noexcept nogil
    cdef bint _try(self, int target, int player, int excess) noexcept nogil
