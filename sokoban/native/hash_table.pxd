from sokoban.native.bits cimport Bits, Word, check
from sokoban.native.memory cimport Budget, Buffer

cdef class HashTable:
    cdef Budget _budget
    cdef Buffer _records, _index, _spare  # `_spare` is the next index, while this one grows
    cdef Bits _slots
    cdef int _key_words, _record_words, _bits
    cdef readonly int count
    cdef Bits record(self, int number) noexcept nogil
    cdef void expect(self, Word code) noexcept nogil
    cdef void expect_record(self, Word code) noexcept nogil
    cdef int find(self, Bits key, Word code) noexcept nogil
    cdef int add(self, Bits key, Word code) noexcept nogil
    cdef void reset(self) noexcept nogil
    cdef bint _grow(self) noexcept nogil

# The two parts of a record. Both move at the next `add`.

cdef inline Bits key_of(HashTable table, int number) noexcept nogil:
    check(0 <= number < table.count, b"no record has this number")
    return table._records.data + <Word>number * table._record_words

cdef inline void* value_of(HashTable table, int number) noexcept nogil:
    return key_of(table, number) + table._key_words

cdef void _insert(Bits slots, int bits, Word slot) noexcept nogil
