"""Guessing from stored positions."""

import pytest

from sokoban import sudoku, tectonic


@pytest.fixture(params=["sudoku", "tectonic"])
def player(request, start_puzzle):
    """At a position that the basic techniques cannot finish."""
    player = start_puzzle(request.param)
    if request.param == "sudoku":
        player.paste(sudoku.load("graded")[22].to_text())
    else:
        player.paste(tectonic.generate("Unfair", size=6, seed=3).to_text())
    player.use("up to")
    player.solution = player.document.kind.first_two(player.state.shape.grid, player.state.givens)[
        0
    ]
    return player


def pairs(player):
    """Each cell with two candidates, its right digit and its wrong one."""
    return [
        (cell, player.solution[cell], sum(digits) - player.solution[cell])
        for cell, digits in enumerate(player.state.candidates)
        if len(digits) == 2
    ]


def follow_hints(player):
    """Returns how many steps came before something else."""
    for count in range(200):
        player.use("space")
        if not player.suggestion.step:
            return count
    pytest.fail("the hints never ended")


def test_hints_refute_a_guess_and_the_next_is_tried_after_a_restart(player, start_puzzle):
    (cell, right, wrong), stored = pairs(player)[0], player.state
    player.use("store")
    player.click_candidate(cell, wrong)
    assert follow_hints(player) > 3
    assert player.suggestion.contradiction in player.state.faults
    assert f"cannot be {wrong}" in player.message
    player.use("hint")
    assert player.state == stored
    player.app.close()

    again = start_puzzle(stored.kind.name)
    assert again.state == stored
    assert f"Try {right}." in again.message
    again.click_candidate(cell, right)
    again.use("keep", "solve")
    assert again.state.digits == player.solution
    assert not again.trials


def test_when_every_digit_fails_the_guess_above_has_failed(player):
    (cell, right, wrong), stored = pairs(player)[0], player.state
    player.use("store")
    player.click_candidate(cell, wrong)
    player.use("store")
    inner = pairs(player)[-1][0]
    for digit in player.state.candidates[inner]:
        player.click_candidate(inner, digit)
        player.use("solve", "reload")
    assert "Every digit has failed" in player.message
    player.use("go up")
    assert (player.state, player.trials.failed) == (stored, ({(cell, wrong)},))
    assert player.document.session.cursor == cell
    assert f"Try {right}." in player.message


def test_keeping_strikes_the_guess_that_failed(player):
    cell, right, wrong = pairs(player)[0]
    player.use("store")
    player.click_candidate(cell, wrong)
    player.use("solve", "reload", "keep")
    assert player.state.candidates[cell] == (right,)


def test_a_guess_that_is_only_abandoned_has_not_failed(player):
    cell, _, wrong = pairs(player)[0]
    player.use("store")
    player.click_candidate(cell, wrong)
    player.use("reload")
    assert player.trials.failed == (set(),)


def test_a_mistake_from_before_the_trial_is_pointed_out(player):
    (cell, _, wrong), *_, (other, _, guess) = pairs(player)
    player.click_candidate(cell, wrong)
    player.use("store")
    player.write(other, str(guess))
    player.use("hint")
    assert [(each.cell, each.digit) for each in player.suggestion.mistakes] == [(cell, wrong)]


def test_a_later_slip_is_not_blamed_on_a_right_guess(player):
    (cell, _, slip), *_, (other, right, _) = pairs(player)
    player.use("store")
    player.click_candidate(other, right)
    player.write(cell, str(slip))
    follow_hints(player)
    assert "not to blame" in player.message
    player.press("r")
    assert player.trials.failed == (set(),)


def test_with_several_solutions_a_guess_does_not_put_earlier_digits_in_the_wrong(start_puzzle):
    player = start_puzzle(source="12343412........")
    player.write(15, "1")
    player.press("s")
    player.write(13, "1")
    player.use("hint")
    assert player.suggestion.heading == "Contradiction"
