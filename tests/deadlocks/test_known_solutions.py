"""Positions on published solutions are alive, and their bounds are true."""

from engine_parts import pruner_of

from sokoban import load
from sokoban.heuristics.assignment import Assignment
from sokoban.model.replay import positions_after_pushes


def test_no_position_is_called_dead_or_overestimated(shared_data):
    checked = 0
    for level in load(shared_data / "sokoban" / "known-solutions.sok"):
        forward, backward = pruner_of(level), pruner_of(level, backward=True)
        to_finish, to_start = Assignment(forward.distances), Assignment(backward.distances)
        numbers = {square: forward.board.number(square) for square in level.floor}
        for game in level.solutions:
            positions = list(positions_after_pushes(level, game.moves))
            for made, (square, squares) in enumerate(positions, 1):
                position = [numbers[box] for box in squares & level.floor], numbers[square]
                assert not forward.is_dead(*position), (level.title, made)
                assert not backward.is_dead(*position), (level.title, made)
                assert to_finish.bound(*position) <= len(positions) - made, (level.title, made)
                assert to_start.bound(*position) <= made, (level.title, made)
            checked += len(positions)
    assert checked == 121_186
