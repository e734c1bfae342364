"""The box sides of a lone box on the empty board.

A box side is a square together with the sides of it that the player can walk between while a box
stands there. Most squares have one; a square in a corridor that is the only way through has two.
"""

from __future__ import annotations

from cython.cimports.sokoban.engine.board import Board
from cython.cimports.sokoban.engine.obstacles import Obstacles
from cython.cimports.sokoban.engine.types import side_table
from cython.cimports.sokoban.native.bits import Ints, has, lowest
from cython.cimports.sokoban.native.memory import Arena


class BoxSideGraph:
    """Numbers the box sides from 0 to `count`. They are the nodes that distances are kept for."""

    def __init__(self, board: Board) -> None:
        self.board = board
        arena = Arena(board.budget)
        self._arena = arena
        self.box_side = side_table(arena, board.size)
        self.square_of = arena.ints(4 * board.size)
        self.sides_of = arena.octets(4 * board.size)
        self.split = arena.octets(board.size)
        self._enter = arena.ints(board.size)
        self._leave = arena.ints(board.size)
        self._up = arena.octets(board.size)
        self.count = 0
        self._number_box_sides(Obstacles(board))
        self._span(arena.ints(board.size))

    def _number_box_sides(self, obstacles: Obstacles) -> None:
        for square in range(self.board.size):
            if not has(self.board.floor, square):
                continue
            reaches = obstacles.sides(square)
            self.split[square] = obstacles.pieces > 1
            opening = self.count
            for side in range(4):
                group = reaches >> 4 * side & 15
                if not has(self.board.floor, self.board.step[square][side]):
                    self.box_side[square][side] = opening
                elif lowest(group) < side:
                    self.box_side[square][side] = self.box_side[square][lowest(group)]
                else:
                    self.box_side[square][side] = self.count
                    self.square_of[self.count] = square
                    self.sides_of[self.count] = group
                    self.count += 1

    def _span(self, path: Ints) -> None:
        """Number a spanning tree of the floor, so that a subtree is a range of numbers."""
        path[0] = self.board.player
        depth = 0
        clock = 1
        self._enter[path[0]] = clock
        while depth >= 0:
            square = path[depth]
            for side in range(4):
                beside = self.board.step[square][side]
                if has(self.board.floor, beside) and not self._enter[beside]:
                    clock += 1
                    self._enter[beside] = clock
                    self._up[beside] = side ^ 2
                    depth += 1
                    path[depth] = beside
                    break
            else:
                self._leave[square] = clock
                depth -= 1

    def side_towards(self, square: int, player: int) -> int:
        """A side whose box side is that of a box on `square` with the player on `player`."""
        if not self.split[square]:
            return 0
        for side in range(4):
            child = self.board.step[square][side]
            if (
                self._enter[child] > self._enter[square]
                and self._up[child] == side ^ 2
                and self._enter[child] <= self._enter[player] <= self._leave[child]
            ):
                return side
        return self._up[square]
