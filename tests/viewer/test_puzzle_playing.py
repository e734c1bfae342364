import threading

import pygame
import pytest

from sokoban import sudoku, tectonic
from sokoban.errors import Cancelled
from sokoban.puzzles.common import path

EASY = sudoku.load("graded")[0]
LINE = EASY.to_text("line")[:81]
SOLUTION = sudoku.solve(EASY).found[0]


def step_to_the_end(player):
    for _ in range(300):
        if player.state.solved:
            return
        player.ask("space")
    pytest.fail("the hints never solved it")


def test_a_sudoku_is_typed_solved_by_hints_saved_and_reopened(start_puzzle, tmp_path):
    player = start_puzzle()
    player.ask("ctrl+n return")
    assert player.document.assistant.status == "multiple"
    player.type(LINE.replace(".", " "))
    player.settle()
    assert "exactly one solution" in player.message
    player.press("return")
    player.write(0, str(SOLUTION[0]))
    player.ask("return return ctrl+s")
    player.type("mine")
    player.press("return")
    saved = player.state
    assert len(saved.entered) == len(saved.computed) == 1
    assert sudoku.load(tmp_path / "mine.sdk")[0].digits == saved.digits

    step_to_the_end(player)
    assert player.state.digits == SOLUTION
    player.press("ctrl+o down down down return")  # past ".." and the saves folder
    player.settle()
    assert player.state.digits == saved.digits


def test_a_tectonic_is_drawn_solved_by_hints_saved_and_reopened(start_puzzle, tmp_path):
    puzzle = tectonic.generate("Easy", size=(4, 5), seed=1)
    player = start_puzzle("tectonic")
    player.ask("ctrl+n return")
    while player.state.shape.rows > 4:
        player.click_button("rows:-1")
    while player.state.shape.columns > 5:
        player.click_button("columns:-1")
    player.click_button("mode:play")
    assert "not a puzzle yet" in player.message

    geometry = player.geometry
    player.drag_pixels(geometry.corner(1, 0), geometry.corner(1, 4))
    assert player.state.shape.borders == {(0, 1), (5, 6), (10, 11), (15, 16)}
    player.drag_pixels(geometry.rect(3).center, geometry.rect(18).center)  # across, not along
    player.click(geometry.side((5, 6), 1).center, button=3)
    assert len(player.state.shape.borders) == 3
    player.press("z z")
    assert not player.state.shape.borders

    for border in puzzle.grid.borders:
        player.click(geometry.side(border, 1).center)
    player.press("tab")
    player.write(0, "".join(map(str, puzzle.givens)))
    player.ask("tab return return ctrl+s")
    assert player.state.bare.puzzle == puzzle
    player.type("mine\r")
    saved = player.state.digits
    step_to_the_end(player)
    assert player.state.digits == tectonic.solve(puzzle).found[0]
    player.drop(tmp_path / "mine.tect")
    assert player.state.digits == saved != puzzle.givens


def test_clashing_givens_have_no_solution_and_cannot_be_played(start_puzzle):
    player = start_puzzle()
    player.ask("ctrl+n return 5 5 tab")
    assert player.document.assistant.status == "unsolvable"
    assert player.state.faults[0].cells == (0, 1)
    assert player.document.session.mode == "givens"


def test_a_hint_is_shown_before_it_is_applied(start_puzzle):
    player = start_puzzle(source=LINE)
    before = player.pixels()
    player.ask("return")
    assert player.suggestion.step == sudoku.hint(EASY).step
    assert player.pixels() != before
    player.press("escape")
    assert player.suggestion is None
    assert not player.state.worked


@pytest.mark.parametrize("key", ["return", "space", "w", "u", "f4"])
def test_help_points_out_a_wrong_entry(start_puzzle, key):
    player = start_puzzle(source=LINE)
    wrong = next(digit for digit in EASY.candidates[0] if digit != SOLUTION[0])
    player.write(0, str(wrong))
    player.ask(key)
    assert player.suggestion.step is None
    assert f"The {wrong} in r1c1 is wrong" in player.message
    player.press("return")
    assert not player.state.worked


def test_a_slow_hint_leaves_the_window_working_and_is_cancelled(start_puzzle, monkeypatch):
    stopped = threading.Event()

    def slow(position, techniques, context):
        context.cancel.wait(30)
        stopped.set()
        raise Cancelled("cancelled")

    monkeypatch.setattr(path, "first_step", slow)
    player = start_puzzle(source=LINE)
    player.press("return right")
    assert player.document.session.cursor == 1
    player.wait_for(lambda: "Looking for a hint" in player.message)
    player.click_button("cancel")
    assert stopped.wait(30)
    assert not player.app.busy


