from sokoban.native.bits cimport Count

cdef class Counter:
    cdef public Count calls, cuts, nanoseconds
    cdef public Count readings  # the calls that were clocked
