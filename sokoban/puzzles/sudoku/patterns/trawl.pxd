from sokoban.puzzles.sudoku.patterns.cells cimport Cells

cdef class Trawl:
    cdef Cells _house[27]  # the digit's places in each house
    cdef Cells _reach[81]  # the places that lose the digit if this one takes it
    cdef Cells _reached_by[81]
    cdef Cells _places, _targets, _body, _endo_fins
    cdef int _size, _shape, _max_fins, _max_endo_fins
    cdef int _bases, _covers  # the houses on offer
    cdef int _base
    cdef bint _finned
    cdef list _caught
    cdef int _meeting(self, Cells cells) noexcept nogil
    cdef int _grow_base(self, int base, int offered, int house, Cells body, Cells endo_fins,
                        Cells targets) except -1
    cdef Cells _within_reach(self, Cells targets, Cells body, int offered) noexcept nogil
    cdef int _cover(self, int cover, int offered, Cells bare, Cells fins,
                    Cells targets) except -1
    cdef int _fill(self, int cover, int offered, Cells fins, Cells targets) except -1
    cdef int _land(self, int cover, Cells fins, Cells targets) except -1

cdef int _shape_of(int base, int cover) noexcept nogil
