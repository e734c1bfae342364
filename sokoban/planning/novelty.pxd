from sokoban.engine.surroundings cimport Surroundings
from sokoban.native.bits cimport Bits, Count, Word
from sokoban.native.memory cimport Buffer

cdef inline int staleness_of(int count) noexcept nogil:
    # From 0 for a new pattern to 5, by the logarithm of its count.
    return (count > 0) + (count > 3) + (count > 15) + (count > 63) + (count > 254)

cdef class Novelty:
    cdef Surroundings _surroundings
    cdef Buffer _counts, _spare
    cdef int _bits
    cdef Count _used
    cdef int staleness(self, Word progress, Bits boxes, int source, int target) noexcept nogil
    cdef void note(self, Word progress, Bits boxes, int source, int target) noexcept nogil
    cdef void _grow(self) noexcept nogil
