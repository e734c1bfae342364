"""Puzzles as programs print them and forums quote them, with whatever stands around them."""

import json
import re
from dataclasses import replace

import pytest

from sokoban import sudoku
from sokoban.puzzles.common.files import PuzzleText
from sokoban.puzzles.sudoku.kind import KIND

PUZZLE, OTHER = (replace(each, title="", notes=()) for each in sudoku.load("graded")[25:27])
LINE = PUZZLE.to_text("line").strip()
ZEROS = LINE.replace(".", "0")
GRID = PUZZLE.to_text("sdk").strip()
ROWS = GRID.split()
STEPS = sudoku.explain(PUZZLE).steps
GAME = PUZZLE.after(*[step for step in STEPS if step.placements][:5])
GAME = replace(
    GAME,
    struck=tuple(
        (cell, min(set(left) - {sudoku.solve(PUZZLE).solution[cell // 9][cell % 9]}))
        for cell, left in enumerate(GAME.candidates)
        if len(left) > 2
    )[:4],
)
PENCIL = GAME.to_text("pencil")


def read(text):
    """Each puzzle, or its error."""
    found = []
    for line, piece in KIND.split(text.split("\n")):
        try:
            found.append(PuzzleText(1, line, piece).parse(KIND))
        except sudoku.InvalidPuzzle as error:
            found.append(str(error))
    return found


def groups(text, width, gap=" "):
    return gap.join(text[start : start + width] for start in range(0, len(text), width))


def listed(blank, row="[{}]", gap=", ", digit="{}"):
    cells = ([digit.format(d) if d else blank for d in each] for each in PUZZLE.rows)
    return [row.format(gap.join(each)) for each in cells]


SPELLINGS = {
    "code tags": f"[code]\n{GRID}\n[/code]",
    "tags on the rows": f'[quote="A 1"][CODE=text]{GRID}[/CODE][/quote]',
    "words before the tag": f"Try this: [code]{GRID}[/code]",
    "a heading before the tag": f"<h1>Try this</h1><pre>{GRID}</pre>",
    "html table": "\n".join(
        f"<tr><td>{'</td><td>'.join(row).replace('.', '')}</td></tr>" for row in ROWS
    ),
    "ellipses": GRID.replace("...", "\u2026"),
    "tags on a line": f"[code]{LINE}[/code]",
    "html": f'<pre class="g2">{GRID}</pre>'.replace("\n", "<br>\n"),
    "fence": f"```text\n{GRID}\n```",
    "backticks": f"`{LINE}`",
    "quoted": "\n".join(f"> > {row}" for row in ROWS),
    "minus one": "\n".join(listed("-1", "{}", " ")),
    "minus one, commas": "\n".join(listed("-1", "{}", ",")),
    "minus one, one line": " ".join(listed("-1", "{}", " ")),
    "nested on one line": f"[{', '.join(listed('-1'))}]",
    "none": "board = [\n" + "\n".join(listed("None", "    [{}],")) + "\n]",
    "numpy": "array([" + ",\n".join(listed("-1")) + "])",
    "floats": "[" + "\n".join(listed("nan", gap=" ", digit="{}.")) + "]",
    "braces": "int grid[9][9] = {" + ",\n".join(listed("-1", "{{{}}}")) + "};",
    "characters": "\n".join(listed("'.'", digit="'{}'")),
    "threes": groups(ZEROS, 3),
    "threes of dots": groups(LINE, 3),
    "threes with bars": groups(LINE, 3, " | "),
    "threes with commas": groups(ZEROS, 3, ","),
    "threes with tabs": groups(ZEROS, 3, "\t"),
    "twos": groups(ZEROS, 2),
    "fives": groups(ZEROS, 5),
    "tens": groups(ZEROS, 10),
    "bands": groups(ZEROS, 27),
    "halves": groups(ZEROS, 41),
    "threes among columns": f"p-7 {groups(ZEROS, 3)} 2.5",
    "link": f"https://example.com/solver.htm?lang=en&bd={ZEROS}&v=2",
    "link's path": f"http://example.com/9/{LINE}/",
    "link's fragment": f"example.com/play#{ZEROS}",
    "link's page": f"https://example.com/{ZEROS}.html",
    "link in a sentence": f"Try this one: https://example.com/?p={LINE} today",
    "link with the solution first": f"https://example.com/?s={'123456789' * 9}&p={ZEROS}",
    "link with an id": f"https://example.com/{'1234567890' * 4}/?p=no_{ZEROS}",
    "link with commas": f"https://example.com/?p={','.join(ZEROS)}",
    "link before a full stop": f"See https://example.com/?p={ZEROS}.",
    "link behind words": f'<a href="https://example.com/?p={ZEROS}">Play</a>',
    "link in a forum tag": f"[url=https://example.com/?p={LINE}]Play[/url]",
    "entities": "\n".join("&nbsp;".join(row) for row in ROWS),
    "numpy, printed": "[" + "\n ".join(listed("-1", gap=" ", digit=" {}")) + "]",
    "pandas": "\n".join(listed("", "{}", ",", "{}.0")),
    "savetxt": "\n".join(listed("0.0", "{}", " ", "{}.0")),
    "separator after each cell": "sep=;\n" + "\n".join(listed("", "{};", ";")),
    "strings in a program": "grid = [\n" + "".join(f"    '{row}',\n" for row in ROWS) + "]",
    "rows between colons": groups(ZEROS, 9, ":"),
    "one long group": groups(ZEROS, 70),
    "numbered": f"1\n{GRID}",
    "marked givens": PUZZLE.to_text("grid").replace(" 8", "*8", 2).replace(" .", "#.", 1),
    "hash before": f"{'0123456789abcdef' * 2},{LINE}",
}


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_spellings(text):
    assert read(text) == [PUZZLE]
    assert read(f"{text}\n\n{text}\n") == [PUZZLE] * 2


def test_digits_start_at_zero_where_minus_one_is_the_blank():
    assert read("\n".join(str([digit - 1 for digit in row]) for row in PUZZLE.rows)) == [PUZZLE]


@pytest.mark.parametrize(
    "footer",
    [
        "Made by Gridmaker",
        "  Gridmaker\n  v2.1\n(c) 2019",
        "7.1",
        "12:30",
        "2021-03-04",
        "seed 12345",
        "\n2024",
        "\nv1.0",
        "\nBy Gridmaker\n(c) 2019",
        "\nhttps://example.com/2020/11/30/1234",
        "-----\nPage 1 of 2",
        "X-Wing: 5 r25 c58 => r4c5<>5\nr1c1=5 r2c2<>5 r2c3=5",
        "(1=2)r1c1-(2=3)r1c2-(3=4)r1c3-(4=1)r1c4",
    ],
)
@pytest.mark.parametrize("format", ["sdk", "grid", "pencil"])
def test_text_under_a_grid_is_its_notes(footer, format):
    grid = PUZZLE.to_text(format)
    (puzzle,) = read(f"{grid}{footer}\n")
    assert (puzzle, puzzle.title) == (*read(grid), "")
    assert footer.split()[-1] in puzzle.notes[-1][1]


@pytest.mark.parametrize("before", ["\n", "\n\n"])
@pytest.mark.parametrize("after", ["\n", "\n\n"])
@pytest.mark.parametrize("title", ["", "Puzzle"])
def test_statistics_belong_to_the_grid_above(before, after, title):
    text = after.join(
        f"{title and f'{title} {n}'}\n{GRID}{before}It is unique.\nGuesses: {n}".lstrip()
        for n in (1, 2)
    )
    assert [(each, each.title, each.notes) for each in read(text)] == [
        (PUZZLE, title and f"{title} {n}", (("comment", "It is unique."), ("guesses", str(n))))
        for n in (1, 2)
    ]


def test_statistics_and_a_footer_in_a_list_are_no_puzzles():
    found = read(f"{LINE}\nGuesses: 1\n{LINE}\nGuesses: 2\n2 puzzles in 0.06 seconds\n")
    assert [(each, each.title) for each in found] == [(PUZZLE, "")] * 2


@pytest.mark.parametrize("titles", [("No 1", "No 2"), ("Mon: easy", "Tue: hard"), ("# A", "# B")])
@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_headings_stay_with_the_grid_below(titles, between):
    found = read(between.join(f"{title}\n{GRID}" for title in titles))
    assert [(each.title, each.notes) for each in found] == [(t.lstrip("# "), ()) for t in titles]


def test_comments_head_the_next_puzzle_in_files_that_were_joined():
    found = read(f"#DOne\n{GRID}\n#DLevel: Hard\n#Csee: it\n{GRID}\n{LINE}\n# Part B\n\n{LINE}")
    assert [(each.title, each.notes) for each in found] == [
        ("One", ()),
        ("Level: Hard", (("comment", "see: it"),)),
        ("", ()),
        ("Part B", ()),
    ]


def test_a_heading_in_brackets_does_not_hide_its_grid():
    assert read(f"[Easy]\n{GRID}\n\n[Hard]\n{GRID}") == [PUZZLE] * 2


@pytest.mark.parametrize(
    "broken",
    [
        ROWS[0],
        ROWS[0][:8],
        "\n".join(ROWS[:5]),
        "\n".join([ROWS[0][:3], *ROWS[1:]]),
        "\n".join([*ROWS[:4], "some words", *ROWS[5:]]),
        GRID.translate(str.maketrans("123456789.", "ABCDEFGHIo")),
        LINE[:80],
        LINE[:20],
        f"{ZEROS[:80]} 5",
        f"id-1 {ZEROS[:60]} 7.1",
        groups(ZEROS[:78], 3),
        groups(ZEROS, 3) + "1",
        f"https://example.com/?p={ZEROS[:80]}",
        "123456789" * 80 + "12345678",
        "213456789" * 81,
        "ab" * 40,
        "\n".join(listed("-1")[:8]),
        "\n".join(listed("-1")).replace("-1", "-2", 1),
    ],
)
@pytest.mark.parametrize("good", [GRID, LINE, f"Title\n{GRID}\nLevel: Hard"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_broken_puzzle_is_never_taken_for_notes(good, gap, broken):
    first, *errors = read(good + gap + broken)
    assert first == PUZZLE
    assert errors
    assert all(re.match(r"line \d+: ", error) for error in errors)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (f"b-17 {LINE} 9.0", "b-17"),
        (f"17,{LINE},{'123456789' * 9},Hard", "17"),
        (f"Daily puzzle 3: {LINE}", "Daily puzzle 3"),
        (f"{LINE}\t2.3\tThe Wall", "The Wall"),
        (f'{{"id": "k9", "puzzle": "{LINE}"}}', "k9"),
        (f"b-17 {LINE} # Named", "Named"),
        (f"{LINE} 9.0", ""),
        (f"{LINE} ED=9.0/1.2/1.2", ""),
        (f"9.0,{LINE},b-17", "b-17"),
        (f"b17:{LINE}", "b17"),
    ],
)
def test_a_column_names_the_puzzle(text, title):
    assert [(each, each.title) for each in read(text)] == [(PUZZLE, title)]


def test_a_small_puzzle_may_have_a_rating_beside_it():
    puzzle = sudoku.generate(seed=1, size=6)
    assert read(f"{puzzle.to_text('line')[:36]} 1.5") == [puzzle]


@pytest.mark.parametrize("blank", ".0")
@pytest.mark.parametrize(
    "layout", [str, lambda s: groups(s, 9), lambda s: groups(groups(s, 9), 90, "\n")]
)
def test_nine_places_for_each_cell(blank, layout):
    text = "".join(
        str(digit) if digit in (left or [filled]) else blank
        for filled, left in zip(GAME.digits, GAME.candidates, strict=True)
        for digit in range(1, 10)
    )
    assert read(layout(text)) == read(PENCIL)


@pytest.mark.parametrize("mark", ["*{}", "#{}", "@{}", "A{}", "{}*", "{}#", "-{}", "({})"])
@pytest.mark.parametrize("framed", [True, False])
def test_the_marks_of_a_step_are_passed_over(mark, framed):
    text = PENCIL if framed else re.sub(r"[-+|]", "", PENCIL).replace("\n\n", "\n")
    text = re.sub(r"(?m)^([| ]*)(\d+)", lambda m: m[1].strip() + mark.format(m[2]), text)
    assert read(re.sub(r" (\d)(\d\d) ", r" \1-\2 ", text)) == read(PENCIL)


def test_a_mark_may_stand_in_the_space_between_cells():
    assert read(re.sub(r"(?<=\d) +(\d{3})\b", r"*\1", PENCIL)) == read(PENCIL)


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "cells", [LINE, ROWS, PUZZLE.rows, [digit or None for digit in PUZZLE.givens]]
)
def test_json_is_read_however_it_is_laid_out(cells, indent):
    assert read(json.dumps(cells, indent=indent)) == [PUZZLE]
    assert read(json.dumps([cells] * 5, indent=indent)) == [PUZZLE] * 5
    records = [{"solution": "123456789" * 9, "id": n, "board": cells} for n in (7, 8)]
    for text in (
        json.dumps({"tags": ["easy", "tiny", "free", "best"], "all": records}, indent=indent),
        "\n".join(json.dumps(record, indent=indent) for record in records),
    ):
        assert [(each, each.title) for each in read(text)] == [(PUZZLE, "7"), (PUZZLE, "8")]


def test_a_bad_item_of_json_is_reported():
    first, error, last = read(json.dumps([{"p": LINE}, {"p": LINE[:12]}, {"p": LINE}], indent=1))
    assert (first, last, error[:8]) == (PUZZLE, PUZZLE, "line 1: ")


def test_givens_state_and_candidates_are_one_game():
    givens, state = PUZZLE.to_text("ss"), str(GAME)
    assert read(f"{givens}\n{state}\n\n{PENCIL}Level: Hard") == [GAME]
    assert read(f"{givens}\n{givens}\n{state}\n\n{PENCIL}\n{givens}") == [PUZZLE, GAME, PUZZLE]
    (game,) = read(f"{givens}\n{PUZZLE.to_text('pencil')}")
    assert game == PUZZLE


def test_other_grids_in_a_row_stay_apart():
    solved = PUZZLE.after(*STEPS)
    assert len(read(f"{PUZZLE}\n\n{GAME}\n\n{solved}")) == 3
    assert len(read(f"{OTHER}\n\n{PENCIL}")) == 2
    assert len(read(f"{PUZZLE}\n\nLater\n{PENCIL}")) == 2
