# Records and constants that the compiled Sokoban modules share.

from sokoban.native.bits cimport Word

cdef enum:
    UNREACHABLE = 1 << 28  # the distance or bound of something impossible
    HOPELESS = 1 << 27     # sums and differences from here up still mean UNREACHABLE
    NO_PARENT = (1 << 30) - 1

# Sides and directions: 0 left, 1 up, 2 right, 3 down. `side ^ 2` is the opposite one.

cdef struct Move:
    # One box taken from `source` to `target`, leaving the player on `side` of it.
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
    int verdict    # the search's note on whether the child is worth queueing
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
    move.score += <Word>(0 if value < 0 else ceiling if value > ceiling else value) * unit

cdef enum:
    # The detectors, in the order of `deadlocks.names.DETECTORS`.
    DEAD_SQUARES, FREEZE, CORRIDOR, MATCHING, PI_CORRAL, CORRAL, DIAGONAL, ROOM, PATTERNS
    DETECTOR_COUNT

cdef enum:
    # The state of a search, in the order of `solvers.search.Outcome`.
    RUNNING, SOLVED, EXHAUSTED, FULL, MET
