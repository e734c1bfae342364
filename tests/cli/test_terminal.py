"""No control character from a file reaches the terminal."""

import re

import click
import pytest
from click.testing import CliRunner

from sokoban.cli import main
from sokoban.cli.output import Report
from sokoban.formats import Entry

NASTY = "a\x1b]0;b\x07\x9b2J\u202ec"
SHOWN = r"a\x1b]0;b\x07\x9b2J\u202ec"


def on_terminal(*words):
    return CliRunner().invoke(main, list(map(str, words)), color=True, catch_exceptions=False)


def test_any_command_is_filtered(monkeypatch):
    @click.command()
    def careless():
        print(NASTY)
        click.echo(NASTY, err=True)
        raise click.UsageError(NASTY)

    monkeypatch.setitem(main.commands, "careless", careless)
    result = on_terminal("careless")
    assert (result.stdout.count(SHOWN), result.stderr.count(SHOWN)) == (1, 2)


@pytest.mark.parametrize("command", ["check", "solve", "analyze", "pruning"])
def test_our_own_colours_pass(levels, command):
    out = on_terminal(command, levels("easy", f"Title: {NASTY}")).output
    assert "\x1b[1m" in out
    assert r"\x1b[" not in out
    assert re.sub("\x1b\\[[0-9]+m|\n", "", out).isprintable()


def test_a_title_in_converted_text(tmp_path):
    path = tmp_path / "in.tect"
    path.write_text(on_terminal("tectonic", "convert", "tectonics", "--level=1").stdout)
    path.write_text(re.sub("(?i)(title.*)", rf"\1{NASTY}", path.read_text()), encoding="utf-8")
    out = on_terminal("tectonic", "convert", path, "--format=tect").output
    assert "2J" in out
    assert out.replace("\n", "").isprintable()


def test_the_longest_statuses_fit_their_column(capsys):
    report = Report(["pushes"], as_json=False)
    for status in ("solved", "inconclusive", "plugin_error"):
        report.add(Entry(number=1, title="", level=None), status, {"pushes": 1})
    assert len(set(map(len, capsys.readouterr().out.splitlines()[1:]))) == 1
