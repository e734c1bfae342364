"""Release 6f1e005 must keep working: its API, its commands and the files that it wrote.

Each description (`*.txt`) is what the `describe` functions of these tests gave under that release,
less the attributes that its docs call private. That release also wrote the pickles and everything
in `files/` but `levels.xsb`. All of them are only ever added to: never edit or regenerate one to
make a test pass.
"""

import json
import shlex
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from sokoban.cli import main

HERE = Path(__file__).parent


@pytest.fixture
def released():
    """The lines of a description."""
    return lambda name: (HERE / name).read_text(encoding="utf-8").splitlines()


@pytest.fixture
def files(tmp_path, monkeypatch):
    """Work in a copy of `files/`, away from the user's own settings."""
    folder = shutil.copytree(HERE / "files", tmp_path / "files")
    monkeypatch.chdir(folder)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    return folder


@pytest.fixture
def run(files):
    """Run a command line in this process. An uncaught exception fails the test."""

    def invoke(command):
        words = shlex.split(command)
        result = CliRunner().invoke(main, words, catch_exceptions=False)
        lines = result.stdout.splitlines() if "--json" in words else []
        records = [json.loads(line) for line in lines]
        return SimpleNamespace(code=result.exit_code, err=result.stderr, records=records)

    return invoke
