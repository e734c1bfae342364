from sokoban.engine.board cimport Board
from sokoban.engine.states cimport States
from sokoban.heuristics.dual_potentials cimport DualPotentials
from sokoban.heuristics.heuristic cimport Heuristic
from sokoban.native.bits cimport Bits, Bytes, Count, Ints, Word
from sokoban.native.memory cimport Arena, Buffer

cdef struct Pattern:
    int excess
    int next       # the pattern of the same boxes and another region, or -1
    Word boxes[1]  # really `board.words` long, and followed by the player's region

cdef struct PatternBranch:
    int first_child
    int pattern     # the first of those that end here, or -1
    Word onward[1]  # the squares that have a child; really `board.words` long

cdef struct Found:
    Word mask  # a bit for each of its boxes
    int number, excess, merit

ctypedef Found* Founds

cdef class PatternDatabase:
    cdef readonly DualPotentials potentials
    cdef Board _board
    cdef Arena _arena
    cdef Buffer _patterns, _tree
    cdef Founds _found
    cdef Bits _boxes
    cdef Bytes _bit
    cdef Word _taken
    cdef Ints packing, _trial, _squares
    cdef int packed, _trial_count, _found_count, _player, _words, _branches
    cdef readonly int count
    cdef int add(self, Bits boxes, Bits region, int excess) noexcept nogil
    cdef void _clear_branch(self, int at) noexcept nogil
    cdef int _child(self, int at, int square) noexcept nogil
    cdef int excess(self, Bits boxes, int player) noexcept nogil
    cdef int pack(self, Bits boxes, int player, int budget, int tries) noexcept nogil
    cdef bint _collect(self, int at, Word mask) noexcept nogil
    cdef int _pack_greedily(self, int start, int budget) noexcept nogil

cdef class PatternHeuristic(Heuristic):
    cdef PatternDatabase _database
    cdef int evaluate(self, States state) noexcept nogil

# These move at the next `add`.

cdef inline Pattern* pattern_at(PatternDatabase database, Count number) noexcept nogil:
    return <Pattern*>(database._patterns.data + number * (1 + 2 * database._words))

cdef inline Bits region_of(PatternDatabase database, Count number) noexcept nogil:
    return <Bits>pattern_at(database, number) + 1 + database._words

cdef inline PatternBranch* branch_at(PatternDatabase database, Count number) noexcept nogil:
    return <PatternBranch*>(database._tree.data + number * (database._words + 1))
