"""Damaged files give levels or a clear error, however the bytes arrive."""

import random

import pytest
from damage import damage

from sokoban.errors import InvalidLevel, UnreadableInput
from sokoban.formats import boards, read_entries, sources, write_sok
from sokoban.model import Level, board_text, validity

BOARD = " #####\n##@ $.#\n #####"
SAMPLES = [
    f"Collection: Café\nAuthor: Ann\n\n1\n\n{BOARD}\nTitle: One\nComment:\nfree\nComment-End:\n\n"
    f"Solution\nrR\n\n; 2\n{BOARD}\n\nSolution: 2(r)\n",
    f"; 0\n{BOARD}\n\n; 1\n{BOARD}\n\n; 2\n{BOARD}\n",
    f"Title: One\n{BOARD}\n\nTitle: Two\n{BOARD}\n",
    "6#|#@$-.#|6#\n5#|#pbo#|5#\n5#|#@$.#|5#\n---\n5#|#@$.#|5#\n",
    '<?xml version="1.0" encoding="koi8-r"?>\n<!DOCTYPE x [<!ENTITY a "Ann">]>\n<SokobanLevels>'
    '<Title>&a;</Title><LevelCollection Copyright="é">\n'
    + '<Level Id="1"><L>#####</L>\n<L>#@$.#</L><L>#####</L></Level>\n' * 2
    + "</LevelCollection></SokobanLevels>",
]
SCRAPS = [
    *"#@+$*. ",
    *("Comment:\n", "Comment-End:\n", "::", "Title: ", "Solution\n"),
    *("Label: x\n", "lurd\n", "Dull\n", "&a;", "&#0;", "<L>", "</Level>", "<Level>", "> ", BOARD),
]
ENCODINGS = ["utf-8"] * 6 + ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]


def damaged(dice):
    text = damage(dice, dice.choice(SAMPLES), SCRAPS)
    data = bytearray(text.encode(dice.choice(ENCODINGS), "replace"))
    if data and dice.random() < 0.1:
        data[dice.randrange(len(data))] = dice.randrange(256)
    return bytes(data)


def read(path):
    try:
        return list(read_entries(path))
    except UnreadableInput as error:
        return str(error)


@pytest.mark.parametrize("seed", range(4))
def test_damaged_files(tmp_path, monkeypatch, seed):
    dice = random.Random(seed)
    path, copy = tmp_path / "in.sok", tmp_path / "out.sok"
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    for _ in range(150):
        path.write_bytes(damaged(dice))
        entries = read(path)
        with monkeypatch.context() as patch:
            patch.setattr(boards, "_LONG_RUN", 1)
            patch.setattr(boards, "_is_plain_board", lambda *_: False)
            assert read(path) == entries
        if isinstance(entries, str):
            assert entries.startswith(str(path))
            continue
        assert sources.count_entries(str(path)) == len(entries)
        assert all(entry.level or "line" in entry.error for entry in entries)
        write_sok(copy, entries)
        assert [entry.level for entry in read(copy)] == [entry.level for entry in entries]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
def test_blocks_may_end_anywhere(tmp_path, monkeypatch, encoding, ending):
    path = tmp_path / "in.sok"
    for sample in SAMPLES:
        path.write_bytes(sample.replace("\n", ending).encode(encoding))
        whole = read(path)
        assert all(entry.level for entry in whole)
        with monkeypatch.context() as patch:
            patch.setattr("sokoban.runtime.decoding._SAMPLE", 60)
            for size in (1, 2, 7):
                patch.setattr("sokoban.runtime.sources.BLOCK_SIZE", size)
                assert read(path) == whole


def test_the_quick_checks_of_a_board_agree_with_the_careful_ones(monkeypatch):
    def made(rows):
        try:
            return Level(rows).rows
        except InvalidLevel as error:
            return str(error)

    dice = random.Random(0)
    boards = []
    for _ in range(3000):
        squares = list("######\n#@ $.#\n# #  #\n######")
        for _ in range(dice.randrange(4)):
            squares[dice.randrange(len(squares))] = dice.choice(["", *"#   $.*+-\n"])
        boards.append(tuple("".join(squares).split("\n")))
    quick = list(map(made, boards))
    monkeypatch.setattr(board_text, "_is_canonical", lambda lines: False)
    monkeypatch.setattr(validity, "_is_plainly_playable", lambda rows: False)
    assert quick == list(map(made, boards))
    assert sum(isinstance(rows, tuple) for rows in quick) > 500
