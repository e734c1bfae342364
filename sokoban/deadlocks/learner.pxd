from sokoban.deadlocks.detector cimport Queries
from sokoban.deadlocks.learned cimport LearnedDeadlocks
from sokoban.deadlocks.minimise cimport Proof
from sokoban.deadlocks.prover cimport Prover
from sokoban.engine.board cimport Board
from sokoban.engine.distances cimport DistanceTable
from sokoban.native.bits cimport Bits, Count, Ints
from sokoban.native.memory cimport Arena

cdef struct Sighting:
    unsigned int check    # the top half of the group's hash code
    unsigned short count  # how often the group has been seen
    unsigned short tried  # the count at its last attempt

ctypedef Sighting* Sightings

cdef class Learner(Proof):
    cdef Board _board
    cdef DistanceTable _distances
    cdef LearnedDeadlocks _learned
    cdef Prover _prover
    cdef Arena _arena
    cdef Sightings _sightings
    cdef Queries _at
    cdef Bits group, area, _zone, _pending, _region
    cdef Ints _squares
    cdef int _index_bits, _most_nodes
    cdef Count _spent
    cdef bint _remembers, _with_targets
    cdef bint suspect(self, Queries at, int detector, int margin) noexcept nogil
    cdef void _choose_zone(self, int sightings, int margin) noexcept nogil
    cdef bint holds_for(self, Bits group) except -1 nogil
    cdef void _remember(self) noexcept nogil
