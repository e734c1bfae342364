# Choosing a group of boxes for a sub-search, as both the solver and the analyser do.

from sokoban.engine.board cimport Board
from sokoban.native.bits cimport Bits, common, first, minus

cdef inline void sealed_floor(Board board, Bits out, Bits boxes, Bits reach) noexcept nogil:
    # The free squares that the player cannot walk to.
    cdef int i
    for i in range(board.words):
        out[i] = board.floor[i] & ~boxes[i] & ~reach[i]

cdef inline bint next_area(Board board, Bits area, Bits left) noexcept nogil:
    # Take one connected area out of `left`. False if there is none.
    cdef int square = first(left, board.words)
    if square >= 0:
        board.area(area, left, square)
        minus(left, left, area, board.words)
    return square >= 0

cdef inline int count_areas(Board board, Bits area, Bits left) noexcept nogil:
    # The connected areas of `left`, which ends empty. `area` is scratch space.
    cdef int count = 0
    while next_area(board, area, left):
        count += 1
    return count

cdef inline void fence_of(Board board, Bits group, Bits area, Bits boxes) noexcept nogil:
    # The boxes round an area, and those that touch them.
    board.grow(group, area)
    common(group, group, boxes, board.words)
    board.grow(group, group)
    common(group, group, boxes, board.words)

cdef inline void targets_to_fill(
    Board board, Bits out, Bits targets, Bits group, Bits boxes
) noexcept nogil:
    # The targets that no box outside the group stands on.
    cdef int i
    for i in range(board.words):
        out[i] = targets[i] & (group[i] | ~boxes[i])
