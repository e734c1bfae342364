"""Positions on published solutions are alive, and their bounds are true."""

from engine_parts import numbered, pruner_of, runner_of

from sokoban import load
from sokoban.heuristics.assignment import Assignment
from sokoban.model.replay import positions_after_pushes
from sokoban.solver.strategies import list_deadlocks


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


def test_no_position_on_a_small_board_has_a_listed_deadlock(shared_data):
    checked = listed = 0
    for level in load(shared_data / "sokoban" / "known-solutions.sok"):
        if len(level.floor) > 80:
            continue
        runner = runner_of(level)
        pruners = runner.tables.forward, runner.tables.backward
        list(list_deadlocks(runner))
        listed += sum(pruner.shared.learned.count for pruner in pruners)
        for game in level.solutions:
            for player, boxes in positions_after_pushes(level, game.moves):
                position = numbered(runner.board, boxes & level.floor, player)
                assert not any(pruner.is_dead(*position) for pruner in pruners), level.title
                checked += 1
    assert min(checked, listed) > 10_000
