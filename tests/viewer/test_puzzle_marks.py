"""Entering by mouse, pencil marks, highlights and colours."""

import json

import pygame
import pytest

from sokoban import sudoku, tectonic
from sokoban.viewer.puzzles import colors
from sokoban.viewer.puzzles.keys import keymap

EASY = sudoku.load("graded")[0]
LINE = EASY.to_text("line")[:81]
FIRST, SECOND = EASY.candidates[0][:2]


def color_at(player, pixel):
    return player.window.native.get_surface().get_at((round(pixel[0]), round(pixel[1])))[:3]


def has_disc(player, cell, digit, color):
    spot, reach = player.geometry.spot((cell, digit)), player.geometry.slot * 0.35
    return color_at(player, (spot.x - reach, spot.y)) == pytest.approx(color, abs=8)


@pytest.mark.parametrize("api", [sudoku, tectonic])
def test_givens_are_entered_by_clicking_candidates_and_home_keeps_them(start_puzzle, api):
    puzzle = api.generate("Easy", size=4, seed=1)
    player = start_puzzle(puzzle.kind.name)
    player.use("new", "confirm")
    while player.state.shape.rows > 4:
        player.use("rows:-1")
    while player.state.shape.columns > 4:
        player.use("columns:-1")
    for border in puzzle.grid.borders if api is tectonic else ():
        player.click(player.geometry.side(border, 1).center)
    player.use("mode:givens")
    for cell, digit in enumerate(puzzle.givens):
        if digit:
            player.click_candidate(cell, digit)
    assert player.marks == puzzle.candidates

    player.ask("tab return return home z")
    assert (player.state.puzzle, player.document.session.mode) == (puzzle, "play")
    player.use("mode:givens", "undo")
    assert player.state.givens.count(0) == puzzle.givens.count(0) + 1


def test_own_marks_start_blank_and_leave_the_candidates_alone(start_puzzle):
    player = start_puzzle(source=LINE)
    player.press("v")
    assert not any(player.marks)
    blank = player.pixels()
    player.press(f"shift+{FIRST}")
    assert player.pixels() != blank
    player.click_candidate(0, SECOND, button=3)
    assert player.marks[0] == (FIRST, SECOND)
    assert player.state.candidates == EASY.candidates

    player.use("tool:pencil", f"digit:{FIRST}")
    assert player.marks[0] == (SECOND,)
    player.use("tool:write")
    player.write(1, str(SECOND))
    assert not any(player.marks)
    player.press("z")
    player.click_candidate(0, SECOND)
    assert player.state.entered == {(0, SECOND)}


def test_one_digit_is_highlighted(start_puzzle):
    player = start_puzzle(source=LINE, size=(1040, 740))
    player.press(f"ctrl+{FIRST}")
    every = [(cell, digit) for cell in range(81) for digit in EASY.candidates[cell]]
    lit = [each for each in every if has_disc(player, *each, colors.HIGHLIGHT)]
    assert lit == [each for each in every if each[1] == FIRST]
    player.use("tool:highlight", f"digit:{FIRST}")
    assert not has_disc(player, 0, FIRST, colors.HIGHLIGHT)


def test_colours_and_marks_are_drawn_undone_and_kept(start_puzzle):
    player = start_puzzle(source=LINE, size=(1040, 740))
    corner = player.geometry.rect(80 - EASY.givens[::-1].index(0)).move(5, 5).topleft
    plain = color_at(player, corner)
    player.use("tool:color", "color:2")
    player.click(corner)
    player.click_candidate(0, FIRST, button=3)
    assert color_at(player, corner) != plain
    assert has_disc(player, 0, FIRST, colors.PALETTE[2])
    player.use("clear:coloring")
    assert not player.state.worked
    player.press("z escape v shift+9")
    player.app.close()
    again = start_puzzle()
    assert (len(again.state.coloring), again.state.pencilled) == (2, {(0, 9)})


@pytest.mark.parametrize(
    "change", [{"pencilled": [[81, 1]]}, {"coloring": [[0, 0, 6]]}, {"order": "x"}]
)
def test_damaged_marks_are_set_aside(start_puzzle, save_folder, change):
    start_puzzle().app.close()
    (file,) = (each for each in save_folder.glob("sudoku/*.json") if each.stem != "settings")
    data = json.loads(file.read_text())
    file.write_text(json.dumps(data | {"sheet": data["sheet"] | change}))
    assert "damaged" in start_puzzle().message


def test_copying_writes_the_saved_format(start_puzzle):
    player = start_puzzle(source=LINE)
    player.ask(f"shift+{FIRST} ctrl+c")
    assert pygame.scrap.get_text() == player.state.puzzle.to_text("sdk")
    player.document.config = player.document.config.with_options(export_zeros=True)
    player.ask("ctrl+c")
    assert LINE[:9].replace(".", "0") in pygame.scrap.get_text()


def test_help_lists_border_keys_only_for_tectonic():
    assert "border" in str(keymap("tectonic").help)
    assert "border" not in str(keymap("sudoku").help)
