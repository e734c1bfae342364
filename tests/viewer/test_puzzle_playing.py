import threading

import pygame
import pytest

from sokoban import sudoku, tectonic
from sokoban.errors import Cancelled
from sokoban.puzzles.common import path

EASY = sudoku.load("graded")[0]
LINE = EASY.to_text("line")[:81]
SOLUTION = sudoku.solve(EASY).found[0]


def step_to_the_end(puzzler):
    for _ in range(300):
        if puzzler.sheet.solved:
            return
        puzzler.ask("space")
    pytest.fail("the hints never solved it")


def test_a_sudoku_is_typed_solved_by_hints_saved_and_reopened(sit, tmp_path):
    puzzler = sit()
    puzzler.ask("ctrl+n return")
    assert puzzler.desk.adviser.status == "multiple"
    puzzler.type(LINE.replace(".", " "))
    puzzler.settle()
    assert "exactly one solution" in puzzler.message
    puzzler.press("return")
    puzzler.write(0, str(SOLUTION[0]))
    puzzler.ask("return return ctrl+s")
    puzzler.type("mine")
    puzzler.press("return")
    saved = puzzler.sheet
    assert len(saved.entered) == len(saved.computed) == 1
    assert sudoku.load(tmp_path / "mine.sdk")[0].digits == saved.digits

    step_to_the_end(puzzler)
    assert puzzler.sheet.digits == SOLUTION
    puzzler.press("ctrl+o down down down return")  # past ".." and the saves folder
    puzzler.settle()
    assert puzzler.sheet.digits == saved.digits


def test_a_tectonic_is_drawn_solved_by_hints_saved_and_reopened(sit, tmp_path):
    puzzle = tectonic.generate("Easy", size=(4, 5), seed=1)
    puzzler = sit("tectonic")
    puzzler.ask("ctrl+n return")
    while puzzler.sheet.layout.rows > 4:
        puzzler.click_button("rows:-1")
    while puzzler.sheet.layout.columns > 5:
        puzzler.click_button("columns:-1")
    puzzler.click_button("mode:play")
    assert "not a puzzle yet" in puzzler.message

    lattice = puzzler.lattice
    puzzler.drag_pixels(lattice.corner(1, 0), lattice.corner(1, 4))
    assert puzzler.sheet.layout.borders == {(0, 1), (5, 6), (10, 11), (15, 16)}
    puzzler.drag_pixels(lattice.rect(3).center, lattice.rect(18).center)  # across, not along
    puzzler.click(lattice.side((5, 6), 1).center, button=3)
    assert len(puzzler.sheet.layout.borders) == 3
    puzzler.press("z z")
    assert not puzzler.sheet.layout.borders

    for border in puzzle.grid.borders:
        puzzler.click(lattice.side(border, 1).center)
    puzzler.press("tab")
    puzzler.write(0, "".join(map(str, puzzle.givens)))
    puzzler.ask("tab return return ctrl+s")
    assert puzzler.sheet.bare.puzzle == puzzle
    puzzler.type("mine\r")
    saved = puzzler.sheet.digits
    step_to_the_end(puzzler)
    assert puzzler.sheet.digits == tectonic.solve(puzzle).found[0]
    puzzler.drop(tmp_path / "mine.tect")
    assert puzzler.sheet.digits == saved != puzzle.givens


def test_clashing_givens_have_no_solution_and_cannot_be_played(sit):
    puzzler = sit()
    puzzler.ask("ctrl+n return 5 5 tab")
    assert puzzler.desk.adviser.status == "unsolvable"
    assert puzzler.sheet.faults[0].cells == (0, 1)
    assert puzzler.desk.table.mode == "givens"


def test_a_hint_is_shown_before_it_is_applied(sit):
    puzzler = sit(source=LINE)
    before = puzzler.pixels()
    puzzler.ask("return")
    assert puzzler.advice.step == sudoku.hint(EASY).step
    assert puzzler.pixels() != before
    puzzler.press("escape")
    assert puzzler.advice is None
    assert not puzzler.sheet.worked


@pytest.mark.parametrize("key", ["return", "space", "w", "u", "f4"])
def test_help_points_out_a_wrong_entry(sit, key):
    puzzler = sit(source=LINE)
    wrong = next(digit for digit in EASY.candidates[0] if digit != SOLUTION[0])
    puzzler.write(0, str(wrong))
    puzzler.ask(key)
    assert puzzler.advice.step is None
    assert f"The {wrong} in r1c1 is wrong" in puzzler.message
    puzzler.press("return")
    assert not puzzler.sheet.worked


def test_a_slow_hint_leaves_the_window_working_and_is_cancelled(sit, monkeypatch):
    stopped = threading.Event()

    def slow(puzzle, config, cancel):
        cancel.wait(30)
        stopped.set()
        raise Cancelled("cancelled")

    monkeypatch.setattr(path, "hint", slow)
    puzzler = sit(source=LINE)
    puzzler.press("return right")
    assert puzzler.desk.table.cursor == 1
    puzzler.wait_for(lambda: "Looking for a hint" in puzzler.message)
    puzzler.click_button("cancel")
    assert stopped.wait(30)
    assert not puzzler.app.busy


