"""Cuts a level down to the part that is played on."""

from __future__ import annotations

from sokoban.deadlocks.freeze import Freeze
from sokoban.engine.board import Board
from sokoban.engine.box_sides import BoxSideGraph
from sokoban.engine.distances import DistanceTable
from sokoban.model import Level
from sokoban.native.memory import Budget
from sokoban.solver.job import Layout


def playable(level: Level) -> Layout:
    """Without the boxes and goals that the player could never get near."""
    return Layout(level.floor, level.boxes & level.floor, level.goals & level.floor, level.player)


def without_frozen(layout: Layout, budget: Budget) -> Layout:
    """With the boxes that start frozen on goals turned into walls."""
    if layout.boxes.isdisjoint(layout.goals):
        return layout
    board = Board(budget, *layout)
    distances = DistanceTable(BoxSideGraph(board), False, board.goal_squares, with_table=False)
    frozen = Freeze(distances).frozen_at_start()
    if not frozen:
        return layout
    floor = frozenset(map(board.square, board.walkable(frozen, board.player)))
    if not (layout.boxes ^ layout.goals) <= floor:
        return layout  # lost from the start, which the search will say
    return Layout(floor, layout.boxes & floor, layout.goals & floor, layout.player)
