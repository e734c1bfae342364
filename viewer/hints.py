"""Hints taken from a solution, so that following one costs no new search."""

from __future__ import annotations

from dataclasses import dataclass

from sokoban.model import Square, square_name

from .game import GameTree
from .routes import walk


@dataclass(frozen=True)
class BoxHint:
    route: tuple[Square, ...]
    """The squares that one box passes."""
    moves: str

    @property
    def text(self) -> str:
        start, end = square_name(self.route[0]), square_name(self.route[-1])
        return f"Push the box on {start} along the arrow to {end}."


def hint_from(solved: GameTree, game: GameTree) -> BoxHint | None:
    """The next box movement of `solved`, if that solution passes through `game`'s position."""
    positions, boxes = solved.positions, game.boxes
    differing = set(boxes ^ game.level.boxes)
    matches = []
    for index, push in enumerate(positions.pushes):
        if not differing:
            matches.append(index)
        differing ^= {push.source, push.target}
    for index in reversed(matches):
        first = positions.pushes[index]
        approach = walk(game.level, boxes, game.player, positions.players[first.move])
        if approach is not None:
            pushes = positions.pushes[index : positions.box_movement(index).stop]
            route = (first.source, *(push.target for push in pushes))
            return BoxHint(route, approach + solved.line[first.move : pushes[-1].move + 1])
    return None
