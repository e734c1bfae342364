from dataclasses import replace

import pytest

from sokoban import UnreadableInput, sudoku
from sokoban.puzzles.common.files import read_drafts
from sokoban.puzzles.sudoku.kind import KIND

PUZZLE = sudoku.load("graded")[20]
LINE = "".join(str(digit or ".") for digit in PUZZLE.givens)
ROWS = [LINE[start : start + 9] for start in range(0, 81, 9)]
GAME = PUZZLE.after(*sudoku.explain(PUZZLE, up_to="ssts").steps[:12])
GAME = replace(
    GAME, struck=tuple((i, left[0]) for i, left in enumerate(GAME.candidates) if left)[:3]
)


def banded(rows, rule):
    return "\n".join([*rows[:3], rule, *rows[3:6], rule, *rows[6:]])


def thirds(row, bar, gap=""):
    return bar.join(gap.join(row[start : start + 3]) for start in (0, 3, 6))


def outcomes(tmp_path, text):
    path = tmp_path / "puzzles.txt"
    path.write_text(text, encoding="utf-8")
    found = []
    for draft in read_drafts(KIND, path):
        try:
            found.append(draft.parse(KIND))
        except sudoku.InvalidPuzzle as error:
            found.append(str(error))
    return found


BARRED = [thirds(row, "|") for row in ROWS]
SPACED = [f"| {thirds(row, ' | ', ' ')} |" for row in ROWS]
SPELLINGS = {
    "zeros": LINE.replace(".", "0"),
    "comment": f"{LINE} # a comment, with 12 digits",
    "metadata": f"{LINE},11.9,author",
    "table": f'id,puzzle,level\n7,"{LINE}",Hard',
    "numbers": " ".join(LINE.replace(".", "0")),
    "slashes": "/".join(ROWS),
    "runs": " ".join(ROWS),
    "rows": "\n".join(ROWS),
    "euler": "Grid 01\n" + "\n".join(ROWS).replace(".", "0"),
    "double-spaced": "\n\n".join(ROWS),
    "sadman": "#AAn author\n[Puzzle]\n" + "\n".join(ROWS) + "\n[Colours]\n0,0,1\n",
    "old ss": "\n".join(ROWS).replace(".", "X"),
    "ss": banded(BARRED, "-" * 11),
    "framed ss": f" *-----------*\n{banded([f' |{r}|' for r in BARRED], ' |---+---+---|')}\n *---*",
    "boxed": f".-------.-------.-------.\n{banded(SPACED, ':-------+-------+-------:')}\n'-------'",
    "dotted rules": banded(SPACED, "." * 25),
    "box drawing": banded([row.replace("|", "│") for row in SPACED], "├───────┼───────┼───────┤"),
    "gaps": banded([thirds(row, "  ", " ") for row in ROWS], ""),
    "triples": banded([thirds(row, " ") for row in ROWS], ""),
    "spreadsheet": "\n".join(",".join(row).replace(".", "") for row in ROWS),
    "tabs": "\n".join("\t".join(row) for row in ROWS),
    "trailing commas": "\n".join(",".join(row) + "," for row in ROWS),
    "lists": "\n".join(f"[{', '.join(row.replace('.', '0'))}]," for row in ROWS),
    "library": f":0000:x:{LINE}:::",
    "dashes": LINE.replace(".", "-"),
    "stars": "\n".join(map(" ".join, ROWS)).replace(".", "*"),
    "puzzlekit": "9 9\n" + "\n".join(map(" ".join, ROWS)).replace(".", "-"),
    "pasted": "\n".join("\t".join(row).replace(".", "") for row in ROWS),
    "trailing tabs": "\n".join("\t".join(row) + "\t" for row in ROWS),
    "cells in boxes": f"\n{'+---' * 9}+\n".join(f"| {' | '.join(r)} |" for r in ROWS).replace(
        ".", " "
    ),
}


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_spellings_of_one_puzzle(text):
    assert sudoku.parse(text) == PUZZLE


@pytest.mark.parametrize("name", [name for name in SPELLINGS if name != "table"])
@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_puzzles_follow_each_other(tmp_path, name, between):
    assert outcomes(tmp_path, between.join([SPELLINGS[name]] * 3)) == [PUZZLE] * 3


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_windows_files(tmp_path, encoding):
    path = tmp_path / "game.sdk"
    path.write_bytes("\r\n".join(["#DCafé", "#LHard", *ROWS, "", ""]).encode(encoding))
    (puzzle,) = sudoku.load(path)
    assert (puzzle, puzzle.title, puzzle.notes) == (PUZZLE, "Café", (("level", "Hard"),))


