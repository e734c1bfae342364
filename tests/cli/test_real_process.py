"""What only a real process shows: pipes, encodings, terminals and imports."""

import os
import signal
import subprocess
import sys

import pytest
from batch_parts import ENDLESS

SOKOBAN = [sys.executable, "-m", "sokoban"]


def test_version():
    done = subprocess.run([*SOKOBAN, "--version"], capture_output=True, text=True, check=True)
    assert done.stdout.startswith("sokoban ")


def test_a_closed_pipe_ends_the_command_quietly(levels):
    reading, writing = os.pipe()
    os.close(reading)
    command = [*SOKOBAN, "solve", levels("easy", "easy")]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_titles_that_the_terminal_cannot_encode(levels):
    command = [*SOKOBAN, "check", levels("easy", "Title: 倉庫番")]
    environment = {**os.environ, "PYTHONIOENCODING": "latin-1"}
    done = subprocess.run(command, capture_output=True, env=environment)
    assert (done.returncode, done.stderr) == (0, b"")
    assert rb"\u5009" in done.stdout


def test_solving_imports_nothing_heavy(levels):
    command = [sys.executable, "-X", "importtime", "-m", "sokoban", "solve", levels("easy")]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in imported
    assert not imported & {"rich", "numpy", "scipy", "matplotlib", "importlib.metadata"}
    assert not imported & {"subprocess", "sqlite3", "pickle"}


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("others", [0, 2])
def test_a_terminal_shows_progress_and_ctrl_c_ends_the_search(levels, others):
    screen, terminal = os.openpty()
    file = levels(*["easy"] * others, *[ENDLESS] * (1 + others))
    command = [*SOKOBAN, "solve", file, "--optimal=moves", "--time-limit=60", "--json"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=terminal,
        env={"TERM": "xterm", "COLUMNS": "80"},
    ) as process:
        os.close(terminal)
        shown = b""
        wanted = [b"Level 3", b"bound", b"2 of 5 levels", b"left"] if others else [b"bound"]
        while not all(word in shown for word in wanted):
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        out, _ = process.communicate()
    os.close(screen)
    assert f"Level {others + 1}".encode() in shown
    assert b"nodes" in shown
    assert (process.returncode, len(out.splitlines())) == (130, others or 1)
