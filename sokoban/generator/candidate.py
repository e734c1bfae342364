"""The best level that one room has to offer."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import accumulate
from math import comb

from sokoban.engine.board import Board
from sokoban.engine.walking import Walker
from sokoban.generator.rooms import Room, RoomShaper
from sokoban.generator.sweep import Sweep
from sokoban.model import Square
from sokoban.native.memory import Budget

# With more ways than this to place the boxes, only a beam is searched. More gives exact scores
# on larger levels, but takes longer.
_MOST_PLACEMENTS = 45_000
# A wider beam finds harder starts in a room, but leaves time for fewer rooms.
_BEAM_WIDTH = 60
# The points lost for an unused row or column, or for a box that never moves. More steers the
# climb away from such rooms sooner, even if they score well.
_FLAW_PENALTY = 8
_MEMORY = 2**30


@dataclass(frozen=True, kw_only=True)
class Candidate:
    room: Room
    rank: tuple[int, int]
    """How near it is to meeting the request, and then how good a puzzle it is."""
    work: int
    score: int
    changes: int
    exact: bool
    rows: tuple[str, ...] = ()
    """Empty unless the level meets the request."""
    solution: str = ""


def try_room(grid: RoomShaper, room: Room, scores: range) -> Candidate:
    floor, goals = grid.squares(room.floor), grid.squares(room.goals)
    board = Board(Budget(_MEMORY), floor, goals, goals, floor[0])
    sweep = Sweep(board)
    exact = comb(sweep.live, len(goals)) <= _MOST_PLACEMENTS
    sweep.run(scores[0], scores[-1], 0 if exact else _BEAM_WIDTH)
    rows: tuple[str, ...] = ()
    flaws, solution = 0, ""
    if sweep.score:
        numbers, region, pushes = sweep.chosen()
        boxes = [board.square(box) for box in numbers]
        player = _far_square(board, numbers, region, pushes[0][0])
        walker = Walker(Board(board.budget, floor, boxes, goals, player))
        solution = walker.lurd((board.square(old), board.square(new)) for old, new in pushes)
        used = _visited(grid, player, solution) | room.goals
        trimmed = grid.trimmed(room.floor, used)
        idle = set(numbers) - {source for source, _ in pushes}
        flaws = grid.shortfall(trimmed) + len(idle)
        if sweep.score in scores and not flaws:
            # Walls off the solution's path change neither its length nor that it is the best.
            rows = _rows(grid, Room(trimmed, room.goals), boxes, player)
    return Candidate(
        room=room,
        rank=(min(sweep.score, scores[0]) - _FLAW_PENALTY * flaws, sweep.merit),
        work=sweep.positions,
        score=sweep.score,
        changes=sweep.changes,
        exact=exact,
        rows=rows,
        solution=solution,
    )


def _far_square(board: Board, boxes: list[int], region: int, first_box: int) -> Square:
    """A start for the player that does not give the first push away."""
    row, column = board.square(first_box)
    squares = sorted(map(board.square, board.walkable(boxes, region)))
    return max(squares, key=lambda at: min(4, abs(at[0] - row) + abs(at[1] - column)))


def _visited(grid: RoomShaper, player: Square, solution: str) -> int:
    steps = {"l": -1, "u": -grid.width, "r": 1, "d": grid.width}
    start = player[0] * grid.width + player[1]
    path = accumulate((steps[letter] for letter in solution.lower()), initial=start)
    return sum(1 << square for square in set(path))


def _rows(grid: RoomShaper, room: Room, boxes: list[Square], player: Square) -> tuple[str, ...]:
    cells = [[" "] * grid.width for _ in range(grid.height)]
    for squares, plain, on_goal in (
        (grid.squares(grid.walls(room.floor)), "#", "#"),
        (grid.squares(room.goals), ".", "."),
        (boxes, "$", "*"),
        ([player], "@", "+"),
    ):
        for row, column in squares:
            cells[row][column] = on_goal if cells[row][column] == "." else plain
    return tuple(map("".join, cells))
