import random
from dataclasses import replace

import pytest

from sokoban import UnreadableInput, tectonic

EXAMPLE = tectonic.from_blocks(["aab", "aab"], [[0, 3, 0], [2, 0, 1]])
TEXTS = {
    "tect": "tectonic 1\n[blocks]\na a b\na a b\n[givens]\n. 3 .\n2 . 1\n",
    "puzzlekit": "2 3\n- 3 -\n2 - 1\n1 1 2\n1 1 2\n",
    "janko": "begin\npuzzle suguru\nrows 2\ncols 3\n"
    "problem\n- 3 -\n2 - 1\nareas\n1 1 2\n1 1 2\nend\n",
    "url": "https://puzz.link/p?suguru/3/2/a0g3g2g1\n",
    "pzprv3": "pzprv3\nsuguru\n2\n3\n0 1\n0 1\n0 0 0\n. 3 .\n2 . 1\n. . .\n. . .\n",
}
every_format = pytest.mark.parametrize("format", TEXTS)


@every_format
def test_reads_and_writes_the_example(format):
    assert tectonic.parse(TEXTS[format]) == EXAMPLE
    assert EXAMPLE.to_text(format) == TEXTS[format]


@every_format
def test_collections_survive_a_round_trip(format, tmp_path):
    narrow = [tectonic.generate("Easy", seed=1, size=size) for size in ((4, 2), (5, 1), (1, 4), 2)]
    puzzles = [*narrow, *tectonic.load("tectonics"), tectonic.from_blocks([range(30)] * 2)]
    tectonic.save(tmp_path / "all.txt", puzzles, format)
    assert tectonic.load(tmp_path / "all.txt") == puzzles


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", " \n\n"])
@pytest.mark.parametrize("name", ["mixed.tect", "mixed.txt"])
def test_formats_may_share_a_file_however_it_was_saved(encoding, newline, name, tmp_path):
    order = ["puzzlekit", "tect", "janko", "puzzlekit", "puzzlekit", "url", "pzprv3", "url"]
    text = "# A comment\n" + "".join(TEXTS[format] for format in order)
    (tmp_path / name).write_bytes(text.replace("\n", newline).encode(encoding))
    assert tectonic.load(tmp_path / name) == [EXAMPLE] * len(order)


@pytest.mark.parametrize(
    "text",
    [
        "suguru/3/2/a0g3g2g1",
        "http://pzv.jp/p.html?suguru_edit/v:/3/2/a0.3g2g1/",
        "pzprv3.1/suguru/2/3/0 1 /0 1 /0 0 0 /- 3 . /2 . 1 /.[1,,,] + . /. . . /",
        TEXTS["pzprv3"] + "history:{\n}",
        TEXTS["janko"].replace("end", "solution\n1 3 2\n2 4 1\nmoves\nz;aa,1;\nend"),
        "[setup]\npuzzle Suguru\nrows 2\ncols 3\n[problem]\n- 3 -\n2 - 1\n[areas]\na a b\na a b",
    ],
)
def test_dialects(text):
    assert tectonic.parse(text) == EXAMPLE


def test_janko_squares_and_credits():
    puzzle = tectonic.parse("begin\nauthor A. Name\nsize 1\nproblem\n-\nareas\n1\nend")
    assert puzzle.notes == (("author", "A. Name"),)


def test_tect_keeps_entries_options_and_notes():
    puzzle = replace(
        EXAMPLE,
        entries=((0, 4),),
        struck=((0, 1), (4, 1), (4, 4)),
        title="[blocks]\ntectonic 1: é",
        notes=(("author", "# 2 3"),),
    )
    again = tectonic.parse(puzzle.to_text())
    assert again == puzzle
    assert (again.title, again.notes) == ("[blocks] tectonic 1: é", puzzle.notes)
    assert tectonic.parse(puzzle.to_text("pzprv3")).entries == puzzle.entries


def test_holes_are_kept_or_refused():
    puzzle = tectonic.from_blocks([[None, 1, 1], [2, None, 1]], [[0, 2, 0], [0, 0, 1]])
    for format in ("tect", "url", "pzprv3"):
        assert tectonic.parse(puzzle.to_text(format)) == puzzle
    assert tectonic.explain(puzzle).reached.rows == ((0, 2, 3), (1, 0, 1))
    with pytest.raises(tectonic.InvalidPuzzle, match="A1 is a hole"):
        puzzle.to_text("janko")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 3\n- - -\n1 2 1", "C1 is disconnected from the block at A1"),
        ("2 2\n- -\n- -\n1 2\n2 1", "B2 is disconnected"),
        ("1 3\n- - 2\n1 1 2", "C1 cannot be 2"),
        ("1 3\n- - 300\n1 1 2", "C1 cannot be 300"),
        ("2 3\n- 1 -\n- - 1\n1 1 2\n1 1 2", "B1 and C2 are both 1, but touch"),
        ("2 3\n- - -\n- -\n1 1 2\n1 1 2", "line 3: C2 is missing"),
        ("2 3\n- - -\n- - -\n1 1 2 2\n1 1 2", "line 4: D1 is outside the grid"),
        ("2 3\n- - -\n- - -\n1 1 2", "line 4: the blocks end before A2"),
        ("1 2\n- x\n1 1", "line 2: 'x' at B1 is not a digit"),
        ("1 10\n" + "- " * 10 + "\n" + "1 " * 10, "block at A1 has 10 cells"),
        ("0 3", "no cells"),
        ("99999 99999", "more than 10,000"),
        ("tectonic 2\n[blocks]\na", "version 2 .* newer"),
        ("tectonic 1\n[blocks]\na\n[colours]\n1", "line 4: unexpected"),
        ("tectonic 1\n[blocks]\na a\n[struck]\n. 0", "at B1"),
        ("tectonic 1\n[blocks]\na a\n[givens]\n1 .\n[entries]\n2 .", "A1 is filled twice"),
        ("https://puzz.link/p?nurikabe/3/2/a0g3g2g1", "'nurikabe', not suguru"),
        ("https://puzz.link/p?suguru/3/2/a0g3", "ends before C1"),
        ("begin\npuzzle sudoku\nsize 4", "not suguru"),
        ("hello", "line 1: 'hello' does not start a tectonic"),
    ],
)
def test_errors_name_cause_and_place(text, message):
    with pytest.raises(tectonic.InvalidPuzzle, match=message):
        tectonic.parse(text)


