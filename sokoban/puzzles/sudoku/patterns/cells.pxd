# Sets of cells of the 9x9 grid. Houses count rows from 0, columns from 9 and boxes from 18.

from sokoban.native.bits cimport Word, lowest, popcount

ctypedef struct Cells:
    Word low  # cells 0 to 63
    Word high  # cells 64 to 80

cdef inline Cells cells_of(Word low, Word high) noexcept nogil:
    cdef Cells made
    made.low = low
    made.high = high
    return made

cdef inline Cells nothing() noexcept nogil:
    return cells_of(0, 0)

cdef inline Cells only(int cell) noexcept nogil:
    return cells_of(<Word>1 << cell, 0) if cell < 64 else cells_of(0, <Word>1 << (cell - 64))

cdef inline Cells both(Cells a, Cells b) noexcept nogil:
    return cells_of(a.low & b.low, a.high & b.high)

cdef inline Cells either(Cells a, Cells b) noexcept nogil:
    return cells_of(a.low | b.low, a.high | b.high)

cdef inline Cells without(Cells a, Cells b) noexcept nogil:
    return cells_of(a.low & ~b.low, a.high & ~b.high)

cdef inline bint some(Cells a) noexcept nogil:
    return (a.low | a.high) != 0

cdef inline int how_many(Cells a) noexcept nogil:
    return popcount(a.low) + popcount(a.high)

cdef inline int first_cell(Cells a) noexcept nogil:
    return lowest(a.low) if a.low else 64 + lowest(a.high)

cdef inline Cells but_first(Cells a) noexcept nogil:
    return cells_of(a.low & (a.low - 1), a.high) if a.low else cells_of(0, a.high & (a.high - 1))

cdef inline int houses_through(int cell) noexcept nogil:
    return 1 << (cell // 9) | 1 << (9 + cell % 9) | 1 << (18 + cell // 27 * 3 + cell % 9 // 3)

cdef inline Cells from_int(object bits):
    return cells_of(bits & 0xFFFFFFFFFFFFFFFF, bits >> 64)

cdef inline object to_int(Cells a):
    return <object>a.high << 64 | <object>a.low
