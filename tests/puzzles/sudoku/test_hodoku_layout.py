"""What we write is laid out as HoDoKu 2.2.0 needs it. The rules are in `formats/writing.py`."""

import re
from dataclasses import replace

import pytest

from sokoban import sudoku

PUZZLE = replace(sudoku.load("graded")[25], title="", notes=())
STEPS = sudoku.explain(PUZZLE).steps
NOTES = (("author", "A. Name"), ("date", "2021-03-04"))
TITLES = ["", "Plain words", "Hard, seed 1", "title: No. 2 # <b> 3,,,"]


def counted_lines(text):
    """The groups of digits and dots on each line that has any."""
    return [groups for line in text.splitlines() if (groups := re.findall(r"[\d.]+", line))]


def cells(lines):
    return bytes(int(symbol) for symbol in "".join(map("".join, lines)).replace(".", "0")[:81])


@pytest.mark.parametrize("format", ["sdk", "grid"])
@pytest.mark.parametrize("title", TITLES)
def test_a_title_adds_no_cells(format, title):
    lines = counted_lines(replace(PUZZLE, title=title, notes=NOTES).to_text(format))
    assert len(lines) in (9, 10)
    assert cells(lines) == PUZZLE.givens


@pytest.mark.parametrize("format", ["sdk", "ss"])
def test_a_game_is_in_groups_of_nine_lines(format):
    for done in range(1, len(STEPS) + 1):
        game = replace(PUZZLE, title="Hard, seed 1", notes=NOTES).after(*STEPS[:done])
        text = game.to_text(format)
        lines = counted_lines(text)
        assert (len(lines) % 9, cells(lines)) == (0, game.givens)
        assert sum(len(group) for line in lines[:9] for group in line) == 81
        if "[PencilMarks]" in text:
            marks = [group for line in lines[-9:] for group in line]
            wanted = zip(game.digits, game.candidates, strict=True)
            assert [{*map(int, group)} for group in marks] == [{*(c or [d])} for d, c in wanted]
            assert len("".join(marks)) > 82
            lines = lines[:-9]
        assert cells(lines[-9:]) == game.digits
        read = sudoku.parse(text)
        assert (read.entries, read.candidates) == (game.entries, game.candidates)


@pytest.mark.parametrize("format", ["sdk", "ss", "pencil", "sdx"])
def test_a_cell_without_candidates_is_still_a_cell(format):
    cell = PUZZLE.givens.index(0)
    game = replace(PUZZLE, struck=tuple((cell, digit) for digit in PUZZLE.candidates[cell]))
    text = game.to_text(format)
    assert [len(line) for line in counted_lines(text)[-9:]] == [9] * 9
    assert sudoku.parse(text).candidates[cell] == ()


@pytest.mark.parametrize("format", ["sdk", "grid", "line"])
@pytest.mark.parametrize("between", ["", "\n"])
def test_titles_stay_with_their_puzzles(tmp_path, format, between):
    puzzles = [replace(PUZZLE, title=title) for title in [*TITLES, *TITLES[::-1], TITLES[2]]]
    (tmp_path / "all").write_text(between.join(each.to_text(format) for each in puzzles))
    assert [each.title for each in sudoku.load(tmp_path / "all")] == [p.title for p in puzzles]


@pytest.mark.parametrize("done", [0, len(STEPS) // 2])
@pytest.mark.parametrize("title", TITLES)
def test_notes_read_back(title, done):
    read = sudoku.parse(replace(PUZZLE, title=title, notes=NOTES).after(*STEPS[:done]).to_text())
    assert (read.title, read.notes) == (title, NOTES)
