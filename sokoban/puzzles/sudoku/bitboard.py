"""The 9x9 solver: each digit's places are two machine words.

A row takes ten bits, nine cells and a spare, and a band of three rows takes half a word. The
upper word holds two bands and the lower word the third. A cell's `bit` counts through both.

Within a band a digit takes one triad (three cells of a row and a box) in each row and each box,
so the triads it uses form a permutation, and a triad that is in none is dropped. The same holds
for the columns of a stack. This one rule covers hidden singles and locked candidates.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import permutations

import cython
from cython.cimports.sokoban.native.bits import Bytes, Word, flag, lowest, popcount, wide
from cython.cimports.sokoban.puzzles.sudoku.bitboard import (
    _CELL_AT,
    _CELLS,
    _KEPT_TRIADS,
    _PEERS,
    _ROTATED_COLUMNS,
    BAND,
    ROW,
    ROW_STARTS,
    States,
    claim_rows,
    lone_in_row,
    swapped,
    twice,
    used_columns,
    used_triads,
)


class Bitboard:
    """A `SlicedSearch` for the solutions of 81 digits, each from 0 to 9.

    It searches depth first, on a stack that has one `BitboardState` for each open guess.
    """

    _stack: States

    def __init__(self, digits: bytes, candidates: Sequence[int] | None = None) -> None:
        state = cython.address(self._stack[0])
        self.exhausted = len(digits) != 81 or not _start(state, digits)
        self._depth = 1
        if candidates is not None:
            for cell in range(81):
                for digit in range(9):
                    if not wide(candidates[cell]) >> digit & 1:
                        state.places[digit].upper &= ~_CELLS[cell].upper
                        state.places[digit].lower &= ~_CELLS[cell].lower

    def advance(self) -> bytes | None:
        """The next solution, or None when the slice or the search has ended."""
        with cython.nogil:
            found = self._search()
        return self._solution() if found else None

    def _search(self) -> bool:
        for _ in range(4096):  # One slice, short enough to answer Ctrl-C.
            if self.exhausted:
                break
            state = cython.address(self._stack[self._depth - 1])
            possible = _propagate(state)
            if possible and state.empty.upper | state.empty.lower:
                _split(state, _best_cell(state))
                self._depth += 1
            else:
                self._depth -= 1
                self.exhausted = self._depth == 0
                if possible:
                    return True
        return False

    def _solution(self) -> bytes:
        digits = cython.declare(cython.char[81])
        for digit in range(9):
            rest = self._stack[self._depth].placed[digit].upper
            while rest:
                digits[_CELL_AT[lowest(rest)]] = digit + 1
                rest &= rest - 1
            rest = self._stack[self._depth].placed[digit].lower
            while rest:
                digits[_CELL_AT[64 + lowest(rest)]] = digit + 1
                rest &= rest - 1
        return digits[:81]


def _start(state: States, digits: Bytes) -> bool:
    """Enter the givens. False if they clash, or one is no digit."""
    state.empty.upper = twice(BAND)
    state.empty.lower = BAND
    state.unsettled = 0x1FF
    for digit in range(9):
        state.places[digit] = state.empty
    for cell in range(81):
        if digits[cell] > 9:
            return False
        if digits[cell]:
            state.placed[digits[cell] - 1].upper |= _CELLS[cell].upper
            state.placed[digits[cell] - 1].lower |= _CELLS[cell].lower
    for digit in range(9):
        upper, lower = state.placed[digit].upper, state.placed[digit].lower
        # Clashes in a column or a box leave no permutation, and are noticed later.
        if lone_in_row(upper) != upper or lone_in_row(lower) != lower:
            return False
        state.places[digit].upper = claim_rows(twice(BAND), upper)
        state.places[digit].lower = claim_rows(BAND, lower)
        state.empty.upper &= ~upper
        state.empty.lower &= ~lower
    return True


def _propagate(state: States) -> bool:
    """Draw every conclusion. False on a contradiction."""
    while True:
        upper_once = upper_twice = lower_once = lower_twice = wide(0)
        for digit in range(9):
            upper_twice |= upper_once & state.places[digit].upper
            upper_once |= state.places[digit].upper
            lower_twice |= lower_once & state.places[digit].lower
            lower_once |= state.places[digit].lower
        if state.empty.upper & ~upper_once | state.empty.lower & ~lower_once:
            return False
        # Revisit a digit if one of its places has been filled, or has no other candidate.
        upper_decided = ~(state.empty.upper & upper_twice)
        lower_decided = ~(state.empty.lower & lower_twice)
        waiting = wide(state.unsettled)
        for digit in range(9):
            decided = (
                state.places[digit].upper & upper_decided
                | state.places[digit].lower & lower_decided
            )
            waiting |= wide(flag(decided != 0)) << digit
        if not waiting:
            return True
        state.unsettled = 0
        while waiting:
            if not _settle(state, lowest(waiting), ~upper_twice, ~lower_twice):
                return False
            waiting &= waiting - 1


def _settle(state: States, digit: int, upper_singles: Word, lower_singles: Word) -> bool:
    """Apply the permutation rule once to a digit's bands and stacks. False on a contradiction."""
    upper = state.places[digit].upper & state.empty.upper
    lower = state.places[digit].lower & state.empty.lower
    upper = claim_rows(upper, upper & upper_singles) | state.placed[digit].upper
    lower = claim_rows(lower, lower & lower_singles) | state.placed[digit].lower

    triads = used_triads(upper)
    upper &= _KEPT_TRIADS[triads & ROW] | _KEPT_TRIADS[triads >> 32 & ROW] << 32
    lower &= _KEPT_TRIADS[used_triads(lower) & ROW]

    columns = used_columns(upper)
    top = _ROTATED_COLUMNS[columns & ROW]
    middle = _ROTATED_COLUMNS[columns >> 32 & ROW]
    bottom = swapped(_ROTATED_COLUMNS[used_columns(lower) & ROW])
    if not top & swapped(middle) or not bottom:
        return False
    # A band keeps a column if the other two can take the stack's other columns, either way round.
    for_top, for_middle, for_bottom = middle & bottom, top & bottom, top & swapped(middle)
    upper_kept = (for_top | for_top >> 32) & BAND | (for_middle | for_middle << 32) >> 32 << 32
    lower_kept = for_bottom | for_bottom >> 32
    state.unsettled |= flag(upper & ~upper_kept | lower & ~lower_kept != 0) << digit
    upper &= upper_kept
    lower &= lower_kept

    upper_placed, lower_placed = lone_in_row(upper), lone_in_row(lower)
    state.placed[digit].upper = upper_placed
    state.placed[digit].lower = lower_placed
    state.places[digit].upper = upper ^ upper_placed
    state.places[digit].lower = lower ^ lower_placed
    state.empty.upper &= ~upper_placed
    state.empty.lower &= ~lower_placed
    return True


