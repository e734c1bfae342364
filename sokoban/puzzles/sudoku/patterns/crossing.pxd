cdef class _Side:
    cdef int _count, _sets
    cdef int _cells[8]
    cdef int _digits[256]  # the candidates of each subset of the cells
    cdef int _useful[256]
    cdef int _gain[256]
    cdef void start(self) noexcept nogil
    cdef void add(self, int cell, int digits) noexcept nogil
    cdef bint sift(self, int core_digits, int needed) noexcept nogil
    cdef object cells(self, int subset)

cdef class Crossings:
    cdef int _candidates[81]
    cdef _Side _line, _box
    cdef list _found
    cdef int _search(self, int line, int box, int core, int digits) except -1

cdef int _cell_of(int house, int index) noexcept nogil
cdef int _index_in_box(int cell) noexcept nogil
