from sokoban.native.memory cimport Budget, Buffer
from sokoban.native.bits cimport Bits, Word

cdef class HashTable:
    cdef Budget _budget
    cdef Buffer _records, _index, _spare
    cdef Bits _slots
    cdef int _key_words, _record_words, _bits
    cdef readonly int count
    cdef Bits record(self, int number) noexcept nogil
    cdef void expect(self, Word code) noexcept nogil
    cdef int find(self, Bits key, Word code) noexcept nogil
    cdef int add(self, Bits key, Word code) noexcept nogil
    cdef void reset(self) noexcept nogil
    cdef bint _grow(self) noexcept nogil

cdef void _insert(Bits slots, int bits, Word slot) noexcept nogil
