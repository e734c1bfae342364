from sokoban.native.bits cimport Bits, Ints

cdef class Proof:
    cdef bint holds_for(self, Bits group) except -1 nogil
    cdef int drop_unneeded(self, Bits group, Ints order, int count, int chunk) except -1 nogil

cdef class _PythonProof(Proof):
    cdef list _squares
    cdef object _proves, _give_up
    cdef bint gave_up
    cdef frozenset named(self, Bits group)
    cdef bint holds_for(self, Bits group) except -1 nogil
