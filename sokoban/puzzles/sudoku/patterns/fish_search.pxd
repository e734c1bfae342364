from sokoban.puzzles.sudoku.patterns.cells cimport Cells

cdef class FishSearch:
    cdef Cells _house[27]  # the digit's places in each house
    cdef Cells _reach[81]  # the places that lose the digit if this one takes it
    cdef Cells _reached_by[81]  # the inverse of `_reach`
    cdef Cells _places, _targets
    cdef Cells _body, _endo_fins  # the places in the base, and those in two of its houses
    cdef int _size, _shape, _max_fins, _max_endo_fins
    cdef int _bases, _covers  # the houses that may join each
    cdef int _base  # the houses of the finished base
    cdef bint _finned
    cdef list _found
    cdef int _houses_meeting(self, Cells cells) noexcept nogil
    cdef int _grow_base(self, int base, int offered, int house, Cells body, Cells endo_fins,
                        Cells targets) except -1
    cdef Cells _within_reach(self, Cells targets, Cells body, int offered) noexcept nogil
    cdef int _cover(self, int cover, int offered, Cells uncovered, Cells fins,
                    Cells targets) except -1
    cdef int _fill(self, int cover, int offered, Cells fins, Cells targets) except -1
    cdef int _report(self, int cover, Cells fins, Cells targets) except -1

cdef int _shape_of(int base, int cover) noexcept nogil
