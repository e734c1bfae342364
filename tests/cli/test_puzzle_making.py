import re

import pytest

from sokoban import sudoku, tectonic
from sokoban.cli.puzzles import maker
from sokoban.runtime.interrupts import Terminated


@pytest.mark.parametrize(("api", "name"), [(sudoku, "Skyscraper"), (tectonic, "Mixed Chain")])
def test_generate_takes_a_technique(run, api, name):
    kind = api.default_config().kind.name
    (record,) = run(kind, "generate", "--technique", name, "--seed", 1, "--json").records
    path = api.explain(api.parse(record["text"]))
    assert name in [each.name for each in path.techniques]
    assert (record["status"], record["score"]) == ("generated", path.score)


def test_a_rare_technique_shows_progress_and_ends_at_the_limit(run, monkeypatch):
    monkeypatch.setattr(maker, "_SILENT_SECONDS", 0)
    result = run("sudoku", "generate", "--technique", "franken-x-wing", "--time-limit", 1, "--json")
    assert (result.code, result.records[0]["status"]) == (3, "failed")
    assert "Franken X-Wing: 1 tried, 0 of 1 s" in result.err
    assert "no puzzle that needs Franken X-Wing turned up in 1 s" in result.err


def test_the_time_limit_ends_a_search_for_a_level(run):
    result = run("sudoku", "generate", "--size", 4, "--level", "hard", "--time-limit", 0.001)
    assert result.code == 3
    assert "no Hard puzzle turned up in 0.001 s" in result.err


def test_a_booklet_goes_from_easy_to_hard_with_the_solutions_at_the_back(run, tmp_path):
    pytest.importorskip("reportlab")
    reader, out = pytest.importorskip("pypdf").PdfReader, tmp_path / "book.pdf"
    options = ["--count", 6, "--seed", 1, "--title", "Łódź <b>", "-o", out]
    assert run("sudoku", "booklet", *options).code == 0
    *front, back = [page.extract_text() for page in reader(out).pages]
    assert len(front) == 2
    assert "Łódź <b>: solutions" in back

    def grids(pages):
        body = "".join(page[: page.index("Łódź")] for page in pages)
        parts = re.split(r"(\d+\. [A-Z][a-z]+)", body)
        return parts[1::2], [re.sub(r"\D", "", part) for part in parts[2::2]]

    levels = ["Easy", "Easy", "Medium", "Medium", "Hard", "Hard"]
    made = [sudoku.generate(level, seed=seed) for seed, level in enumerate(levels, 1)]
    made.sort(key=lambda each: (levels.index(sudoku.rate(each).level), sudoku.rate(each).score))
    captions = [f"{number}. {level}" for number, level in enumerate(levels, 1)]
    givens = ["".join(str(digit) for digit in each.givens if digit) for each in made]
    solutions = ["".join(map(str, sudoku.solve(each).found[0])) for each in made]
    assert grids(front) == (captions, givens)
    assert grids([back]) == (captions, solutions)


def test_an_interrupted_booklet_keeps_the_finished_puzzles(run, tmp_path, monkeypatch):
    pytest.importorskip("reportlab")
    reader, out = pytest.importorskip("pypdf").PdfReader, tmp_path / "book.pdf"

    def make(self, level, seed):
        if seed == 3:
            raise Terminated
        return sudoku.generate(level, seed=seed)

    monkeypatch.setattr("sokoban.cli.puzzles.maker.Maker.make", make)
    result = run("sudoku", "booklet", "--seed", 1, "-o", out)
    assert result.code == 143
    assert "Saved 2 puzzles" in result.err
    assert re.findall(r"\d\. Easy", reader(out).pages[0].extract_text()) == ["1. Easy", "2. Easy"]


@pytest.mark.parametrize(
    ("level", "message"), [("hard-easy", "Easy-Hard"), ("easy-hrd", "'Hard'"), ("easy-", "level")]
)
def test_a_booklet_refuses_a_bad_range(run, tmp_path, level, message):
    pytest.importorskip("reportlab")
    result = run("tectonic", "booklet", "--level", level, "-o", tmp_path / "book.pdf")
    assert result.code == 2
    assert message in result.err
    assert not (tmp_path / "book.pdf").exists()
