"""Inputs of any length are read a little at a time."""

import gc
import io
import itertools
import tracemalloc

import pytest

from sokoban.errors import UnreadableInput
from sokoban.formats import boards, lines, parse, read_entries, slc, sources
from sokoban.formats.writer import write_sok
from sokoban.runtime import decoding

BOARD = "#####\n#@$.#\n#####\n"
XML_LEVEL = "<Level><L>#####</L><L>#@$.#</L><L>#####</L></Level>"


class Endless(io.RawIOBase):
    def __init__(self, head, repeated):
        self.blocks = itertools.chain([head + repeated], itertools.repeat(repeated))

    def readable(self):
        return True

    def read(self, size):
        return next(self.blocks).encode()


@pytest.fixture
def endless(monkeypatch):
    def start(head, repeated):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(Endless(head, repeated)))
        return read_entries("-")

    return start


@pytest.mark.parametrize(
    ("head", "level"),
    [
        ("", f"; 1\n{BOARD}\n"),
        ("", "5#|#@$.#|5#\n"),
        ("Comment: never closed\n", f"{BOARD}\n"),
        ("", f"Title: Above\n{BOARD}\n"),
        ("<SokobanLevels>", XML_LEVEL),
    ],
    ids=range(5),
)
def test_memory_stays_flat(endless, monkeypatch, head, level):
    for module, name in ((boards, "_LONG_RUN"), (lines, "_LONGEST_BLOCK"), (slc, "_SAMPLE")):
        monkeypatch.setattr(module, name, 10)
    entries = endless(head, level)
    assert all(entry.level for entry in itertools.islice(entries, 500))
    tracemalloc.start()
    count = sum(1 for _ in itertools.islice(entries, 500))
    gc.collect()
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 500
    assert held < 50_000


@pytest.mark.parametrize(
    ("head", "filler"),
    [("", "#"), ("", " "), ("", "y\n"), (BOARD, "\n"), ("<SokobanLevels>", "<a/>")],
    ids=range(5),
)
def test_endless_text_without_levels_is_refused(endless, monkeypatch, head, filler):
    monkeypatch.setattr(decoding, "MAX_INPUT", 20_000)
    monkeypatch.setattr(boards, "_MAX_LINES", 2000)
    with pytest.raises(UnreadableInput, match=r"standard input.*larger than the limit"):
        list(endless(head, filler * 100))


@pytest.mark.parametrize("level", ["Title: {}\n" + BOARD + "\n", BOARD + "Title: {}\n\n"])
def test_titles_in_a_long_file_stay_with_their_boards(level):
    opening = "" if level.startswith("Title") else "Title: The set\n\n"
    titles = [f"Room {number}" for number in range(300)]
    assert [x.title for x in parse(opening + "".join(map(level.format, titles)))] == titles


def test_an_old_encoding_may_show_late(tmp_path):
    path = tmp_path / "set.sok"
    path.write_bytes(f"{BOARD}{'text ' * 30_000}\n\nCafé\n{BOARD}".encode("cp1252"))
    assert [entry.title for entry in read_entries(path)] == ["", "Café"]


def test_utf16_without_a_mark_may_hold_chinese(tmp_path):
    path = tmp_path / "set.sok"
    path.write_bytes(f"第一\n{BOARD}".encode("utf-16-le"))
    assert [entry.title for entry in read_entries(path)] == ["第一"]


@pytest.mark.parametrize("declared", ["hex", "idna", "punycode", "unicode_escape", "cp037", "no"])
def test_a_declared_encoding_that_is_no_character_set(tmp_path, declared):
    path = tmp_path / "set.slc"
    text = f'<?xml version="1.0" encoding="{declared}"?><a><Title>é</Title>{XML_LEVEL}</a>'
    path.write_bytes(text.encode("cp1252"))
    assert [entry.collection for entry in read_entries(path)] == ["é"]


def test_a_long_file_is_written_and_counted(tmp_path, monkeypatch):
    monkeypatch.setattr("sokoban.formats.writer._BLOCK", 100)
    write_sok(tmp_path / "1.sok", parse(f"{BOARD}\n" * 50))
    (tmp_path / "2.sok").touch()
    (tmp_path / "README").write_text("Words")
    assert len(list(read_entries(tmp_path))) == sources.count_entries(str(tmp_path)) == 51
    assert sources.count_entries(str(tmp_path), 7) == 7
