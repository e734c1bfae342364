import re
from pathlib import Path

from sokoban import sudoku
from sokoban.puzzles.common.config_reading import read_toml

PAGE = (Path(__file__).parents[3] / "docs" / "sudoku.md").read_text(encoding="utf-8")


def block(language):
    return re.search(f"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def test_the_python_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(block("python"), {})
    assert capsys.readouterr().out.startswith("unique Hard\n")
    assert "[State]" in (tmp_path / "game.sdk").read_text()


def test_the_configuration_example_reads():
    config = read_toml(sudoku.default_config(), block("toml"))
    assert [each.id for each in config.select("Uniqueness") if each.enabled] == ["bug-plus-1"]
