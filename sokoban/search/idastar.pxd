from sokoban.native.memory cimport Buffer
from sokoban.native.bits cimport Bits, Count, Word
from sokoban.native.hash_table cimport HashTable
from sokoban.search.stepwise cimport StepwiseSearch

cdef class IdaStar(StepwiseSearch):
    cdef HashTable _table
    cdef Buffer _path, _waiting
    cdef Count _most_records, _waiting_count
    cdef int _frame_words, _depth, _cost, _round, _next_bound
    cdef void step(self) noexcept nogil
    cdef void _begin_round(self) noexcept nogil
    cdef void _enter(self, int push, int estimate) noexcept nogil
    cdef bint _is_repeat(self, Word code) noexcept nogil
    cdef void _list_children(self, int estimate, int moved) noexcept nogil
    cdef Bits _frame(self, int depth) noexcept nogil
