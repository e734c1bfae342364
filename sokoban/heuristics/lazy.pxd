from sokoban.deadlocks.freeze cimport Freeze
from sokoban.native.memory cimport Arena
from sokoban.native.bits cimport Bits, Count
from sokoban.heuristics.pattern_database cimport PatternDatabase
from sokoban.heuristics.walled_matching cimport WalledMatching

cdef struct Record:
    Count offers
    Count tries
    Count gains

ctypedef Record* Records

cdef class LazyHeuristic:
    cdef PatternDatabase _database
    cdef WalledMatching _walled
    cdef Freeze _freeze
    cdef Arena _arena
    cdef Records _database_record, _by_walls
    cdef int _words
    cdef int sharpen(self, Bits boxes, int player, int estimate) noexcept nogil

cdef bint _is_due(Records record) noexcept nogil
