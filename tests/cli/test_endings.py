"""Commands that are terminated, or run out of memory."""

import errno
import json
import signal
import subprocess
import sys

import pytest

import sokoban
from sokoban.runtime import interrupts
from sokoban.runtime.interrupts import Terminated, termination_interrupts, uninterrupted

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs SIGTERM")


def terminated(*words):
    """The records printed by a command that gets SIGTERM twice after its first, as by `timeout`."""
    command = [sys.executable, "-m", "sokoban", *words, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        lines = [process.stdout.readline()]
        process.terminate()
        process.terminate()
        lines += process.stdout
        assert process.stderr.read().endswith(b"Interrupted.\n")
    assert process.returncode == 143
    return list(map(json.loads, lines))


@posix
@pytest.mark.parametrize("kind", [None, "sudoku", "tectonic"])
def test_sigterm_keeps_what_was_generated(tmp_path, kind):
    path = tmp_path / "out"
    words = ["generate", "--difficulty=easy", "--seed=1", "--count=9999", "-o", path]
    titles = [record["title"] for record in terminated(*filter(None, [kind]), *words)]
    saved = (getattr(sokoban, kind) if kind else sokoban).load(path)
    assert [each.title for each in saved][: len(titles)] == titles


@posix
def test_sigterm_keeps_what_pruning_measured(levels, tmp_path):
    path = tmp_path / "out.csv"
    terminated("pruning", levels(*["easy"] * 2000), "--csv", path)
    assert path.read_text().splitlines()[1].startswith("1,easy,detector,")


@posix
def test_a_repeated_sigterm_does_not_cut_saving_short():
    with termination_interrupts():
        with pytest.raises(Terminated):
            signal.raise_signal(signal.SIGTERM)
        signal.raise_signal(signal.SIGTERM)
        with uninterrupted():
            signal.raise_signal(signal.SIGTERM)


def test_ctrl_break_acts_as_ctrl_c(monkeypatch):
    number = getattr(signal, "SIGBREAK", None) or signal.SIGUSR1  # a stand-in, off Windows
    monkeypatch.setattr(interrupts, "_BREAK", number)
    saved = []

    @uninterrupted()
    def save():
        signal.raise_signal(number)
        saved.append(True)

    with termination_interrupts():
        for action in (lambda: signal.raise_signal(number), save):
            with pytest.raises(KeyboardInterrupt) as raised:
                action()
            assert raised.type is KeyboardInterrupt
    assert saved
    assert signal.getsignal(number) == signal.SIG_DFL


@pytest.mark.parametrize(
    "error",
    [
        MemoryError(),
        OSError(errno.ENOMEM, "Cannot allocate memory"),
        RuntimeError("Out of memory"),
        RuntimeError("can't start new thread"),
        ImportError("libz.so: failed to map segment from shared object"),
    ],
)
def test_running_out_of_memory_is_a_limit(run, levels, tmp_path, monkeypatch, error):
    def fail(*arguments, **options):
        raise error

    monkeypatch.setattr("sokoban.viewer.pictures.rendering.render", fail)
    drawn = run("render", levels("easy", "longer"), "-o", tmp_path / "out.png", "--json")
    assert (drawn.code, [record["status"] for record in drawn.records]) == (3, ["memory"] * 2)
    monkeypatch.setattr("sokoban.cli.inputs.read_unchecked", fail)
    checked = run("check", "starter")
    assert (checked.code, checked.err) == (3, "Error: the machine ran out of memory\n")


def test_a_file_name_is_not_taken_for_a_lack_of_memory(run, tmp_path):
    assert run("check", tmp_path / "out of memory").code == 2
    assert run("generate", "-o", tmp_path / "out of memory" / "out.sok").code == 2


def test_the_function_and_the_command_allow_as_many_jobs(run):
    with pytest.raises(ValueError, match="at most 1024, not 100000"):
        sokoban.solve(sokoban.load("starter")[0], jobs=10**5)
    assert "1<=x<=1024" in run("solve", "starter", "--jobs=1025").err
