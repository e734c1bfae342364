from sokoban.engine.board cimport Board
from sokoban.engine.types cimport Moves
from sokoban.native.memory cimport Arena
from sokoban.native.bits cimport Bits, Word

cdef class Feature:
    cdef Board board
    cdef Arena arena
    cdef public Feature following
    cdef public Word unit
    cdef public int ceiling, advice
    cdef void begin(self, Bits position, Bits reach, int player) noexcept nogil
    cdef void rate(self, Moves moves, int count) noexcept nogil
    cdef void begin_all(self, Bits position, Bits reach, int player) noexcept nogil
    cdef void rate_all(self, Moves moves, int count) noexcept nogil
