from sokoban.engine.states cimport PackedState
from sokoban.engine.types cimport Push, Pushes
from sokoban.native.bits cimport Count, Word
from sokoban.native.hash_table cimport HashTable
from sokoban.native.memory cimport Buffer
from sokoban.search.stepwise cimport StepwiseSearch

cdef struct Visit:
    int cost                  # the least at which the state has been reached
    unsigned short iteration  # the latest that reached it at that cost
    unsigned char expanded

cdef struct Frame:
    # One state of the current path.
    Word code
    Count cost
    Push push          # the one that led here
    PackedState state  # last, because its boxes run on

cdef struct Waiting:
    # A child that is still to be tried.
    Push push
    int depth
    int estimate

ctypedef Frame* Frames
ctypedef Visit* Visits
ctypedef Waiting* WaitingList

cdef class IdaStar(StepwiseSearch):
    cdef HashTable _table
    cdef Buffer _path, _waiting
    cdef Visits _visit  # of `node`, or NULL if the table has no room for it
    cdef Count _most_records, _waiting_count
    cdef int _frame_words, _depth, _cost, _next_bound
    cdef void step(self) noexcept nogil
    cdef void _begin_iteration(self) noexcept nogil
    cdef void _enter(self, Pushes push, int estimate) noexcept nogil
    cdef bint _is_repeat(self, Word code) noexcept nogil
    cdef void _list_children(self, int estimate, int moved) noexcept nogil

cdef inline Frames frame_at(IdaStar search, Count depth) noexcept nogil:
    return <Frames>(search._path.data + depth * search._frame_words)
