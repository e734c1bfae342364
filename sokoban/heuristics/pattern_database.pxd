from sokoban.engine.board cimport Board
from sokoban.engine.states cimport States
from sokoban.heuristics.dual_potentials cimport DualPotentials
from sokoban.heuristics.heuristic cimport Heuristic
from sokoban.native.bits cimport Bits, Count, Ints, Word
from sokoban.native.memory cimport Arena, Buffer

cdef enum:
    LARGEST = 4  # boxes in a pattern

cdef struct Pattern:
    Word group
    Count excess
    Word region[1]  # where the player must be; really `board.words` long

cdef struct PatternBranch:
    Count first_child
    int start, end  # the patterns that end here
    Word onward[1]  # the squares that have a child; really `board.words` long

cdef struct Found:
    Word group
    int excess

ctypedef Found* Founds

cdef class PatternDatabase:
    cdef readonly DualPotentials potentials
    cdef Board _board
    cdef Arena _arena
    cdef Buffer _entries, _tree
    cdef Founds _found
    cdef Bits _used
    cdef Ints _stack
    cdef int _words, _entry_words, _branches
    cdef readonly int count
    cdef bint add(self, Word squares, Bits region, int excess) noexcept nogil
    cdef bint _branch(self, int at, int start, int end, int depth) noexcept nogil
    cdef int excess(self, Bits boxes, int player) noexcept nogil
    cdef int _pack(self, int found) noexcept nogil

cdef class PatternHeuristic(Heuristic):
    cdef PatternDatabase _database
    cdef int evaluate(self, States state) noexcept nogil

cdef inline Pattern* pattern_at(PatternDatabase database, Count number) noexcept nogil:
    return <Pattern*>(database._entries.data + number * database._entry_words)

cdef inline PatternBranch* branch_at(PatternDatabase database, Count number) noexcept nogil:
    return <PatternBranch*>(database._tree.data + number * (database._words + 2))
