"""Boards in source code, JSON, Markdown and web pages."""

import json

import pytest

from sokoban.errors import SokobanError
from sokoban.formats import load, parse, write_sok
from sokoban.formats.sources import read_unchecked
from sokoban.model import Level

A = [" ####", "##@ #", "#.$ #", "#####"]
B = ["######", "#+$  #", "# * ##", "#####"]


def each(template, rows, joint="\n"):
    return joint.join(template.replace("ROW", row) for row in rows)


def read(text):
    return [(entry.title, list(entry.level.rows)) for entry in parse(text)]


@pytest.mark.parametrize(
    "template",
    [
        *("\tROW", "\t\t  ROW", "  \tROW", ";; ROW", ";ROW", "% ROW", "// ROW", "\t//\tROW"),
        *(
            "REM ROW",
            "# ROW",
            " * ROW",
            "/* ROW */",
            "| ROW |",
            "-- ROW",
            "! ROW",
            "c ROW",
            "/// ROW",
        ),
        *(
            '    "ROW",',
            "'ROW'",
            '"ROW", // it\'s a row',
            '"ROW\\n" +',
            'rows.add("ROW");',
            "ROW<br>",
            "ROW,,",
            "ROW;",
            "ROW\n",
            "<p>ROW</p>",
        ),
    ],
)
def test_a_margin_is_no_part_of_the_board(template):
    text = f"{each(template, A)}\n\nnext(1);\n\n{each(template, B)}\n"
    assert [rows for _, rows in read(text)] == [A, B]


@pytest.mark.parametrize(
    "template", ["{:3}  {}", "{} {}", "{:6}\t{}", "{:2}: {}", '{}0 DATA "{}"', 'map[{}] = "{}";']
)
def test_a_margin_may_number_the_rows(template):
    first = 1 if template.endswith(('"', ";")) else 8
    text = "\n".join(template.format(*pair) for pair in enumerate(A, first))
    assert read(text) == [("", A)]


def test_double_spaced_boards_stay_apart():
    text = "\n\n\n\n".join(each("ROW", rows, "\n\n") for rows in (A, B))
    assert read(f"Yard\n\n{text}") == [("Yard", A), ("", B)]


@pytest.mark.parametrize(
    "template", ["Try this: [code]ROWS[/code] Good luck", '"ROWS"', '7,"ROWS",easy']
)
def test_a_board_may_start_and_end_within_a_line(template):
    text = "\n\n".join(template.replace("ROWS", "\n".join(rows)) for rows in (A, B))
    assert read(text) == [("", A), ("", B)]


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_square_in_each_cell_needs_a_legend(tmp_path, delimiter):
    path = tmp_path / "sheet.csv"
    path.write_text("\n".join(delimiter.join(map(str.strip, row)) for row in A))
    with pytest.raises(SokobanError, match="legend"):
        load(path)
    (entry,) = read_unchecked(path, legend={"#": "#"})
    assert list(entry.checked().level.rows) == A


def test_a_column_of_decoration_is_kept(tmp_path):
    level = Level(tuple(f"* {row}" for row in A))
    assert read(f"Collection: Mine\n\n{level}") == [("", list(level.rows))]
    write_sok(tmp_path / "out.sok", [level])
    assert load(tmp_path / "out.sok") == [level]


def test_a_title_in_the_same_comment():
    text = f";; Yard\n;;\n{each(';; ROW', A)}\n\n(define (problem p1)\n  (:domain sokoban))"
    assert read(text) == [("Yard", A)]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("board", [list, "\n".join, "|".join, "\r\n".join])
def test_json(indent, board):
    assert read(json.dumps([board(A), board(B)], indent=indent)) == [("", A), ("", B)]
    levels = [{"title": 'Café "1"', "map": board(A)}, {"map": board(B), "name": "#2", "id": 2}]
    text = json.dumps({"name": "The set", "levels": levels}, indent=indent)
    assert read(text) == [('Café "1"', A), ("#2", B)]


@pytest.mark.parametrize(
    "template",
    ['LEVEL = """\nROWS\n"""', 'level = """\\\nROWS"""', "const a = `ROWS`;", "f('''ROWS''')"],
)
def test_a_string_of_several_lines(template):
    text = "\n\n".join(template.replace("ROWS", "\n".join(rows)) for rows in (A, B))
    assert [rows for _, rows in read(text)] == [A, B]


def test_a_board_that_was_put_away_stays_a_note():
    away = each("; ROW", A)
    assert [rows for _, rows in read(f"{away}\n\nKept\n{each('ROW', B)}")] == [B]
    (entry,) = parse(f"{away}\n\n#####\n#@$ #\n#####")
    assert "1 box but 0 goals" in entry.error


def test_an_invalid_board_in_json_keeps_its_place_and_line():
    first, second = parse(json.dumps([["####", "#@$#", "####"], B], indent=1))
    assert first.error.startswith("<text>, line 3: there is 1 box but 0 goals")
    assert list(second.level.rows) == B


@pytest.mark.parametrize(
    "template",
    [
        "## NAME\n\n```\nROWS\n```",
        "### NAME ###\nSome words.\n\nAnd more.\n~~~text\nROWS\n~~~",
        "**NAME**\n\n```sokoban\nROWS\n```",
        "NAME\n[code]\nROWS\n[/code]",
        "NAME\n[code]ROWS[/code]",
        "NAME\n[quote][font=Courier New]ROWS[/font][/quote]",
        "NAME\n[soko]\nROWS\n[/soko]",
        "NAME\n\\begin{verbatim}\nROWS\n\\end{verbatim}",
        "<a href=x>NAME</a><pre>ROWS</pre>",
        "<h2>NAME</h2><pre>ROWS</pre>",
        "<p><b>NAME</b></p>\n<pre class='x'><code>\nROWS\n</code></pre>",
        "<div><h3>NAME</h3>\n<textarea>ROWS</textarea></div>",
    ],
)
def test_marked_up_text(template):
    levels = [("Yard", A), ("Long hall", B)]
    parts = (template.replace("NAME", name).replace("ROWS", "\n".join(x)) for name, x in levels)
    assert read("\n\n".join(parts)) == levels


@pytest.mark.parametrize(
    "opening", ["<!DOCTYPE html>", "<!-- saved -->\n<HTML>", "<?xml version='1.0'?>\n<html>"]
)
@pytest.mark.parametrize("row", ["ROW<br>\n", "ROW<br/>", "  <div>ROW</div>\n"])
def test_a_web_page(opening, row):
    board = each(row, [text.replace(" ", "&nbsp;").replace("@", "&#64;") for text in A], "")
    head = "<head><title>My levels</title><style>#a { b: c }</style></head>"
    (entry,) = parse(f"{opening}{head}<body><h1>Salt &amp; sand</h1>\n<div>{board}</div></body>")
    assert (entry.collection, entry.title) == ("My levels", "Salt & sand")
    assert list(entry.level.rows) == A


def test_an_error_names_the_line_of_the_page():
    (entry,) = parse("<html>\n<body>\n<pre>\n#####\n#@$.#\n#@  #\n#####</pre>")
    assert entry.error.startswith("<text>, line 6")


def test_a_page_that_ends_inside_a_tag():
    assert read(f"<pre>{each('ROW', A)}</pre>" + "<p " * 50_000) == [("", A)]


def test_an_ellipsis_is_three_goals():
    assert read("#########\n#@$$$\u2026#\n#########")[0][1][1] == "#@$$$...#"
