from sokoban.native.memory cimport Buffer

cdef class ParentLinks:
    cdef Buffer links
    cdef readonly object lock