@every_format
def test_damaged_text_is_read_or_refused_in_words(format):
    dice, refused = random.Random(format), 0
    for _ in range(400):
        text = list(TEXTS[format])
        for _ in range(dice.randint(1, 3)):
            at = dice.randrange(len(text))
            text[at : at + dice.choice((0, 1, 1, 6))] = dice.choice(["", *"0129 \n#-./[²z"])
        try:
            tectonic.solve(tectonic.parse("".join(text)))
        except tectonic.InvalidPuzzle:
            refused += 1
    assert 200 < refused < 400


@pytest.mark.parametrize("name", ["game.tect", "GAME.TECT", "tecx_12"])
@pytest.mark.parametrize("data", [bytes([5, 0, 0, 0, 7, 1] * 99), b"v3\n1,2,3\n"])
def test_the_windows_helpers_files_are_named_as_such(name, data, tmp_path):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(UnreadableInput, match=r"Windows.*undocumented"):
        tectonic.load(tmp_path / name)


def test_a_damaged_file_of_ours_is_not_blamed_on_the_windows_helper(tmp_path):
    (tmp_path / "game.tect").write_text(TEXTS["tect"].replace("3", "\0"))
    with pytest.raises(UnreadableInput, match="binary data"):
        tectonic.load(tmp_path / "game.tect")


def test_a_folder_skips_solutions_and_prose_but_not_broken_puzzles(tmp_path):
    (tmp_path / "1.txt").write_text(TEXTS["puzzlekit"])
    (tmp_path / "1.solution.txt").write_text("2 3\n1 3 2\n2 4 1\n")
    (tmp_path / "README").write_text("Puzzles of this size:\n\n2 3\n\nEnjoy them.\n")
    assert tectonic.load(tmp_path) == [EXAMPLE]
    (tmp_path / "2.txt").write_text("2 3\n- 3 -\n2 -\n1 1 2\n1 1 2\n")
    with pytest.raises(tectonic.InvalidPuzzle, match=r"2\.txt: line 3: C2 is missing"):
        tectonic.load(tmp_path)


def test_the_drawing_shows_borders_and_names():
    assert str(EXAMPLE).splitlines() == [
        "    A   B   C",
        "  +---+---+---+",
        "1 | .   3 | . |",
        "  +       +   +",
        "2 | 2   . | 1 |",
        "  +---+---+---+",
    ]


@pytest.mark.parametrize(
    "query", ["a=1&{}", "type=editor&lang=en&{}&b=2/3", "{}=", "embed&{}", "{}#top"]
)
def test_a_link_may_carry_settings(query):
    for puzzle in ("suguru/3/2/a0g3g2g1", "suguru%2F3%2F2%2Fa0g3g2g1"):
        assert tectonic.parse(f"https://puzz.link/p.html?{query.format(puzzle)}") == EXAMPLE


@every_format
@pytest.mark.parametrize("around", ["[code]\n{}\n[/code]", "<pre>{}</pre>", "```\n{}\n```"])
def test_markup_is_no_part_of_a_puzzle(format, around):
    assert tectonic.parse(around.format(TEXTS[format].strip())) == EXAMPLE


@every_format
def test_text_under_a_puzzle_is_its_notes(format, tmp_path):
    (tmp_path / "two").write_text(f"{TEXTS[format].strip()}\nLevel: Hard\nMade at home\n\n" * 2)
    assert [(each, each.notes[-2:]) for each in tectonic.load(tmp_path / "two")] == [
        (EXAMPLE, (("level", "Hard"), ("comment", "Made at home")))
    ] * 2


@every_format
@pytest.mark.parametrize(
    "broken",
    ["htps://puzz.link/p?suguru/3/2/a0", "see x.org/p?suguru/3/2", "tectonc 1\n[blocks]\na"],
)
def test_a_broken_puzzle_is_never_taken_for_notes(format, broken, tmp_path):
    (tmp_path / "two").write_text(f"{TEXTS[format].strip()}\n{broken}\n")
    with pytest.raises(tectonic.InvalidPuzzle):
        tectonic.load(tmp_path / "two")


def test_a_link_may_stand_behind_words():
    link = TEXTS["url"].strip()
    assert tectonic.parse(f'<a href="{link}">Play</a>') == EXAMPLE
    assert tectonic.parse(f"[url={link}]Play[/url]") == EXAMPLE


def test_words_may_label_blocks():
    assert tectonic.parse("tectonic 1\n[blocks]\nA B\nA red\nred red").grid.rows == 3


def test_notes_lose_control_characters_and_keep_markup():
    puzzle = tectonic.parse("tectonic 1\ntitle: <b>a\x1b[2Jb\nby\x07: c\x9bd\n[blocks]\na")
    assert (puzzle.title, puzzle.notes) == ("<b>a [2Jb", (("by", "c d"),))
    for format in ("tect", "janko"):
        assert "a [2Jb" in replace(puzzle, title="a\x1b[2Jb").to_text(format)
