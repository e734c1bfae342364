# Records and constants that the compiled Sokoban modules share.

from sokoban.native.bits cimport Word
from sokoban.native.memory cimport Arena

cdef enum:
    UNREACHABLE = 1 << 28  # the distance or bound of something impossible
    HOPELESS = 1 << 27     # sums and differences from here up still mean UNREACHABLE
    NO_PARENT = (1 << 30) - 1  # the parent in the link of a root

# Sides and directions: 0 left, 1 up, 2 right, 3 down. `side ^ 2` is the opposite one.

ctypedef int BySide[4]
ctypedef BySide* SideTable  # read as table[square][side]

cdef inline SideTable side_table(Arena arena, int rows) except NULL:
    return <SideTable>arena.allocate(rows * sizeof(BySide))

cdef struct Push:
    # One box pushed, or pulled, in a straight line. The player is on `side` of it throughout.
    int source
    int target
    int side
    int length  # in squares: 1, but for a push through a tunnel

ctypedef Push* Pushes

cdef struct Move:
    # A macro move: one box taken from `source` to `target`, leaving the player on `side` of it.
    int source
    int target
    int side
    int length     # single pushes or pulls
    int previous   # the move that this one extends by a step, or -1
    int regions    # connected areas of free floor afterwards
    int splits     # whether the box cuts a region in two there
    int islands    # obstacles that can be walked round afterwards
    int bridges    # wall islands that boxes join to other walls afterwards
    int advice     # one bit for each advisor that may nominate the move
    int merit      # how much an advisor with a ranking of its own wants it
    int verdict    # the search's note on the child; until then, the sides the player can get to
    Word score     # features packed by priority; lower is better

ctypedef Move* Moves

cdef inline Word link(int parent, int source, int target, int side) noexcept nogil:
    # How a position was reached, in one word. Older parents sort first.
    return <Word>parent << 34 | <Word>source << 18 | <Word>target << 2 | <Word>side

cdef inline int link_parent(Word word) noexcept nogil:
    return word >> 34

cdef inline int link_source(Word word) noexcept nogil:
    return (word >> 18) & 0xFFFF

cdef inline int link_target(Word word) noexcept nogil:
    return (word >> 2) & 0xFFFF

cdef inline int link_side(Word word) noexcept nogil:
    return word & 3

cdef inline void grade(Moves move, int value, int ceiling, Word unit) noexcept nogil:
    # Add a feature's value, cut to the range of its field, to the score.
    move.score += <Word>(0 if value < 0 else ceiling if value > ceiling else value) * unit

cdef enum:
    # How a slice of a search has ended, in the order of `search.base.Outcome`.
    RUNNING, SOLVED, EXHAUSTED, OUT_OF_MEMORY, MET, NODE_LIMIT
