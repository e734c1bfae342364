"""XSB, .sok and Boxoban text, as people write it."""

import pytest

from sokoban.errors import UnreadableInput
from sokoban.formats import parse, sok
from sokoban.model import SavedGame

A = "#####\n#@$.#\n#####"
B = "######\n#@ $.#\n######"


def read(text):
    """Parse text in which <A> and <B> stand for boards."""
    return list(parse(text.replace("<A>", A).replace("<B>", B)))


def two_levels(text):
    levels = [entry.level for entry in read(text)]
    assert [str(level) for level in levels] == [A, B]
    return levels


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("<A>\n\n<B>", ["", ""]),
        ("One\n\n<A>\n\nTwo\n\n<B>", ["One", "Two"]),
        ("One\n<A>\nTwo\n<B>", ["One", "Two"]),
        ("; 0\n<A>\n\n; 1\n<B>\n\n", ["0", "1"]),
        ("1\n<A>\n\n2\n<B>", ["1", "2"]),
        ("#1\n<A>\n#2\n<B>", ["#1", "#2"]),
        ("# v1.2\n<A>\n# Level two\n<B>", ["# v1.2", "# Level two"]),
        ("1\n<A>\nTitle : In C#\n\n2\n<B>\ntitle:Box #2", ["In C#", "Box #2"]),
        ("; 1\n\n<A>\n\n; 2\n'The Name'\n\n<B>", ["1", "The Name"]),
        ("<A>\n; 1\n\n<B>\n; 2\n", ["1", "2"]),
        ("Title: One\nAuthor: Me\n<A>\n\nTitle: Two\n<B>", ["One", "Two"]),
        ("Title: The set\n\n<A>\nTitle: One\n\n<B>\nTitle: Two", ["One", "Two"]),
        ("Title: The set\n\n<A>\n\n<B>", ["", ""]),
        ("; Credits\n; and terms\n;\n;one\n<A>\n\n// banner //\n\n<B>", ["one", ""]),
        ("Two lines\nof prose\n\n<A>\nDate: 2020\n\n<B>", ["", ""]),
        ("500+\n<A>\n\nDull\n\n<B>", ["500+", "Dull"]),
        ("Bob\n<A>\n\nR2D2\n<B>", ["Bob", "R2D2"]),
        ("<A>\n\nSolution\nr\nDull\n<B>", ["", "Dull"]),
        ("<A>\n\nSolution\nR\n2\n<B>", ["", "2"]),
        ("##########\n# My set #\n##########\n\n<A>\n\n########\n\n<B>", ["", ""]),
        ("<A>\n--------\n<B>", ["", ""]),
        ("5#|#@$.#|5#\n6#|#@-$.#|6#|", ["", ""]),
        (f":: {'5#|#@$.#|5#'}\n:: rrUU\n<A>\n\nTwo\n:: hidden\n<B>", ["", "Two"]),
        ("> One\n> #####\n> #@$.#\n> #####\n>\n> > 6#|#@-$.#|6#", ["One", ""]),
    ],
)
def test_titles(text, titles):
    assert [level.title for level in two_levels(text)] == titles


@pytest.mark.parametrize("newline", ["\r\n", "\r", "\r\r\n", "  \n", "\t\n"])
def test_line_endings(newline):
    levels = two_levels(f"One\n{A}\n\nTwo\n{B}".replace("\n", newline))
    assert [level.title for level in levels] == ["One", "Two"]


def test_a_full_sok_file():
    first, second = read(
        "Collection: Pair\nAuthor: Ann\nFree to copy.\n\n"
        "7\n\n<A>\n\nTitle: Short\nauthor: Bo\nDate: 2020\n\n"
        "Solution\nR\nFound by hand.\n\nA detour\n\n2(r\nl)3(rl)\n*rlrl\n\n"
        "Long\n\n<B>\n"
    )
    assert (second.collection, second.file_notes) == ("Pair", "Author: Ann\nFree to copy.")
    level = first.level
    assert (level.label, level.title, level.author) == ("7", "Short", "Bo")
    assert level.notes == "Date: 2020"
    assert level.solutions == (
        SavedGame("R", title="Solution", notes="Found by hand."),
        SavedGame("rlrlrlrlrl*rlrl", title="A detour"),
    )
    assert (second.title, second.level.author, second.level.solutions) == ("Long", "Ann", ())


