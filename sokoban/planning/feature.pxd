from sokoban.engine.board cimport Board
from sokoban.engine.types cimport Moves
from sokoban.native.bits cimport Bits, Word
from sokoban.native.memory cimport Arena

cdef class Feature:
    cdef readonly Board board
    cdef Arena arena
    cdef readonly tuple needs
    cdef public Word unit
    cdef public int ceiling, advice
    cdef void begin(self, Bits position, Bits reach, int player) noexcept nogil
    cdef void rate(self, Moves moves, int count) noexcept nogil
