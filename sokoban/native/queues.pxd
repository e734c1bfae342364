from sokoban.native.bits cimport Count, Word
from sokoban.native.memory cimport Budget, Buffer

cdef struct Entry:
    Word key
    Word value

cdef struct Heap:
    Entry* entries
    Count size
    Count capacity

ctypedef Entry* Entries
ctypedef Heap* Heaps

cdef class Queues:
    cdef Budget _budget
    cdef Buffer _store
    cdef Heaps _heaps
    cdef int count
    cdef Count waiting
    cdef Word key, value
    cdef bint add_queue(self) noexcept nogil
    cdef bint is_empty(self, int queue) noexcept nogil
    cdef Word least_key(self, int queue) noexcept nogil
    cdef void reset(self, int queue) noexcept nogil
    cdef bint push(self, int queue, Word key, Word value) noexcept nogil
    cdef void pop(self, int queue) noexcept nogil

cdef bint _precedes(Word key, Word value, Entries entry) noexcept nogil
cdef void _rise(Entries entries, Count hole, Word key, Word value) noexcept nogil
