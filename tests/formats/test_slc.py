"""SLC files."""

import pytest

from sokoban.errors import UnreadableInput
from sokoban.formats import load, parse

ROWS = "<L> ###</L><L>#@$.#</L><L> ###</L>"
FILE = f"""<?xml version="1.0" encoding="utf-8"?>
<SokobanLevels xmlns="urn:example">
  <Title>Tom &amp; Co</Title>
  <Description>
    Three levels.
  </Description>
  <Email>tom@example.org</Email>
  <LevelCollection Copyright="Tom" MaxWidth="1" MaxHeight="1">
    <Level Id="a/b: &#233;" Width="1" Height="1">{ROWS}<L/><L>*</L></Level>
    <Level Id="bad">
      <L>#####</L>
      <L>#@$x#</L>
      <L>#####</L>
    </Level>
    <Level Id="none"/>
    <Level Copyright="Ann">{ROWS}</Level>
  </LevelCollection>
</SokobanLevels>
"""


def with_doctype(doctype, name):
    level = f'<Level Id="1">{ROWS}</Level>'
    return f"<!DOCTYPE x {doctype}>\n<SokobanLevels><Title>{name}</Title>{level}</SokobanLevels>"


def test_levels_and_credits():
    first, bad, empty, last = parse(FILE)
    assert first.level.rows == (" ###", "#@$.#", " ###", "-", "*")
    assert (first.title, first.level.author, last.level.author) == ("a/b: é", "Tom", "Ann")
    assert first.collection == "Tom & Co"
    assert first.file_notes == "Copyright: Tom\nEmail: tom@example.org\nThree levels."
    assert bad.error.startswith("<text>, line 12: unknown symbol 'x' at D2")
    assert empty.error == "<text>, line 15: the board is empty"
    assert last.number == 4


def test_space_before_the_declaration_keeps_line_numbers():
    assert "line 14:" in list(parse("\n\n" + FILE))[1].error


@pytest.mark.parametrize(
    ("declared", "actual"), [("koi8-r", "koi8-r"), ("utf-8", "utf-16"), ("ISO-8859-1", "utf-8")]
)
def test_encodings(tmp_path, declared, actual):
    path = tmp_path / "levels.txt"
    path.write_bytes(FILE.replace("utf-8", declared).replace("Ann", "Анна").encode(actual))
    assert load(path, strict=False)[3].author == "Анна"


def test_a_simple_entity_is_expanded():
    assert next(parse(with_doctype('[<!ENTITY a "Ann">]', "&a;"))).collection == "Ann"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FILE.replace("</Title>", "</Name>"), "line 3, column 24: bad XML: mismatched tag"),
        (FILE[:300], "bad XML"),
        ("<?xml version='1.0'?><other/>", "no <Level> element"),
        ("<SokobanLevels><Level><Level/></Level></SokobanLevels>", "inside another"),
        (with_doctype('[<!ENTITY a "x"><!ENTITY b "&a;&a;">]', "&b;"), "line 1: .* limit is one"),
        (with_doctype(f'[<!ENTITY a "{"x" * 2000}">]', "&a;" * 2000), "limit of 1,000,000"),
        (with_doctype('[<!ENTITY a SYSTEM "other.txt">]', "&a;"), "external"),
        (with_doctype('SYSTEM "other.dtd"', "&a;"), "line 2: undefined entity &a;"),
    ],
    ids=lambda value: value[-20:],
)
def test_unreadable(text, message):
    with pytest.raises(UnreadableInput, match=message):
        parse(text)