def test_candidates_are_entered_struck_and_reset(start_puzzle):
    player = start_puzzle(source=LINE)
    digit = EASY.candidates[0][0]
    spot = player.geometry.spot((0, digit))
    player.click(spot, button=3)
    assert digit not in player.state.candidates[0]
    player.click_button("clear:struck")
    player.press(f"shift+{digit}")
    assert player.state.struck == {(0, digit)}
    player.click(spot, button=3)
    player.press("v")
    player.click(spot)
    assert not player.state.worked
    player.press("v")
    player.click(spot)
    assert player.state.entered == {(0, digit)}


def test_each_kind_of_digit_is_cleared_on_its_own(start_puzzle):
    player = start_puzzle(source=LINE)
    player.write(2, "9")
    assert "given" in player.message
    player.write(0, str(SOLUTION[0]))
    player.ask("f4")
    assert player.state.digits == SOLUTION
    player.click_button("clear:entered")
    assert player.state.empty == 1
    player.press("z")
    player.click_button("clear:computed")
    assert (len(player.state.entered), len(player.state.computed)) == (1, 0)


def test_error_marks_can_be_switched_off(start_puzzle):
    player = start_puzzle(source=LINE)
    player.write(0, str(EASY.givens[2]))
    assert "are both" in player.message
    player.press("x")
    assert not player.message


def test_store_and_reload_go_twelve_deep(start_puzzle):
    player, states = start_puzzle(source=LINE), []
    for cell in [cell for cell in range(81) if not EASY.givens[cell]][:12]:
        states.append(player.state)
        player.press("s")
        player.write(cell, str(SOLUTION[cell]))
    for state in reversed(states):
        player.press("r")
        assert player.state == state
        player.press("shift+r")
    assert not player.document.session.trials


def test_solve_visits_every_solution_once(start_puzzle):
    line = "12343412........"
    player, seen = start_puzzle(source=line), []
    for _ in range(4):
        player.ask("f4")
        seen.append(player.state.puzzle.rows)
    assert sorted(seen) == sorted(sudoku.solutions(sudoku.parse(line)))
    player.ask("f4")
    assert "no other solution" in player.message


def test_solve_up_to_then_a_step_from_the_list(start_puzzle):
    hard = sudoku.load("graded")[20]
    player = start_puzzle(source=hard.to_text("line")[:81])
    player.ask("u")
    reached = sudoku.explain(hard, up_to="default").reached
    assert player.state.puzzle == reached
    player.document.config = player.document.config.disable("Last Resort", "Almost Locked Sets")
    player.ask("w")
    player.click_button("group:none")
    player.press("down")
    ranked = player.document.assistant.steps.entries
    assert ranked[0].measures[1] == max(each.measures[1] for each in ranked)
    player.press("return")
    assert player.state.puzzle == reached.after(ranked[1].step)


def test_large_digits_are_typed_as_letters_or_two_figures(start_puzzle):
    player = start_puzzle()
    player.press("ctrl+n")
    while player.app.screen._shape.rows < 16:
        player.click_button("rows:1")
    player.press("return")
    player.type("12 g 10 1 7")
    assert list(player.state.givens[:5]) == [12, 16, 10, 1, 7]
    assert len(player.document.session.history.line) == 5
    assert not player.document.session.history.forks


def test_a_click_lands_on_the_screen_that_a_key_has_just_opened(start_puzzle):
    player = start_puzzle(source=LINE)
    tab = next(rect for rect, each in player.app.canvas.buttons if each.command == "mode:givens")
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_F2, mod=0))
    pygame.event.post(pygame.Event(pygame.KEYUP, key=pygame.K_F2, mod=0))
    player.click(tab.center)
    assert player.app.screen.tab == "order"


def test_settings_reach_the_commands_and_the_hints(start_puzzle):
    player = start_puzzle(source=LINE)
    player.press("f2 down shift+up")
    rows = player.app.screen.list.rows
    player.drag_pixels(rows[2].move(-100, 0).center, rows[0].move(-100, 0).center)
    order = [each.id for each in sudoku.load_config().techniques[:3]]
    assert order == ["hidden-single", "naked-single", "full-house"]
    player.ask("escape return")
    assert player.suggestion.heading == "Hidden Single"
    player.press("f2 tab")
    player.click_button("switch:0")
    assert not any(each.enabled for each in sudoku.load_config().select("Singles"))
    player.click_button("reset")
    assert sudoku.load_config() == sudoku.default_config()


@pytest.mark.parametrize("kind", ["sudoku", "tectonic"])
def test_every_button_of_every_screen_works_in_a_small_window(start_puzzle, kind):
    player = start_puzzle(kind, size=(480, 360))
    window = pygame.Rect(0, 0, 480, 360)
    for keys in ("", "tab", *(f"f2{' tab' * n}" for n in range(4)), "f3", "ctrl+o", "ctrl+p"):
        player.press(keys)
        screen = player.app.screen
        for rect, button in player.app.canvas.buttons[::-1]:
            assert window.contains(rect), button
            if player.app.screen is screen and button.command not in ("save", "send", "steps"):
                player.click(rect.center)
        player.press("escape escape escape")
        assert player.app.screen is player.app.grid
    assert not player.warnings