@pytest.mark.parametrize(
    ("below", "games"),
    [
        ("\nrr", [("", "rr")]),
        ("Solution: 2r", [("Solution", "rr")]),
        ("Title: One\nSolution:\nrR", [("Solution", "rR")]),
        ("\nSolution\n\nDull", [("Solution", "Dull")]),
        ("\nDull\nrR", [("Dull", "rR")]),
        ("\nDull\n\nrR", [("Dull", "rR")]),
        ("\nSaved game\n[r]LL", [("Saved game", "[r]LL")]),
        ("\nSolution\nr\\\nl\\ \n2r", [("Solution", "rlrr")]),
        ("Solution: rl\\\nrR", [("Solution", "rlrR")]),
        ("\nDull", []),
        ("\n123", []),
        ("Solution: unknown", []),
    ],
)
def test_saved_games(below, games):
    for ending in ("", "\n\n<A>"):
        entry = read(f"<B>\n{below}{ending}")[0]
        assert [(game.title, game.moves) for game in entry.level.solutions] == games
        assert entry.warnings == ()


@pytest.mark.parametrize(
    ("moves", "cause"), [("99999(99999r)", "limit"), ("rrxR", "unknown symbol 'x'")]
)
def test_bad_saved_games_become_notes(moves, cause):
    (entry,) = read(f"<A>\n\nSolution\n{moves}")
    assert entry.level.notes == f"Solution\n{moves}"
    (warning,) = entry.warnings
    assert "line 6" in warning
    assert cause in warning


def test_saved_games_share_one_limit(monkeypatch):
    monkeypatch.setattr(sok, "MAX_INPUT", 1000)
    with pytest.raises(UnreadableInput, match="saved games so far expand past the limit"):
        read("<A>\n" + "\nSolution\n900r\n" * 2)


def test_rows_without_walls_belong_to_the_board():
    board = f"*\n{A}\n-\n * *"
    (entry,) = read(board)
    assert (str(entry.level), entry.level.solutions) == (board, ())


def test_a_board_in_a_comment_is_a_note():
    first, _ = two_levels("<A>\nComment:\n<B>\n\nTitle: Old\nrR\nComment-End:\n\n<B>")
    assert (first.notes, first.title, first.solutions) == (f"{B}\n\nTitle: Old\nrR", "", ())


def test_an_unclosed_comment_swallows_nothing():
    first, second = read("<A>\nComment:\nopen\n\n<B>\nComment:\nclosed\nComment-End:")
    assert "line 4: 'Comment:' has no 'Comment-End:'" in first.warnings[0]
    assert (str(second.level), second.level.notes, second.warnings) == (B, "closed", ())


@pytest.mark.parametrize(
    ("board", "error"),
    [
        ("#####\n#@$.\n#####", "line 7, column 5: the wall is open"),
        ("#####\n @$. \n#####", "line 7, column 1: the wall is open"),
        ("#####\n#   #\n#####", "line 6: there is no player"),
        ("#####\n#@$.#\n#@  #\n#####", "line 8, column 2: there are 2 players"),
        ("#####\n#&B.#\n#####", "line 7, column 2: unknown symbol '&'"),
        ("##x##\n#@$.#\n#####", "line 6, column 3: unknown symbol 'x'"),
        ("#####\n#@$.#\nx   #\n#   #\n#####", "line 8, column 1: unknown symbol 'x'"),
        ("########\n#@$xyz.#\n########", "line 7, column 4: unknown symbol 'x'"),
        ("#####\n#@$.# ; start\n#####", "line 7, column 7: unknown symbol ';'"),
        ("#####\n\t#@$.#\n#####", "line 7, column 1: a tab"),
        ("$\n#####\n#@$.#\n#####", "line 6, column 1: the player cannot reach the box"),
        ("#@$.#", "line 6, column 2: the wall is open"),
        ("5#|#@x.#|5#", "line 6: unknown symbol 'x' at C2"),
        ("99999999999#", "line 6, column 1: bad run-length coding"),
    ],
)
def test_a_bad_level_keeps_its_place(board, error):
    first, bad, last = read(f"<A>\n\nBad\n{board}\n\nGood\n<B>")
    assert (bad.number, bad.title, bad.level) == (2, "Bad", None)
    assert bad.error.startswith(f"<text>, {error}")
    assert (str(first.level), str(last.level), last.number, last.title) == (A, B, 3, "Good")


def test_a_huge_board():
    rows = ["#" * 200, "#@" + " " * 197 + "#", *["#" + "$." * 56 + " " * 86 + "#"] * 197, "#" * 200]
    (entry,) = read("\n".join(rows))
    assert len(entry.level.boxes) == 11_032
