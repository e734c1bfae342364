"""Compiled memory is charged to a budget, and handed back."""

import gc

import pytest
from random_levels import rectangle

from sokoban.engine.board import Board
from sokoban.native.memory import Budget


def new_board(budget):
    return Board(budget, rectangle(30, 30), (), (), (1, 1))


def test_memory_is_charged_while_it_is_held():
    budget = Budget(1 << 20)
    board = new_board(budget)
    held = budget.used
    assert held > board.size
    del board
    assert (budget.used, budget.peak) == (0, held)


def test_the_limit_is_never_passed():
    budget = Budget(10_000)
    with pytest.raises(MemoryError):
        new_board(budget)
    gc.collect()
    assert budget.used == 0
    assert 0 < budget.peak <= budget.limit


def test_stop():
    budget = Budget(0)
    assert not budget.is_stopped
    budget.stop()
    assert budget.is_stopped


def test_memory_in_a_reference_cycle_is_handed_back():
    budget = Budget(1 << 20)
    cycle = gc.get_referents(new_board(budget))
    cycle.append(cycle)
    del cycle
    gc.collect()
    assert budget.used == 0
