# cython: annotation_typing=True
"""Cuts out the stretches of a solution that end where they began.

Vicinity search does this too, but needs memory for every position. Here a table of fixed size says
when each position was last seen, and may forget some. Positions are compared by two hash codes, and
the result is replayed like any other.
"""

import cython
from cython.cimports.sokoban.native.bits import Bits, Word, mix
from cython.cimports.sokoban.native.memory import Arena, Budget

_ROW = cython.declare(cython.longlong, 1 << 16)  # longer than any board's


@cython.final
@cython.cclass
class _Position:
    """The player's square, and codes of how the boxes differ from those of the start."""

    player: cython.longlong
    slot: Word
    code: Word
    _unpushed: Word

    def __init__(self, keep_a_push: bool) -> None:
        # Until the first push the codes are odd ones out, so that no later position matches.
        self._unpushed = keep_a_push

    @cython.cfunc
    @cython.exceptval(check=False)
    def move(self, letter: cython.uchar) -> cython.void:
        small: cython.int = letter | 32
        step: cython.longlong = 1 if small == ord("l") or small == ord("r") else _ROW
        step = -step if small == ord("l") or small == ord("u") else step
        self.player += step
        if letter != small:
            self.slot ^= mix(4 * self.player) ^ mix(4 * (self.player + step))
            self.code ^= mix(4 * self.player + 1) ^ mix(4 * (self.player + step) + 1)
            self._unpushed = 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def entry(self, table: Bits, slots: Word) -> Bits:
        """Two words: the `key` of the position that was there last, and its time."""
        return table + 2 * ((self.slot ^ mix(4 * self.player + 2)) & (slots - 1))

    @cython.cfunc
    @cython.exceptval(check=False)
    def key(self) -> Word:
        return self.code ^ mix(4 * self.player + 3) ^ self._unpushed


def without_cycles(solution: str, most_bytes: int, keep_a_push: bool = False) -> str:
    """Of plain LURD with the pushes in capitals. The table takes up to `most_bytes`."""
    slots: Word = 1 << min(8 * len(solution) + 1, most_bytes // 16).bit_length() - 1
    arena = Arena(Budget(1 << 60))
    table = arena.words(2 * slots)
    moves = bytearray(solution, "ascii")
    count: cython.longlong = len(moves)
    time: cython.longlong
    position = _Position(keep_a_push)
    for time in range(count):
        position.move(moves[time])
        entry = position.entry(table, slots)
        entry[0], entry[1] = position.key(), time + 1
    position = _Position(keep_a_push)
    kept: cython.longlong = 0
    time = 0
    while True:
        entry = position.entry(table, slots)
        if entry[0] == position.key():
            time = max(time, cython.cast(cython.longlong, entry[1]))
        if time == count:
            del moves[kept:]
            return moves.decode("ascii")
        moves[kept] = moves[time]
        position.move(moves[time])
        kept += 1
        time += 1
