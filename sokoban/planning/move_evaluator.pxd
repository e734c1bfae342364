from sokoban.planning.feature cimport Feature
from sokoban.planning.novelty cimport Novelty
from sokoban.native.memory cimport Arena
from sokoban.native.bits cimport Word

cdef enum:
    SCORE_BITS = 52

cdef struct Advisor:
    Word improves   # a field of the score that the move must lower, or 0
    Word holds[3]   # fields that it must not raise
    int advice      # a bit that the move must carry, or 0
    bint by_merit   # rank by the moves' merit before their score
    bint fallback   # speak only when the first advisor has nothing

ctypedef Advisor* Advisors

cdef class MoveEvaluator:
    cdef Arena _arena
    cdef Feature features
    cdef Novelty novelty
    cdef Word cell_mask
    cdef int advisor_count
    cdef Advisors advisors
