"""Real runs of `solve` that are killed, resumed, or short of disk."""

import json
import os
import random
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from batch_parts import ENDLESS, children, is_gone, until

import sokoban
from benchmarks.small_levels import write_small_levels

linux = pytest.mark.skipif(sys.platform != "linux", reason="uses /proc and /dev/full")

SOLVE = [sys.executable, "-m", "sokoban", "solve", "--time-limit=100"]


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    path = tmp_path_factory.mktemp("levels") / "many.txt"
    with path.open("w") as file:
        write_small_levels(file, 1000)
    return path


def entries(journal):
    """The complete ones."""
    lines = journal.read_text().split("\n")[1:-1] if journal.exists() else []
    return list(map(json.loads, lines))


def count(journal):
    """Of the complete entries. It is polled, and parsing them would take longer than solving."""
    return max(journal.read_bytes().count(b"\n") - 1, 0) if journal.exists() else 0


def test_twenty_kills_leave_one_right_result_a_level(many, tmp_path):
    journal, dice = tmp_path / "journal", random.Random(0)
    command = [*SOLVE, many, "--optimal=pushes", "--json", "--jobs=2", "--resume", journal]
    for moment in sorted(dice.sample(range(600), 20)):
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            wanted = max(moment, count(journal) + dice.randrange(2))
            until(lambda n=wanted: count(journal) >= n or process.poll() is not None)
            process.kill()
    stored = entries(journal)
    output = subprocess.run(command, capture_output=True, check=True).stdout
    records = [json.loads(line) for line in output.splitlines()]
    for level, record in zip(sokoban.load(many), records, strict=True):
        played = sokoban.verify(level, record["solution"])
        assert (played.status, played.pushes) == ("solved", record["lower_bound"])
    assert [record["level"] for record in records] == list(range(1, 1001))
    assert sorted(entry["number"] for entry in entries(journal)) == list(range(1, 1001))
    assert all(x["result"].items() <= records[x["number"] - 1].items() for x in stored)


@linux
@pytest.mark.parametrize("name", ["SIGKILL", "SIGTERM", "SIGINT"])
def test_no_process_outlives_the_command(levels, tmp_path, name):
    ending = signal.Signals[name]
    journal, output = tmp_path / "journal", tmp_path / "out.sok"
    file = levels(ENDLESS, "easy", ENDLESS)
    with subprocess.Popen(
        [*SOLVE, file, "--optimal=moves", "--jobs=2", "--json", "--resume", journal, "-o", output],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        until(lambda: entries(journal))
        workers = children(process.pid)
        process.send_signal(ending)
        out, err = process.communicate()
    assert len(workers) == 2
    until(lambda: all(map(is_gone, workers)))
    assert not list(tmp_path.glob(".*.tmp"))
    if ending != signal.SIGKILL:
        assert (process.returncode, err) == (128 + ending, b"Interrupted.\n")
        assert json.loads(out)["title"] == sokoban.load(output)[0].title == "easy"


@linux
def test_a_killed_worker_costs_its_level(levels, tmp_path):
    command = [*SOLVE, levels(ENDLESS, "longer"), "--optimal=moves", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        (worker,) = until(lambda: children(process.pid))
        until(lambda: len(list(Path(f"/proc/{worker}/task").iterdir())) > 1)  # it has started up
        os.kill(worker, signal.SIGKILL)
        lost, last = map(json.loads, process.stdout)
    assert (lost["status"], lost["solution"], last["status"]) == ("crashed", None, "solved")
    assert "SIGKILL" in lost["error"]
    assert process.returncode == 3


def test_results_come_before_standard_input_ends(many):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*SOLVE, "-", "--json", "--jobs=2"], **pipes) as process:
        process.stdin.write(many.read_bytes()[:60_000])
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["level"] == 1
        process.stdout.close()  # as `head` does
        process.stdin.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141


@linux
@pytest.mark.parametrize("option", ["-o", "--resume"])
def test_a_full_disk_spoils_no_earlier_file(many, tmp_path, run, option):
    import resource

    path = tmp_path / "earlier"
    run("solve", many, "--level=1", option, path)
    earlier = path.read_bytes()
    command = [*SOLVE, many, "--level=1-30", option, path]
    done = subprocess.run(
        command,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
    )
    assert (done.returncode, done.stderr) == (2, f"Error: cannot write {path}: File too large\n")
    assert set(tmp_path.iterdir()) <= {path, tmp_path / ".earlier.lock"}
    assert path.read_bytes() == earlier if option == "-o" else path.read_bytes().startswith(earlier)
    again = run(*command[3:])
    assert (again.code, again.err) == (0, "")


@linux
def test_a_full_standard_output(levels, tmp_path):
    output = tmp_path / "out.sok"
    output.write_text("earlier")
    with open("/dev/full", "w") as full:  # noqa: PTH123
        command = [*SOLVE, levels("easy", "longer"), "-o", output]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.stderr == "Error: cannot write the output: No space left on device\n"
    assert (done.returncode, output.read_text()) == (2, "earlier")
