"""A damaged puzzle file gives puzzles or a clear error, in every format."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest
from damage import damage

from sokoban.errors import InvalidConfig, InvalidPuzzle, UnreadableInput
from sokoban.puzzles.common.files import read_drafts
from sokoban.puzzles.common.kind import kind_named

PUZZLES = {
    "sudoku": ["1..4.4.22..3..2.", "12345678." + "." * 62 + "9........1"],
    "tectonic": ["2 3\n1 - -\n- - 2\n1 1 2\n1 1 2\n"],
}
SCRAPS = [
    *".0x*+!aAzZ5",
    "[Puzzle]\n",
    "[State]\n",
    "begin\n",
    "end\n",
    "title: ",
    "size ",
    "0 0\n",
]
ROUNDS = 60


@pytest.mark.parametrize(
    ("name", "format"), [(name, format) for name in PUZZLES for format in kind_named(name).formats]
)
def test_damaged_files(tmp_path, name, format):
    kind, dice, path = kind_named(name), random.Random(format), tmp_path / "puzzles.txt"
    samples = []
    for text in PUZZLES[name]:
        puzzle = replace(kind.parse(text, 1), title="Café")
        (one, digits), *_, (other, more) = (x for x in enumerate(puzzle.candidates) if x[1])
        played = replace(puzzle, entries=((one, digits[0]),), struck=((other, more[0]),))
        with suppress(InvalidConfig):  # some formats hold only 9x9
            samples += [puzzle.to_text(format), played.to_text(format)]
    read = 0
    for _ in range(ROUNDS):
        text = "\n".join(dice.choices(samples, k=dice.randint(1, 2)))
        path.write_bytes(damage(dice, text, SCRAPS).encode())
        try:
            drafts = list(read_drafts(kind, path))
        except UnreadableInput:
            continue
        for draft in drafts:
            try:
                puzzle = draft.parse(kind)
            except InvalidPuzzle:
                continue
            read += 1
            saved = kind.parse(puzzle.to_text(kind.saved_format), 1)
            assert (saved.givens, saved.candidates) == (puzzle.givens, puzzle.candidates)
    assert read > ROUNDS / 10
