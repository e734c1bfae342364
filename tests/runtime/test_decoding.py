"""Bytes become the text that their author saw."""

import codecs

import pytest

from sokoban.errors import UnreadableInput
from sokoban.runtime.decoding import decode, decode_blocks

BOARD = "######\n#@ $.#\n######\n"
WESTERN = ["José Muñoz", "naïve", "£5", "«Salut»", "Così", "It\u2019s 25°", "#\xa0\xa0$\xa0#", "é"]
WESTERN += ["Bonzaï", "¼ ½ ¾", "§ 3 µ²", "Søren, Così, naïve"]


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        *((title, "cp1252") for title in WESTERN),
        ("Пыльный чердак", "cp1251"),
        ("Пыльный чердак", "koi8-r"),
        ("Пыльный чердак", "cp866"),
        ("Η αποθήκη", "cp1253"),  # noqa: RUF001
        ("倉庫番の問題", "shift_jis"),
        ("推箱子第一关", "gbk"),
        ("창고지기 문제", "euc-kr"),
        ("โกดังเก็บของเก่า", "cp874"),
    ],
)
def test_code_pages(title, encoding):
    text = f"{title}\n{BOARD * 50}"
    assert decode(text.encode(encoding), "file") == text


def test_the_last_byte_may_be_the_first_beyond_ascii():
    assert decode(f"{BOARD}Café".encode("cp1252"), "file") == f"{BOARD}Café"


@pytest.mark.parametrize("form", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("text", [BOARD, f"第一の上\n{BOARD}", f"上\n{BOARD}", "1.3." * 4, "a = 1"])
def test_unicode(form, mark, text):
    assert decode((mark + text).encode(form), "file") == text


@pytest.mark.parametrize(
    "opening", ['<?xml version="1.0" encoding="ISO-8859-2"?>', "<html><meta charset=iso-8859-2>"]
)
@pytest.mark.parametrize("saved_as", ["iso8859-2", "utf-8"])
def test_a_declared_code_page(opening, saved_as):
    text = f"{opening}<a>Łódź</a>"
    assert decode(text.encode(saved_as), "file") == text


def test_a_mark_outweighs_a_damaged_byte():
    assert decode(codecs.BOM_UTF8 + "é".encode() + b"\xff", "file") == "é\ufffd"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251", "shift_jis"])
def test_a_late_title_may_be_cut_by_a_block(encoding):
    title = "倉庫番の問題" if encoding == "shift_jis" else "Пыльный чердак"
    start, rest = (BOARD * 500).encode(), f"{title}\n{title}\n".encode(encoding)
    blocks = [start, rest[:-2], rest[-2:], start, rest]
    assert "".join(decode_blocks(blocks, "file")) == b"".join(blocks).decode(encoding)


def test_joined_files_may_change_from_utf8_to_a_code_page():
    first, second = f"Größe\n{BOARD * 500}", f"José Muñoz\n{BOARD}"
    blocks = [first.encode(), second.encode("cp1252")]
    assert "".join(decode_blocks(blocks, "file")) == first + second


def test_binary_data():
    with pytest.raises(UnreadableInput, match="file: binary data"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x10\0\0\0\x10\x08\x06\0\0\0", "file")