@pytest.mark.parametrize("format", ["sdk", "ss", "library", "sdx"])
def test_a_saved_game_keeps_givens_entries_and_candidates(format):
    game = sudoku.parse(GAME.to_text(format))
    assert GAME.entries
    assert (game.givens, game.entries) == (GAME.givens, GAME.entries)
    assert game.candidates == GAME.candidates


def test_a_saved_game_keeps_clashing_entries_and_emptied_cells(tmp_path):
    first, second = [cell for cell in range(9) if not PUZZLE.givens[cell]][:2]
    emptied = tuple((second, digit) for digit in PUZZLE.candidates[second])
    game = replace(PUZZLE, entries=((first, max(PUZZLE.givens[:9])),), struck=emptied)
    sudoku.save(tmp_path / "game.sdk", [game, GAME, PUZZLE, game])
    assert sudoku.load(tmp_path / "game.sdk") == [game, GAME, PUZZLE, game]


def test_pencil_marks_tell_last_candidates_from_filled_cells():
    for puzzle in (PUZZLE, sudoku.explain(PUZZLE, up_to="default").reached):
        read = sudoku.parse(puzzle.to_text("pencil"))
        assert read.to_text("pencil") == puzzle.to_text("pencil")
        assert sudoku.solve(read).solution == sudoku.solve(PUZZLE).solution


def test_pencil_marks_can_be_the_whole_puzzle():
    solution = sudoku.solve(PUZZLE).solution
    cells = [[f"{d}{d % 9 + 1}" for d in row] for row in solution]
    cells[0][0] = cells[0][0][0]
    puzzle = sudoku.parse("\n".join(map(" ".join, cells)))
    assert not any(puzzle.givens)
    assert (sudoku.solve(puzzle).status, sudoku.solve(puzzle).solution) == ("unique", solution)
    assert sudoku.parse(puzzle.to_text()) == puzzle
    assert sudoku.rate(puzzle).level == "Easy"


@pytest.mark.parametrize(
    "box", [(2, 2), (2, 3), (3, 2), (2, 4), (3, 3), (2, 5), (3, 4), (4, 3), (2, 7), (3, 5), (4, 4)]
)
def test_every_size_reads_back(tmp_path, box):
    puzzle = sudoku.generate(seed=2, box=box)
    game = puzzle.after(*sudoku.explain(puzzle).steps[:3])
    cell = game.digits.index(0)
    game = replace(game, struck=((cell, game.candidates[cell][0]),))
    empty = replace(puzzle, givens=bytes(len(puzzle.givens)))
    low = replace(puzzle, givens=bytes(d * (d < 4) for d in puzzle.givens))
    high = replace(puzzle, givens=bytes(d * (d > 9) for d in puzzle.givens))
    for format in ("line", "sdk", "grid"):
        for zeros in (False, True):
            sudoku.save(tmp_path / "all", [puzzle, low, puzzle, high, empty], format, zeros=zeros)
            assert sudoku.load(tmp_path / "all") == [puzzle, low, puzzle, high, empty]
    assert sudoku.parse(game.to_text()) == game
    assert sudoku.from_rows(puzzle.rows, box=box) == sudoku.parse(str(puzzle)) == puzzle


@pytest.mark.parametrize("symbols", ["0123456789ABCDEF", "abcdefghijklmnop", "123456789abcdefg"])
def test_alphabets_of_sixteen(symbols):
    puzzle = sudoku.generate(seed=2, size=16)
    rows = ["".join(f".{symbols}"[digit] for digit in row) for row in puzzle.rows]
    for text in ("\n".join(rows), "".join(rows), "\n".join(map(" ".join, rows))):
        assert sudoku.parse(text) == puzzle


