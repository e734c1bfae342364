from sokoban.native.bits cimport Bytes, Word

# Patterns within one band.
cdef enum:
    ROW = 0x1FF
    ROW_STARTS = 0x100401
    TRIAD_STARTS = 0x49 * ROW_STARTS
    BAND = ROW * ROW_STARTS

cdef struct BandCells:
    Word upper  # the top and middle bands
    Word lower  # the bottom band

cdef struct BitboardState:
    BandCells places[9]  # where each digit is still a candidate
    BandCells placed[9]  # where each digit stands
    BandCells empty
    int unsettled  # a bit for each digit that `_settle` must see again

ctypedef BitboardState* States

cdef Word _KEPT_TRIADS[512]  # from a band's used triads to the cells of those in a permutation
cdef Word _ROTATED_COLUMNS[512]  # from a band's used columns to their neighbours in each box
cdef BandCells _PEERS[128]  # by bit
cdef BandCells _CELLS[81]  # by cell, the set of that cell alone
cdef int _CELL_AT[128]  # from bit to cell

cdef class Bitboard:
    cdef BitboardState _stack[82]  # the start, and at most one guess for each cell
    cdef int _depth
    cdef readonly bint exhausted
    cdef bint _search(self) noexcept nogil
    cdef bytes _solution(self)

cdef void _fill_tables() except *
cdef bint _start(States state, Bytes digits) noexcept nogil
cdef bint _propagate(States state) noexcept nogil
cdef bint _settle(States state, int digit, Word upper_singles, Word lower_singles) noexcept nogil
cdef int _best_cell(States state) noexcept nogil
cdef void _split(States state, int bit) noexcept nogil

cdef inline Word twice(Word band) noexcept nogil:
    return band | band << 32

cdef inline Word swapped(Word x) noexcept nogil:
    return x << 32 | x >> 32

cdef inline Word used_rows(Word x) noexcept nogil:
    # Every cell of the rows that are not empty. The sum carries into the spare bit of each.
    cdef Word carries = (x + twice(BAND)) & twice(ROW_STARTS << 9)
    return carries - (carries >> 9)

cdef inline Word lone_in_row(Word x) noexcept nogil:
    # The cells that are alone in their row.
    return x & ~used_rows(x & ((x | twice(ROW_STARTS << 9)) - twice(ROW_STARTS)))

cdef inline Word claim_rows(Word x, Word claims) noexcept nogil:
    # A row of x that has cells in `claims` keeps only the first. If there is a second, that cell
    # is left without a candidate, which `_propagate` reports.
    cdef Word below = (claims | twice(ROW_STARTS << 9)) - twice(ROW_STARTS)
    return x & ~used_rows(claims) | claims & ~below

cdef inline Word used_triads(Word x) noexcept nogil:
    # For each band, bit 3 * box + row.
    x = (x | x >> 1 | x >> 2) & twice(TRIAD_STARTS)
    return x | x >> 9 | x >> 18

cdef inline Word used_columns(Word x) noexcept nogil:
    return x | x >> 10 | x >> 20
