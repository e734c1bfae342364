"""Macro moves: one box taken any distance, by pushes or by pulls, while the others stay."""

from __future__ import annotations

from collections.abc import Iterable

import cython
from cython.cimports.sokoban.engine.distances import DistanceTable
from cython.cimports.sokoban.engine.obstacles import Obstacles
from cython.cimports.sokoban.engine.types import Move, Moves
from cython.cimports.sokoban.native.bits import Bits, copy, drop, has, lowest, minus, put
from cython.cimports.sokoban.native.memory import Arena

# Caps the moves of one box, times the boxes squared. More would make crowded expansions slow.
_MOST_RATING = 3_000_000

Macro = tuple[int, int, int]
"""A box's source and target squares, and the side of it that the player ends on."""


class Macros:
    """Lists `Move` records: `place` a position, then `generate` for each box in turn."""

    def __init__(self, distances: DistanceTable) -> None:
        self._distances = distances
        self._board = distances.board
        board = self._board
        self._obstacles = Obstacles(board)
        arena = Arena(board.budget)
        self._arena = arena
        self._free = arena.words(board.words)
        self._reach = arena.words(board.words)
        self._seen = arena.octets(board.size)
        # Rating a move takes a step a box, so crowded boards keep only the shortest moves. Those
        # include the single ones, so all positions stay within reach.
        self.most = min(4 * board.size, max(_MOST_RATING // max(board.box_count, 30) ** 2, 12)) + 4
        self.tried = self.refused = 0

    def place(self, boxes: Bits, reach: Bits) -> None:
        minus(self._free, self._board.floor, boxes, self._board.words)
        copy(self._reach, reach, self._board.words)
        self._obstacles.place(boxes)
        self.regions = self._obstacles.count_regions(self._free)

    def generate(self, out: Moves, source: int) -> int:
        """Write every move of one placed box, shortest first, and return how many there are."""
        step, free, seen, alive = self._board.step, self._free, self._seen, self._distances.alive
        backward = self._distances.backward
        turn = 0 if backward else 2
        sides = 0
        for side in range(4):
            sides |= has(self._reach, step[source][side]) << side
        self._obstacles.lift(source)
        self._obstacles.sides(source)
        self.lifted_regions = self.regions + 1 - self._obstacles.pieces
        self.lifted_islands = self._obstacles.islands
        put(free, source)
        seen[source] = sides
        square = source
        count = length = 0
        head = -1
        while True:
            while sides:
                side = lowest(sides)
                sides &= sides - 1
                target = step[square][side ^ turn]
                if not has(free, target) or seen[target] >> side & 1:
                    continue
                if backward and not has(free, step[target][side]):
                    continue
                self.tried += 1
                if not alive[target] >> side & 1:
                    self.refused += 1
                    continue
                group = self._obstacles.sides(target) >> 4 * side & 15
                seen[target] |= group
                move = out + count
                move.source = source
                move.target = target
                move.side = side
                move.length = length + 1
                move.previous = head
                move.regions = self.lifted_regions - 1 + self._obstacles.pieces
                move.splits = self._obstacles.pieces > 1
                move.islands = self.lifted_islands + 1 - self._obstacles.touched
                move.bridges = self._obstacles.bridges + max(self._obstacles.touched_walls - 1, 0)
                move.verdict = group
                count += 1
            head += 1
            if head == count or count + 4 > self.most:
                break
            square, sides, length = out[head].target, out[head].verdict, out[head].length
        self.is_capped = head < count
        for i in range(count):
            seen[out[i].target] = 0
            out[i].verdict = out[i].advice = out[i].merit = 0
            out[i].score = 0
        seen[source] = 0
        drop(free, source)
        self._board.work += 4 + 4 * count
        return count

    def reserve(self, arena: Arena) -> Moves:
        """Room for the moves of one box."""
        return cython.cast(Moves, arena.allocate(self.most * cython.sizeof(Move)))

    def moves(self, boxes: Iterable[int], player: int, source: int) -> list[tuple[int, int, int]]:
        """(target, side, regions) for each move of one box."""
        arena = Arena(self._board.budget)
        placed = self._board.bits(arena, boxes)
        self._board.reach(self._reach, placed, player)
        self.place(placed, self._reach)
        out = self.reserve(arena)
        count = self.generate(out, source)
        return [(out[i].target, out[i].side, out[i].regions) for i in range(count)]

    def single_steps(
        self, boxes: Iterable[int], player: int, macros: Iterable[Macro]
    ) -> list[Macro]:
        """Split macros, played from a position, into one-square moves."""
        arena = Arena(self._board.budget)
        placed = self._board.bits(arena, boxes)
        out = self.reserve(arena)
        steps: list[Macro] = []
        for source, target, side in macros:
            self._board.reach(self._reach, placed, player)
            steps += self._straight(placed, source, target, side) or self._winding(
                out, placed, source, target, side
            )
            drop(placed, source)
            put(placed, target)
            player = self._board.neighbour(target, side)
        return steps

    def _straight(self, boxes: Bits, source: int, target: int, side: int) -> list[Macro]:
        """The steps of a move in one line, however long, or none if there is no such move."""
        step, backward = self._board.step, self._distances.backward
        steps: list[Macro] = []
        square = source
        while square != target and has(self._reach, step[source][side]):
            onward = self._distances.destination(square, side)
            ahead = step[onward][side] if backward else onward
            if not has(self._board.floor, ahead) or has(boxes, ahead):
                return []
            steps.append((square, onward, side))
            square = onward
        return steps

    def _winding(self, out: Moves, boxes: Bits, source: int, target: int, side: int) -> list[Macro]:
        self.place(boxes, self._reach)
        at = self.generate(out, source) - 1
        while at >= 0 and (out[at].target != target or out[at].side != side):
            at -= 1
        steps = []
        while at >= 0:
            before = out[at].previous
            steps.append(
                (out[before].target if before >= 0 else source, out[at].target, out[at].side)
            )
            at = before
        return steps[::-1]
