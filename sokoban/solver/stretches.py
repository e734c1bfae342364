"""Stretches of a solution, each as a level of its own, so that they can be shortened apart."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from sokoban.model import Level, Square, verify


class Stretch(NamedTuple):
    """The goals of `level` are where `moves` leave the boxes."""

    level: Level
    moves: str
    way_out: Square | None = None
    """Where the player has to be at the end, for the moves that follow."""


def after_pushes(solution: str, pushes: int, start: int = 0) -> int:
    """The index after so many pushes from `start`, or the end if there are no more than that."""
    match = re.compile(f"(?:[lurd]*+[LURD]){{{pushes}}}+(?=[lurd]*+[LURD])").match(solution, start)
    return match.end() if match else len(solution)


def before_next_push(solution: str, start: int) -> int:
    match = re.compile("[LURD]").search(solution, start)
    return match.start() if match else len(solution)


def stretches(level: Level, solution: str, start: int, end: int, pushes: int) -> Iterator[Stretch]:
    """The moves between two indices of a solution, cut after every so many pushes."""
    position = Level.from_xsb(verify(level, solution[:start]).board)
    while start < end:
        cut = min(end, before_next_push(solution, after_pushes(solution, pushes, start)))
        moves = solution[start:cut]
        reached = Level.from_xsb(verify(position, moves).board)
        way_out = reached.player if cut < len(solution) else None
        yield Stretch(_with_goals(position, reached.boxes), moves, way_out)
        position, start = reached, cut


def _with_goals(level: Level, goals: frozenset[Square]) -> Level:
    grid = [list(row) for row in level.rows]
    for square in level.floor:
        pieces = "@+" if square == level.player else "$*" if square in level.boxes else " ."
        grid[square[0]][square[1]] = pieces[square in goals]
    return Level(tuple(map("".join, grid)))
