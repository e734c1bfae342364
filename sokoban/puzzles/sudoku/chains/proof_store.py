"""What a search has found: the cheapest few proofs of each result."""

from __future__ import annotations

from typing import Any

import cython
from cython.cimports.sokoban.native.bits import Bits, copy, digest, wide
from cython.cimports.sokoban.native.hash_table import HashTable
from cython.cimports.sokoban.puzzles.sudoku.chains.link_graph import LinkGraph, bit_list


class ProofStore:
    """Keeps the `each` cheapest proofs of every result.

    A result's record has the eliminated candidates and the kind of step as its key, and then the
    cost that a new proof must beat.
    """

    def __init__(self, graph: LinkGraph, each: int) -> None:
        self._graph = graph
        self._each = each
        self._results = HashTable(self._graph.budget, self._graph.words + 1, 1)
        self._key = self._graph.arena.words(self._graph.words + 1)
        self._proofs: list[dict[Any, tuple[int, Any]]] = []

    def wants(self, kind: int, victims: Bits, cost: int) -> bool:
        """Whether a proof at this cost is worth building. If so, `keep` must follow."""
        words = self._graph.words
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
        """Add a proof. Those with one `identity`, such as a chain and its reverse, count once."""
        proofs = self._proofs[self._current]
        if identity in proofs and proofs[identity][0] <= cost:
            return
        proofs[identity] = (cost, proof)
        if len(proofs) > self._each:
            del proofs[_costliest(proofs)]
        if len(proofs) == self._each:
            self._results.record(self._current)[self._graph.words + 1] = proofs[_costliest(proofs)][
                0
            ]

    def ranked(self) -> list[tuple[int, list[int], Any]]:
        """Kind, eliminated candidates and proof: most eliminations first, then reading order."""
        words = self._graph.words
        rows: list[tuple[int, int, int, int, int, list[int], Any]] = []
        for number in range(self._results.count):
            record = self._results.record(number)
            victims = bit_list(record, words)
            kind = cython.cast(cython.int, record[words])
            place = 0
            for victim in victims:
                place += self._graph.cell_of[cython.cast(cython.int, victim)]
            for cost, proof in self._proofs[number].values():
                rows.append((-len(victims), place, cost, len(rows), kind, victims, proof))
        rows.sort()
        return [row[4:] for row in rows]


def _costliest(proofs: dict[Any, tuple[int, Any]]) -> Any:
    highest, found = -1, None
    for identity, (cost, _) in proofs.items():
        if cost >= highest:
            highest, found = cost, identity
    return found
