import json
import os
import sys

import pytest
from click.testing import CliRunner

from sokoban import sudoku, tectonic
from sokoban.cli import main


def pages_of(path):
    return pytest.importorskip("pypdf").PdfReader(path).pages


@pytest.fixture
def reportlab():
    pytest.importorskip("reportlab")


@pytest.mark.parametrize("content", [None, b"", b"hello\n", bytes(range(256)), b"11" + b"." * 79])
@pytest.mark.parametrize("kind", ["sudoku", "tectonic"])
def test_a_file_that_cannot_be_opened_changes_nothing(start_puzzle, tmp_path, kind, content):
    player = start_puzzle(kind)
    player.ask("return return")
    before = player.state
    if content is not None:
        (tmp_path / "bad.txt").write_bytes(content)
    player.drop(tmp_path / "bad.txt")
    assert "bad.txt cannot be opened" in player.message
    player.paste("not a puzzle")
    assert f"not a {kind}" in player.message
    assert player.state is before


@pytest.mark.parametrize(("api", "name"), [(sudoku, "graded"), (tectonic, "tectonics")])
def test_a_puzzle_is_pasted(start_puzzle, api, name):
    puzzle = api.load(name)[3]
    player = start_puzzle(puzzle.kind.name)
    player.ask("pagedown return return")
    player.paste(puzzle.to_text().replace("\n", "\r\n"))
    assert player.state.puzzle == puzzle
    player.ask("ctrl+o tab down return")
    assert (player.document.index, len(player.state.computed)) == (1, 1)


@pytest.mark.parametrize("kind", ["sudoku", "tectonic"])
def test_work_survives_closing_and_changing_puzzles(start_puzzle, kind):
    first = start_puzzle(kind)
    first.ask("pagedown return return s return return v")
    state, stored = first.state, first.document.session.trials
    first.ask("pagedown pageup")
    assert first.state == state
    first.app.close()
    second = start_puzzle(kind)
    assert (second.state, second.document.session.trials, second.document.index) == (
        state,
        stored,
        1,
    )
    assert not second.document.preferences.candidates


def test_a_half_drawn_tectonic_survives_closing(start_puzzle, save_folder):
    first = start_puzzle("tectonic")
    first.ask("ctrl+n return shift+right")
    first.document.update(2)
    first.ask("shift+down")
    first.app.close()
    second = start_puzzle("tectonic")
    assert second.state.shape.borders == {(0, 1), (0, 6)}
    assert second.document.session.mode == "borders"
    assert len(list((save_folder / "tectonic").glob("*.json"))) == 2  # it, and the settings


@pytest.mark.parametrize(
    ("change", "word"), [({"version": 3}, "newer"), ({"sheet": {"box": [3, 3]}}, "damaged")]
)
def test_unusable_work_is_set_aside(start_puzzle, save_folder, change, word):
    first = start_puzzle()
    first.ask("return return")
    first.app.close()
    (file,) = (each for each in save_folder.glob("sudoku/*.json") if each.stem != "settings")
    file.write_text(json.dumps(json.loads(file.read_text()) | change))
    second = start_puzzle()
    assert word in second.message
    assert not second.state.worked
    assert list(save_folder.glob(f"sudoku/*.{word}-1"))


def test_saving_asks_before_it_replaces_a_file(start_puzzle, tmp_path):
    (tmp_path / "old.sdk").write_text("precious")
    player = start_puzzle()
    player.press("ctrl+s")
    player.type("missing/old\r")
    assert "Nothing was saved" in player.app.screen.notice.text
    player.press("ctrl+backspace")
    player.type("old\r")
    assert (tmp_path / "old.sdk").read_text() == "precious"
    player.press("return")
    assert sudoku.load(tmp_path / "old.sdk") == [player.state.puzzle]


def test_the_preview_arranges_removes_and_saves(start_puzzle, tmp_path, reportlab):
    player = start_puzzle()
    player.press("ctrl+p")
    preview = player.app.screen
    before = preview.rect_of(preview.items[0])
    player.drag_pixels(before.center, before.move(-40, -90).center)
    assert preview.rect_of(preview.items[0]).y == pytest.approx(before.y - 90, abs=1)
    for command in ("add next", "add next", "add next", "arrange:2", "solutions", "paper:letter"):
        player.click_button(command)
    player.click(preview.rect_of(preview.items[1]).center)
    player.press("delete ctrl+s")
    player.type("out\r")
    player.settle()
    pages = pages_of(tmp_path / "out.pdf")
    assert [page.extract_text().count("seed") for page in pages] == [1, 2, 1, 2]
    assert pages[0].mediabox.width == 612


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")
def test_the_preview_prints_on_the_chosen_printer(start_puzzle, tmp_path, monkeypatch, reportlab):
    for name, script in (("lpstat", "echo hall; echo attic"), ("lp", 'cat > "$2.job"')):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    player = start_puzzle()
    player.ask("ctrl+p")
    player.click_button("printer")
    player.click_button("send")
    player.settle()
    assert (tmp_path / "attic.job").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(("api", "name"), [(sudoku, "graded"), (tectonic, "tectonics")])
def test_print_writes_givens_then_solutions(tmp_path, reportlab, api, name):
    puzzle, out = api.load(name)[4], tmp_path / "out.pdf"
    options = ["--level", "1-5", "--per-page", "4", "--solutions", "-o", str(out)]
    assert CliRunner().invoke(main, [puzzle.kind.name, "print", name, *options]).exit_code == 0
    pages = pages_of(out)
    assert len(pages) == 4
    assert not pages[0].images
    for page, digits in ((pages[1], puzzle.givens), (pages[3], api.solve(puzzle).found[0])):
        printed = page.extract_text().split("\n", 1)[1]
        assert "".join(printed.split()) == "".join(str(digit) for digit in digits if digit)


def test_print_reports_a_bad_puzzle_and_keeps_titles(tmp_path, reportlab):
    file, out = tmp_path / "some.sdm", tmp_path / "out.pdf"
    file.write_text(f"11{'.' * 79}\n{'.' * 81} # Łódź (<b>) Привет\n", encoding="utf-8")
    result = CliRunner().invoke(main, ["sudoku", "print", str(file), "--solutions", "-o", str(out)])
    assert result.exit_code == 2
    assert "puzzle 1" in result.stderr
    assert "several solutions: 2. Łódź (<b>) Привет" in pages_of(out)[1].extract_text()
    assert CliRunner().invoke(main, ["sudoku", "print", str(file), "-o", str(file)]).exit_code == 2
    assert file.read_bytes().startswith(b"11")


def test_play_refuses_a_bad_file_before_it_opens_a_window(tmp_path):
    result = CliRunner().invoke(main, ["tectonic", "play", str(tmp_path / "none.tect")])
    assert result.exit_code == 2
    assert "no such file" in result.stderr
