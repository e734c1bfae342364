"""A hash table of fixed-size records that are numbered in order of arrival.

A record is its key followed by the caller's own words. A slot of the index holds the top half
of the hash code and the record's number, so growing never rereads a key. Keys are always
compared in full: a hash collision cannot pass for a proof.
"""

from __future__ import annotations

import cython
from cython.cimports.libc.string import memset
from cython.cimports.sokoban.native.bits import Bits, Word, copy, field, prefetch, same, wide
from cython.cimports.sokoban.native.hash_table import key_of
from cython.cimports.sokoban.native.memory import Budget, Buffer

# A larger first index would save a few doublings, but each `reset` has to clear it.
_FIRST_BITS = cython.declare(cython.int, 7)
# A link to a parent has 30 bits for its number.
_MOST_RECORDS = cython.declare(cython.int, (1 << 30) - 2)


def _insert(slots: Bits, bits: int, slot: Word) -> None:
    at = slot >> (64 - bits)
    while slots[at]:
        at = (at + 1) & ((wide(1) << bits) - 1)
    slots[at] = slot


class HashTable:
    """A record is `key_words` of key, then `extra_words` that the caller lays out as a struct."""

    def __init__(self, budget: Budget, key_words: int, extra_words: int) -> None:
        self._budget = budget
        self._key_words = key_words
        self._record_words = key_words + extra_words
        self._records = Buffer(budget)
        self._index = Buffer(budget)
        self._spare = Buffer(budget)
        if not self._index.reserve(1 << _FIRST_BITS):
            raise MemoryError
        self.reset()

    def reset(self) -> None:
        """Forget every record, in constant time."""
        self.count = 0
        self._bits = _FIRST_BITS
        self._slots = self._index.data
        memset(self._slots, 0, 8 << _FIRST_BITS)

    def record(self, number: int) -> Bits:
        """The record's words, valid until the next `add`."""
        return key_of(self, number)

    def expect(self, code: Word) -> None:
        """Start loading the slot that a coming `find` will read."""
        prefetch(self._slots + (code >> (64 - self._bits)))

    def expect_record(self, code: Word) -> None:
        """Some time after `expect`, start loading the record that `find` will compare."""
        at = code >> (64 - self._bits)
        while self._slots[at] and (self._slots[at] ^ code) >> 32:
            at = (at + 1) & ((wide(1) << self._bits) - 1)
        if self._slots[at]:
            record = key_of(self, field(self._slots[at], 0, 31) - 1)
            prefetch(record)
            prefetch(record + self._record_words - 1)

    def find(self, key: Bits, code: Word) -> int:
        """The number of the record with this key, or -1."""
        at = code >> (64 - self._bits)
        while self._slots[at]:
            if (self._slots[at] ^ code) >> 32 == 0:
                number = field(self._slots[at], 0, 31) - 1
                if same(
                    self._records.data + wide(number) * self._record_words, key, self._key_words
                ):
                    return number
            at = (at + 1) & ((wide(1) << self._bits) - 1)
        return -1

    def add(self, key: Bits, code: Word) -> int:
        """Store a key that is not there yet. Returns its number, or -1 when there is no room."""
        number = self.count
        end = wide(number + 1) * self._record_words
        if number >= _MOST_RECORDS or not self._records.reserve(end):
            return -1
        if wide(number) * 3 > wide(2) << self._bits and not self._grow():
            return -1
        copy(self._records.data + end - self._record_words, key, self._key_words)
        _insert(self._slots, self._bits, code >> 32 << 32 | wide(number + 1))
        self.count += 1
        return number

    def _grow(self) -> bool:
        size = wide(2) << self._bits
        if not self._spare.reserve(size):
            return False
        # In steps, because a table of gigabytes would keep a stop request waiting.
        step = size if self._bits < 20 else wide(1) << 20
        for part in range(size // step):
            if self._budget.stopped():
                return False
            memset(self._spare.data + part * step, 0, step * 8)
        for at in range(size // 2):
            if at & 0xFFFFF == 0xFFFFF and self._budget.stopped():
                return False
            if self._slots[at]:
                _insert(self._spare.data, self._bits + 1, self._slots[at])
        self._index.swap(self._spare)
        self._slots = self._index.data
        self._bits += 1
        if self._bits > 14:
            self._spare.release()
        return True