def test_candidates_are_entered_struck_and_reset(sit):
    puzzler = sit(source=LINE)
    digit = EASY.candidates[0][0]
    spot = puzzler.lattice.spot((0, digit))
    puzzler.click(spot, button=3)
    assert digit not in puzzler.sheet.candidates[0]
    puzzler.click_button("clear:struck")
    puzzler.press(f"shift+{digit}")
    assert puzzler.sheet.struck == {(0, digit)}
    puzzler.click(spot, button=3)
    puzzler.press("v")
    puzzler.click(spot)
    assert not puzzler.sheet.worked
    puzzler.press("v")
    puzzler.click(spot)
    assert puzzler.sheet.entered == {(0, digit)}


def test_each_kind_of_digit_is_cleared_on_its_own(sit):
    puzzler = sit(source=LINE)
    puzzler.write(2, "9")
    assert "given" in puzzler.message
    puzzler.write(0, str(SOLUTION[0]))
    puzzler.ask("f4")
    assert puzzler.sheet.digits == SOLUTION
    puzzler.click_button("clear:entered")
    assert puzzler.sheet.empty == 1
    puzzler.press("z")
    puzzler.click_button("clear:computed")
    assert (len(puzzler.sheet.entered), len(puzzler.sheet.computed)) == (1, 0)


def test_error_marks_can_be_switched_off(sit):
    puzzler = sit(source=LINE)
    puzzler.write(0, str(EASY.givens[2]))
    assert "are both" in puzzler.message
    puzzler.press("x")
    assert not puzzler.message


def test_store_and_reload_go_twelve_deep(sit):
    puzzler, sheets = sit(source=LINE), []
    for cell in [cell for cell in range(81) if not EASY.givens[cell]][:12]:
        sheets.append(puzzler.sheet)
        puzzler.press("s")
        puzzler.write(cell, str(SOLUTION[cell]))
    for sheet in reversed(sheets):
        puzzler.press("r")
        assert puzzler.sheet == sheet


def test_solve_visits_every_solution_once(sit):
    line = "12343412........"
    puzzler, seen = sit(source=line), []
    for _ in range(4):
        puzzler.ask("f4")
        seen.append(puzzler.sheet.puzzle.rows)
    assert sorted(seen) == sorted(sudoku.solutions(sudoku.parse(line)))
    puzzler.ask("f4")
    assert "no other solution" in puzzler.message


def test_solve_up_to_then_a_step_from_the_list(sit):
    hard = sudoku.load("graded")[20]
    puzzler = sit(source=hard.to_text("line")[:81])
    puzzler.ask("u")
    reached = sudoku.explain(hard, up_to="default").reached
    assert puzzler.sheet.puzzle == reached
    puzzler.desk.config = puzzler.desk.config.disable("Last Resort", "Almost Locked Sets")
    puzzler.ask("w down")
    ranked = puzzler.desk.adviser.steps
    assert ranked[0].singles == max(each.singles for each in ranked)
    puzzler.press("return")
    assert puzzler.sheet.puzzle == reached.after(ranked[1].step)


def test_large_digits_are_typed_as_letters_or_two_figures(sit):
    puzzler = sit()
    puzzler.press("ctrl+n")
    while puzzler.app.screen._layout.rows < 16:
        puzzler.click_button("rows:1")
    puzzler.press("return")
    puzzler.type("12 g 10 1 7")
    assert list(puzzler.sheet.givens[:5]) == [12, 16, 10, 1, 7]
    assert len(puzzler.desk.table.history.line) == 5
    assert not puzzler.desk.table.history.forks


def test_a_click_lands_on_the_screen_that_a_key_has_just_opened(sit):
    puzzler = sit(source=LINE)
    tab = next(rect for rect, each in puzzler.app.canvas.buttons if each.command == "mode:givens")
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_F2, mod=0))
    pygame.event.post(pygame.Event(pygame.KEYUP, key=pygame.K_F2, mod=0))
    puzzler.click(tab.center)
    assert puzzler.app.screen.tab == "order"


def test_settings_reach_the_commands_and_the_hints(sit):
    puzzler = sit(source=LINE)
    puzzler.press("f2 down shift+up")
    rows = puzzler.app.screen.list.rows
    puzzler.drag_pixels(rows[2].move(-100, 0).center, rows[0].move(-100, 0).center)
    order = [each.id for each in sudoku.load_config().techniques[:3]]
    assert order == ["hidden-single", "naked-single", "full-house"]
    puzzler.ask("escape return")
    assert puzzler.advice.heading == "Hidden Single"
    puzzler.press("f2 tab")
    puzzler.click_button("switch:0")
    assert not any(each.enabled for each in sudoku.load_config().select("Singles"))
    puzzler.click_button("reset")
    assert sudoku.load_config() == sudoku.default_config()


@pytest.mark.parametrize("kind", ["sudoku", "tectonic"])
def test_every_button_of_every_screen_works_in_a_small_window(sit, kind):
    puzzler = sit(kind, size=(480, 360))
    window = pygame.Rect(0, 0, 480, 360)
    for keys in ("", "tab", "f2", "f2 tab", "f2 tab tab", "f3", "ctrl+o", "ctrl+p"):
        puzzler.press(keys)
        screen = puzzler.app.screen
        for rect, button in puzzler.app.canvas.buttons[::-1]:
            assert window.contains(rect), button
            if puzzler.app.screen is screen and button.command not in ("save", "send", "steps"):
                puzzler.click(rect.center)
        puzzler.press("escape escape")
        assert puzzler.app.screen is puzzler.app.grid
    assert not puzzler.warnings
