"""A level with the moves that have been played on it."""

from __future__ import annotations

from functools import cached_property

from sokoban.analysis.explainer import Position
from sokoban.analysis.geometry import step
from sokoban.errors import IllegalMove
from sokoban.model import Level, Square, verify
from sokoban.model.replay import draw_position


class PlayedLevel:
    """Raises `IllegalMove` or `InvalidMoves` unless the rules allow all of the moves."""

    def __init__(self, level: Level, moves: str) -> None:
        played = verify(level, moves)
        if played.illegal_move is not None:
            raise IllegalMove(played.illegal_move, played.reason or "", played.board)
        self.level = level
        self.moves, self.pushes, self.board = played.solution, played.pushes, played.board
        self.position = self._read(played.board)

    @cached_property
    def _push_moves(self) -> list[int]:
        return [0, *(number for number, move in enumerate(self.moves, 1) if move.isupper())]

    def move_of(self, push: int) -> int:
        """The number among all moves of a push, both from 1."""
        return self._push_moves[push]

    def after(self, pushes: int) -> Position:
        """The position after this many pushes."""
        return self._read(verify(self.level, self.moves[: self.move_of(pushes)]).board)

    def push(self, number: int) -> tuple[Square, Square]:
        """The source and target of a push."""
        source = self.after(number).player
        return source, step(source, "LURD".index(self.moves[self.move_of(number) - 1]))

    def _read(self, board: str) -> Position:
        marked = [
            (symbol, (row, column))
            for row, text in enumerate(board.split("\n"))
            for column, symbol in enumerate(text)
            if symbol in "$*@+"
        ]
        boxes = self.level.floor.intersection(at for symbol, at in marked if symbol in "$*")
        return Position(boxes, next(at for symbol, at in marked if symbol in "@+"))


def level_at(level: Level, position: Position) -> Level:
    """The level that starts in this position."""
    decorations = level.boxes - level.floor
    return Level.from_xsb(draw_position(level, position.player, {*position.boxes, *decorations}))