def _best_cell(state: States) -> int:
    """The bit of a cell with few candidates and many empty peers."""
    upper_once = upper_twice = upper_thrice = upper_more = wide(0)
    lower_once = lower_twice = lower_thrice = lower_more = wide(0)
    for digit in range(9):
        upper, lower = state.places[digit].upper, state.places[digit].lower
        upper_more |= upper_thrice & upper
        upper_thrice |= upper_twice & upper
        upper_twice |= upper_once & upper
        upper_once |= upper
        lower_more |= lower_thrice & lower
        lower_thrice |= lower_twice & lower
        lower_twice |= lower_once & lower
        lower_once |= lower
    upper, lower = upper_once & ~upper_thrice, lower_once & ~lower_thrice
    if not upper | lower:
        upper, lower = upper_once & ~upper_more, lower_once & ~lower_more
    if not upper | lower:
        upper, lower = upper_once, lower_once
    best = 0
    for half in range(2):
        rest = lower if half else upper
        while rest:
            bit = 64 * half + lowest(rest)
            rest &= rest - 1
            peers = popcount(_PEERS[bit].upper & upper_once) + popcount(
                _PEERS[bit].lower & lower_once
            )
            best = max(best, peers << 7 | bit)
    return best & 127


def _split(state: States, bit: int) -> None:
    """Guess a cell's first candidate in a new state on top, and strike it from the one below."""
    upper, lower = _CELLS[_CELL_AT[bit]].upper, _CELLS[_CELL_AT[bit]].lower
    options = wide(0)
    for digit in range(9):
        held = state.places[digit].upper & upper | state.places[digit].lower & lower
        options |= wide(flag(held != 0)) << digit
    digit = lowest(options)
    guess = state + 1
    guess[0] = state[0]
    guess.places[digit].upper = claim_rows(guess.places[digit].upper, upper)
    guess.places[digit].lower = claim_rows(guess.places[digit].lower, lower)
    state.places[digit].upper &= ~upper
    state.places[digit].lower &= ~lower
    state.unsettled = guess.unsettled = 1 << digit


def _fill_tables() -> None:
    for rows in permutations(range(3)):
        triads = cells = wide(0)
        for box in range(3):
            triads |= wide(1) << wide(3 * box + rows[box])
            cells |= wide(7) << wide(3 * box + 10 * rows[box])
        for used in range(512):
            if used & triads == triads:
                _KEPT_TRIADS[used] |= cells
    for used in range(512):
        # Each box's columns, rotated left in the low half and right in the high half.
        left = wide(used << 1 & 0o666 | used >> 2 & 0o111)
        right = wide(used >> 1 & 0o333 | used << 2 & 0o444)
        _ROTATED_COLUMNS[used] = (left | right << 32) * ROW_STARTS
    for cell in range(81):
        bit = cell // 27 * 32 + cell // 9 % 3 * 10 + cell % 9
        _CELL_AT[bit] = cell
        _CELLS[cell].upper = wide(flag(bit < 64)) << (bit & 63)
        _CELLS[cell].lower = wide(flag(bit >= 64)) << (bit & 63)
    for bit in range(96):
        cell = _CELL_AT[bit]
        for other in range(81):
            same_box = cell // 27 == other // 27 and cell % 9 // 3 == other % 9 // 3
            if same_box or cell // 9 == other // 9 or cell % 9 == other % 9:
                _PEERS[bit].upper |= _CELLS[other].upper
                _PEERS[bit].lower |= _CELLS[other].lower


_fill_tables()
