"""Novelty (Lipovetzky and Geffner): how often a move has been made at the same level of progress.

A search that is stuck tries the same few moves in every order and combination. Counting them, and
preferring the rare ones, turns it towards what it has not tried.
"""

from __future__ import annotations

from cython.cimports.sokoban.engine.board import Board
from cython.cimports.sokoban.native.bits import Bytes, Word, flag, wide
from cython.cimports.sokoban.native.memory import Arena


class Novelty:
    """One byte of count for each hash code of a move and a level of progress. Codes may clash."""

    def __init__(self, board: Board, mask: Word) -> None:
        """`mask` picks the fields of a score that say what the level of progress is."""
        self._mask = mask
        self._arena = Arena(board.budget)
        self._counts = self._arena.octets(1 << 18)

    def _count(self, score: Word, source: int, target: int) -> Bytes:
        code = (score & self._mask) * wide(0x1E3779B97F4A7C15)
        code = (code ^ code >> 32 ^ wide(source) << 16 ^ wide(target)) * wide(0x3F58476D1CE4E5B9)
        return self._counts + (code >> 46)

    def staleness(self, score: Word, source: int, target: int) -> int:
        """From 0 for a new move to 5, by the logarithm of its count."""
        count = self._count(score, source, target)[0]
        return (
            flag(count > 0)
            + flag(count > 3)
            + flag(count > 15)
            + flag(count > 63)
            + flag(count > 254)
        )

    def note(self, score: Word, source: int, target: int) -> None:
        count = self._count(score, source, target)
        count[0] += flag(count[0] < 255)
