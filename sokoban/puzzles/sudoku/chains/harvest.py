"""What a search has found: the cheapest few proofs of each result."""

from __future__ import annotations

from typing import Any

import cython
from cython.cimports.sokoban.native.bits import Bits, copy, digest, wide
from cython.cimports.sokoban.native.hash_table import HashTable
from cython.cimports.sokoban.puzzles.sudoku.chains.web import Web, listed


class Harvest:
    """Keeps at most `each` proofs for every kind of step and set of eliminations."""

    def __init__(self, web: Web, each: int) -> None:
        self._web = web
        self._each = each
        self._results = HashTable(self._web.budget, self._web.words + 1, 1)
        self._key = self._web.arena.words(self._web.words + 1)
        self._proofs: list[dict[Any, tuple[int, Any]]] = []

    def wants(self, kind: int, victims: Bits, cost: int) -> bool:
        """Whether a proof at this cost is worth building. If so, `keep` must follow."""
        words = self._web.words
        copy(self._key, victims, words)
        self._key[words] = kind
        code = digest(self._key, words + 1, 0)
        self._current = self._results.find(self._key, code)
        if self._current < 0:
            self._current = self._results.add(self._key, code)
            if self._current < 0:
                raise MemoryError
            self._results.record(self._current)[words + 1] = wide(1) << 62
            self._proofs.append({})
        return wide(cost) < self._results.record(self._current)[words + 1]

    def keep(self, cost: int, identity: object, proof: object) -> None:
        """Proofs of one identity, such as a chain and its reverse, count as one."""
        proofs = self._proofs[self._current]
        if identity in proofs and proofs[identity][0] <= cost:
            return
        proofs[identity] = (cost, proof)
        if len(proofs) > self._each:
            del proofs[_dearest(proofs)]
        if len(proofs) == self._each:
            self._results.record(self._current)[self._web.words + 1] = proofs[_dearest(proofs)][0]

    def ranked(self) -> list[tuple[int, list[int], Any]]:
        """Kind, eliminated candidates and proof: most eliminations first, then reading order."""
        words = self._web.words
        rows: list[tuple[int, int, int, int, int, list[int], Any]] = []
        for number in range(self._results.count):
            record = self._results.record(number)
            victims = listed(record, words)
            kind = cython.cast(cython.int, record[words])
            place = 0
            for victim in victims:
                place += self._web.cell_of[cython.cast(cython.int, victim)]
            for cost, proof in self._proofs[number].values():
                rows.append((-len(victims), place, cost, len(rows), kind, victims, proof))
        rows.sort()
        return [row[4:] for row in rows]


def _dearest(proofs: dict[Any, tuple[int, Any]]) -> Any:
    highest, found = -1, None
    for identity, (cost, _) in proofs.items():
        if cost >= highest:
            highest, found = cost, identity
    return found
