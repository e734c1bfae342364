"""What is written means the same to JSoko and YASS, which know no comment blocks."""

import re
from dataclasses import replace

import pytest

from sokoban.formats import load, parse, write_sok
from sokoban.model import Level, SavedGame

LEVEL = Level.from_xsb("7#|#@--$.#|7#")


@pytest.fixture
def written(tmp_path):
    """The lines of the levels' file, split as JSoko splits them."""

    def lines(*levels):
        write_sok(tmp_path / "out.sok", levels)
        assert load(tmp_path / "out.sok") == list(levels)
        return re.split(r"\n|\\n", (tmp_path / "out.sok").read_text(encoding="utf-8"))

    return lines


@pytest.mark.parametrize(
    ("moves", "title", "heading"),
    [
        ("rrR", "", "Solution"),
        ("rr", "", "Snapshot"),
        ("rlrlrlrlrlrlrrR", "A detour", "Solution"),
        ("r", "Saved game", "Snapshot"),
        ("[rrr]L", "", "Snapshot"),
        ("rrR", "Best solution (3/1)", "Best solution (3/1)"),
        ("r", "Savegame", "Savegame"),
    ],
)
def test_games_have_a_heading_that_is_imported(written, moves, title, heading):
    lines = written(LEVEL.with_solution(moves, title=title))
    assert lines[lines.index(moves) - 1] == heading
    assert "title:" not in "".join(lines).lower()


@pytest.mark.parametrize("joint", ["\n", "\\n"])
def test_boards_and_moves_in_notes_stay_notes(written, joint):
    notes = joint.join(["Before", "#####", "#@$.#", "#####", "\n5#|#@$.#|5#\nSolution\nrlrrR"])
    lines = written(replace(LEVEL, notes=notes).with_solution("rrR"))
    assert [x for x in lines if re.fullmatch(r"[-#@+$*. 0-9|]+", x)] == list(LEVEL.rows)
    assert [x for x in lines if re.fullmatch("[lurdLURD]+", x)] == ["rrR"]


@pytest.mark.parametrize("text", ["Working title: X", "Collection: X", "Co-author : X", "said: X"])
def test_a_key_within_text_is_not_found(written, text):
    game = SavedGame("rrR", title=text, notes=text)
    level = replace(LEVEL, title=f"A {text}", label=text, author=text, notes=text, solutions=[game])
    keys = re.findall(r"(?i)(?:title|collection|author|id) ?:", "\n".join(written(level)))
    assert keys == ["Title:", "Author:"]


def test_a_lone_note_is_not_the_next_title(written):
    lines = written(replace(LEVEL, notes="Date: 2020"), LEVEL)
    assert lines[3:8] == ["Date: 2020", "::", "::", "", LEVEL.rows[0]]


def test_the_key_that_the_first_release_wrote():
    (entry,) = parse(f"{LEVEL}\n\nSaved game\nrrR\nGame-Title: Dull\n\nSaved game\nr\nGame-Title:")
    assert entry.level.solutions == (SavedGame("rrR", title="Dull"), SavedGame("r"))
