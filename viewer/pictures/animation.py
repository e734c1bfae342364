"""The moments of a game that an animation shows, and for how long."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from sokoban.model import Level, verify
from sokoban.model.replay import STEPS

from ..scene import Point, Scene

_MOST_FRAMES = 600  # more frames skip fewer moves but make a larger, slower file
# Browsers slow down anything quicker than 20 ms, and GIF counts in steps of 10.
_SHORTEST_MS = 40
_OPENING_MS, _CLOSING_MS = 800, 1600  # pauses that show where the loop starts and ends


class Moment(NamedTuple):
    scene: Scene
    moves: int
    """How many moves are complete."""
    milliseconds: int


def moments(level: Level, moves: str, speed: float) -> Iterator[Moment]:
    """Play legal LURD at `speed` moves a second, or faster if the frames would be too many."""
    boxes, player = set(level.boxes), level.player
    yield Moment(Scene(level.boxes, player), 0, _OPENING_MS)
    move_ms = 1000 / speed
    stride = max(1, round(_SHORTEST_MS / move_ms), -(-len(moves) // _MOST_FRAMES))
    slices = max(1, min(3, int(move_ms / _SHORTEST_MS), _MOST_FRAMES // max(1, len(moves))))
    milliseconds = max(_SHORTEST_MS, 10 * round(move_ms / slices / 10))
    for done, letter in enumerate(moves, 1):
        facing = letter.lower()
        down, right = STEPS[facing]
        row, column = player
        player = (row + down, column + right)
        if letter.isupper():
            boxes.remove(player)
        for part in range(1, slices if stride == 1 else 0):
            y, x = row + down * part / slices, column + right * part / slices
            sliding: list[Point] = [(y + down, x + right)] if letter.isupper() else []
            yield Moment(Scene([*boxes, *sliding], (y, x), facing), done - 1, milliseconds)
        if letter.isupper():
            boxes.add((row + 2 * down, column + 2 * right))
        if done == len(moves):
            yield Moment(Scene(tuple(boxes), player, facing), done, _CLOSING_MS)
        elif done % stride == 0:
            yield Moment(Scene(tuple(boxes), player, facing), done, milliseconds)


def last_moment(level: Level, moves: str) -> Moment:
    """The position that legal LURD leads to."""
    if not moves:
        return Moment(Scene(level.boxes, level.player), 0, 0)
    end = Level.from_xsb(verify(level, moves).board)
    return Moment(Scene(end.boxes, end.player, moves[-1].lower()), len(moves), 0)
