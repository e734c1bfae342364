"""Where searches from the two ends find each other's positions.

An entry is a hash code of the boxes and a note: which search, which of its nodes, and where the
player stands. The table has a fixed size and forgets when full, which loses chances and nothing
else. Threads share it without locks: the code is stored xor the note (Hyatt and Mann), so a torn
entry matches nothing. A match is only a hint until the joined path has been played through.
"""

from __future__ import annotations

from cython.cimports.sokoban.native.bits import Word, field, read_shared, wide, write_shared
from cython.cimports.sokoban.native.memory import Arena, Budget
from cython.cimports.sokoban.search.meeting import WAYS, marks_for


class MeetingTable:
    """Buckets of WAYS entries, each two words: the code xor the note, and the note."""

    def __init__(self, budget: Budget, bits: int) -> None:
        """Room for 2**bits entries of 18 bytes."""
        self.bits = bits
        self._arena = Arena(budget)
        self._entries = self._arena.words(2 << bits)
        self._marks = self._arena.words(1 << (bits - 2))

    def record(self, code: Word, backward: bool, note: Word) -> None:
        marks = marks_for(self, code, backward)
        write_shared(marks, read_shared(marks) | wide(1) << (code & 63))
        bucket = self._entries + 2 * WAYS * (code >> (66 - self.bits))
        way = 0
        while way < WAYS and read_shared(bucket + 2 * way + 1):
            way += 1
        if way == WAYS:
            way = field(code, 32, 2)
        write_shared(bucket + 2 * way, code ^ backward ^ note)
        write_shared(bucket + 2 * way + 1, note)

    def note(self, code: Word, backward: bool, way: int) -> Word:
        """The note in one of the WAYS places where this code can be, or 0."""
        entry = self._entries + 2 * (WAYS * (code >> (66 - self.bits)) + way)
        note = read_shared(entry + 1)
        return note if read_shared(entry) ^ note == code ^ backward else 0
