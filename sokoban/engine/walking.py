"""The player's shortest walks, which turn a list of pushes into LURD."""

from __future__ import annotations

from collections.abc import Iterable

from cython.cimports.sokoban.engine.board import Board
from cython.cimports.sokoban.native.bits import Bits, drop, has, put
from cython.cimports.sokoban.native.memory import Arena

from sokoban.model import Square


class Walker:
    """A breadth-first search over squares, whose `steps` lead back to its start."""

    def __init__(self, board: Board) -> None:
        self._board = board
        arena = Arena(board.budget)
        self._arena = arena
        self.steps = arena.ints(board.size)
        self._queue = arena.ints(board.size)
        self._reached = 0

    def measure(self, boxes: Bits, start: int, until: int) -> None:
        """Set `steps` to one more than each square's distance, or 0. Ends early at `until`."""
        for i in range(self._reached):
            self.steps[self._queue[i]] = 0
        self.steps[start] = 1
        self._queue[0] = start
        end = 1
        head = 0
        while head < end and self._queue[head] != until:
            square = self._queue[head]
            head += 1
            for side in range(4):
                beside = self._board.step[square][side]
                if has(self._board.floor, beside) and not (
                    has(boxes, beside) or self.steps[beside]
                ):
                    self.steps[beside] = self.steps[square] + 1
                    self._queue[end] = beside
                    end += 1
        self._reached = end
        self._board.work += end

    def lurd(self, pushes: Iterable[tuple[Square, Square]], way_out: Square | None = None) -> str:
        """The moves for these pushes from the start, each a box's square before and after."""
        board = self._board
        letters = "uldr" if board.transposed else "lurd"
        arena = Arena(board.budget)
        boxes = board.bits(arena, board.box_squares)
        player = board.player
        moves = []
        for before, after in pushes:
            source, target = board.number(before), board.number(after)
            side = 0
            while board.step[source][side ^ 2] != target:
                side += 1
            moves += self._walk(boxes, player, board.step[source][side], letters)
            moves.append(letters[side ^ 2].upper())
            drop(boxes, source)
            put(boxes, target)
            player = source
        if way_out is not None:
            moves += self._walk(boxes, player, board.number(way_out), letters)
        return "".join(moves)

    def _walk(self, boxes: Bits, player: int, end: int, letters: str) -> list[str]:
        self.measure(boxes, end, player)
        if not self.steps[player]:
            raise ValueError("the player cannot reach the push")
        moves = []
        while self.steps[player] > 1:
            direction = 0
            while self.steps[self._board.step[player][direction]] != self.steps[player] - 1:
                direction += 1
            moves.append(letters[direction])
            player = self._board.step[player][direction]
        return moves
