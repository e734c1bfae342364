from sokoban.search.relaxed cimport RelaxedSearch
from sokoban.heuristics.dual_potentials cimport DualPotentials
from sokoban.heuristics.walled_matching cimport WalledMatching
from sokoban.search.filling cimport Filling
from sokoban.native.bits cimport Bits, Ints

cdef class PackingSearch(RelaxedSearch):
    cdef DualPotentials _potentials
    cdef WalledMatching _matching
    cdef Filling _filling
    cdef Bits _exits, _after, _after_reach
    cdef Ints _script
    cdef Bits _no_walls
    cdef bint _parks
    cdef int _events, _seed, _stop, _source, _patience, _turns, _rotation
    cdef int choose_queue(self) noexcept nogil
    cdef int excess_ahead(self) noexcept nogil
    cdef int unfinished(self) noexcept nogil
    cdef bint remove_some(self) noexcept nogil
    cdef void loose(self, Bits boxes) noexcept nogil
    cdef int _matching_excess(self, Bits position) noexcept nogil
    cdef bint _repack(self, int source, int side) noexcept nogil
    cdef bint _deliver(self) noexcept nogil
    cdef bint _try(self, int target, int player, int excess) noexcept nogil
