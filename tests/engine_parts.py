"""The engine's objects for a level, and floors that reach each of its code paths."""

import random
from collections.abc import Collection

from oracle import Squares
from random_levels import cave, maze

from sokoban import DETECTORS, Level
from sokoban.deadlocks.pruner import Pruner, distances_for
from sokoban.deadlocks.statistics import DetectorStatistics
from sokoban.engine.board import Board
from sokoban.engine.box_sides import BoxSideGraph
from sokoban.model import Square
from sokoban.native.memory import Budget
from sokoban.solver.job import Job
from sokoban.solver.layout import playable
from sokoban.solver.runner import Runner

SHAPES = {
    "1-word": (6, 7),
    "1-word-full": (4, 15),
    "1-word-transposed": (7, 5),
    "2-words": (9, 11),
    "2-words-transposed": (13, 7),
    "4-words": (13, 17),
    "4-words-transposed": (19, 11),
    "many-words": (21, 27),
    "longest-rows": (5, 62),
    "long-transposed": (5, 71),
    "long": (71, 5),
}
WIDE_SHAPES = {"stride-63": (62, 62), "stride-64": (63, 63), "wide": (65, 71)}


def floors(height: int, width: int) -> list[Squares]:
    rng = random.Random(height * width)
    return [
        cave(rng, height, width, 0.1),
        cave(rng, height, width, 0.3),
        maze(rng, height, width, 0.3),
    ]


def scatter(rng: random.Random, floor: Squares, count: int) -> tuple[Squares, Square]:
    """Boxes and a player, anywhere."""
    player, *boxes = rng.sample(sorted(floor), count + 1)
    return frozenset(boxes), player


def bare_board(floor: Squares) -> Board:
    return Board(Budget(1 << 30), floor, (), (), min(floor))


def board_of(level: Level) -> Board:
    return Board(Budget(1 << 30), *playable(level))


def pruner_of(level: Level, backward: bool = False, only: Collection[str] = DETECTORS) -> Pruner:
    board = board_of(level)
    statistics = DetectorStatistics(only)
    return Pruner(distances_for(BoxSideGraph(board), backward, statistics), statistics)


def runner_of(level: Level) -> Runner:
    runner = Runner(Job(playable(level), Budget(1 << 30)))
    runner.estimate()
    return runner


def numbered(board: Board, boxes: Collection[Square], player: Square) -> tuple[list[int], int]:
    return [board.number(box) for box in boxes], board.number(player)