@pytest.mark.parametrize("symbols", ["123456789ABCDEFGHIJKLMNOP", "ABCDEFGHIJKLMNOPQRSTUVWXY"])
def test_alphabets_of_twenty_five(symbols):
    rows = [
        [(5 * r + r // 5 + c) % 25 + 1 if r == 0 or c % 3 else 0 for c in range(25)]
        for r in range(25)
    ]
    texts = ["".join(f".{symbols}"[digit] for digit in row) for row in rows]
    assert sudoku.parse("\n".join(texts)) == sudoku.parse("".join(texts)) == sudoku.from_rows(rows)


@pytest.mark.parametrize("size", [12, 16])
@pytest.mark.parametrize("blank", ".-_x")
def test_digits_may_start_at_zero(size, blank):
    puzzle = sudoku.generate(seed=2, size=size)
    rows = ["".join(f"{blank}0123456789ABCDEF"[digit] for digit in row) for row in puzzle.rows]
    assert sudoku.parse("\n".join(rows)) == sudoku.parse("".join(rows)) == puzzle


@pytest.mark.parametrize("empty", [0, 4, 8])
@pytest.mark.parametrize(("gap", "blank"), [("", "-"), (" ", "-"), ("\t", "")])
def test_an_empty_row_is_no_border(tmp_path, empty, gap, blank):
    rows = [(0,) * 9 if index == empty else row for index, row in enumerate(PUZZLE.rows)]
    lines = [gap.join(str(digit or blank) for digit in row) for row in rows]
    for text in ("\n".join(lines), banded(lines, "-" * 21)):
        assert outcomes(tmp_path, f"{text}\n\n{text}") == [sudoku.from_rows(rows)] * 2


@pytest.mark.parametrize("spare", [",,,,,,,,", "\t\t\t", "\t" * 8])
def test_titles_and_bare_separators_are_no_rows(tmp_path, spare):
    table = "\n".join(map(",".join, ROWS)).replace(".", "0")
    text = f"My puzzles,,,,,,,,\n{spare}\n{table}\n{spare}\n{table}\n{spare}\n{LINE}\n{spare}\n"
    assert outcomes(tmp_path, text) == [PUZZLE] * 3


def test_a_faulty_puzzle_is_not_taken_for_a_file_name_or_for_notes(tmp_path):
    (tmp_path / "short.txt").write_text(LINE[:80])
    for source in (LINE[:80], tmp_path):
        with pytest.raises(sudoku.InvalidPuzzle, match="80 cells, not 81"):
            sudoku.load(source)


def test_a_puzzle_names_its_cells_and_houses():
    assert PUZZLE.cell_name(11) == "r2c3"
    assert PUZZLE.houses[PUZZLE.blocks[4][8]].name == "box 6"
    with pytest.raises(sudoku.InvalidConfig, match="boxes of 3x2 do not fit a 9x9"):
        sudoku.generate(size=9, box=(3, 2))


def test_small_puzzles_one_a_line(tmp_path):
    puzzles = [sudoku.generate(seed=seed, size=4) for seed in range(20)]
    text = "\n".join(puzzle.to_text("line")[:16] for puzzle in puzzles)
    assert outcomes(tmp_path, text) == puzzles


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (LINE[:80], "line 2: 80 cells, not 81"),
        (LINE + "1", "line 2: 82 cells, not 81"),
        ("x" * 81, "line 2: 'x' in r1c1"),
        ("12345", "line 2: 5 cells"),
        (LINE[:10] + "x" + LINE[11:], "line 2: 'x' in r2c2"),
        (LINE[:10] + "A" + LINE[11:], "line 2: 'A' in r2c2"),
        (LINE[:40] + "²" + LINE[41:], "line 2: '²' in r5c5"),
        ("5...5" + "." * 76, "line 2: r1c1 and r1c5 are both 5, but share row 1"),
        ("not a puzzle", "line 2: 'not a puzzle' is not a sudoku"),
        ("\n".join(ROWS[:8]), "line 9: the grid ends at row 8 of 9"),
        ("\n".join([ROWS[0][:8], *ROWS[1:]]), "line 2: 8 cells in a row, not 9"),
        ("\n".join([*ROWS[:4], "..?......", *ROWS[5:]]), "line 6: '?' in r5c3"),
        ("\n".join([*ROWS, "", "I993"]), "line 12: I993 names no cell"),
        (f":0000:x:{LINE}:30 4:::", "line 2: '30' is not a digit, a row and a column"),
        (f":0000:x:{LINE[1:]}:::", "line 2: the grid has 80 cells"),
    ],
)
def test_a_bad_puzzle_is_named_and_spares_its_neighbours(tmp_path, bad, message):
    before, error, after = outcomes(tmp_path, f"{LINE}\n{bad}\n{LINE}\n")
    assert before == after == PUZZLE
    assert error.startswith(message)


def test_a_short_grid_does_not_borrow_rows_from_the_next(tmp_path):
    error, puzzle = outcomes(tmp_path, "\n".join([*ROWS[:8], "", *ROWS]))
    assert (error, puzzle) == ("line 8: the grid ends at row 8 of 9", PUZZLE)


def test_folders_pass_over_other_files(tmp_path):
    (tmp_path / "README.md").write_text("Some 9x9 puzzles, from 2024.\n")
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\0\0")
    (tmp_path / "b10.txt").write_text(LINE)
    sudoku.save(tmp_path / "b9.sdk", GAME)
    assert sudoku.load(tmp_path) == [GAME, PUZZLE]
    (tmp_path / "c.sdm").write_text("")
    with pytest.raises(sudoku.InvalidPuzzle, match=r"puzzle 3: .*c\.sdm: there are no puzzles"):
        sudoku.load(tmp_path)
    with pytest.raises(UnreadableInput, match="bundled: graded"):
        sudoku.load(tmp_path / "missing")
