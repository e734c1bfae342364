cdef class _Side:
    cdef int _count, _sets  # the lengths of `_cells` and `_useful`
    cdef int _cells[8]
    cdef int _digits[256]  # the candidates of each subset of the cells
    cdef int _useful[256]  # the subsets that may be helpers
    cdef int _gain[256]  # for each subset
    cdef void start(self) noexcept nogil
    cdef void add(self, int cell, int digits) noexcept nogil
    cdef bint keep_useful(self, int core_digits, int needed) noexcept nogil
    cdef object cells(self, int subset)

cdef class SueDeCoqSearch:
    cdef int _candidates[81]  # each cell's mask
    cdef _Side _line, _box
    cdef list _found
    cdef int _search(self, int line, int box, int core, int digits) except -1

cdef int _cell_of(int house, int index) noexcept nogil
cdef int _index_in_box(int cell) noexcept nogil
