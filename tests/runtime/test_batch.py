"""The batch runner, on real worker processes."""

import itertools
import os
import signal
import sys

import pytest
from batch_parts import is_gone, parse_item, run, until, waiting_on

from sokoban.runtime import batch, processes
from sokoban.runtime.machine import memory_share
from sokoban.runtime.progress import Tracker
from sokoban.runtime.tasks import BatchError


@pytest.mark.parametrize("jobs", [1, 3])
def test_every_item_comes_back_in_order(jobs):
    payloads = [None if number % 7 == 0 else number for number in range(5000)]
    tracker = Tracker()
    results = run(payloads, jobs=jobs, tracker=tracker)
    assert [result.get("echo") for result in results] == payloads
    assert results[7] == {"status": "invalid"}
    assert (tracker.done, tracker.total, tracker.running) == (5000, 5000, {})
    assert tracker.seconds_left() == 0


@pytest.mark.parametrize("jobs", [1, 2])
def test_several_workers_parse_for_themselves(jobs):
    delivered, payloads = [], [*range(50), None, "die", "raise"]
    results = run(payloads, delivered.extend, parse=parse_item, jobs=jobs, isolate=True)
    assert [result["status"] for result in results[50:]] == ["invalid", "crashed", "crashed"]
    for item, result in delivered[2:50]:
        assert result == {"status": "done", "parser": item.payload[1]}
        assert (result["parser"] == os.getpid()) == (jobs == 1)


def test_tiny_items_travel_in_chunks(monkeypatch):
    sizes = []
    submit = processes.ProcessExecutor.submit

    def counting(executor, chunk):
        sizes.append(len(chunk))
        submit(executor, chunk)

    monkeypatch.setattr(processes.ProcessExecutor, "submit", counting)
    run(range(5000), isolate=True)
    assert sizes[0] == 1
    assert max(sizes) > 50


def test_a_slow_item_gives_up_the_rest_of_its_chunk(tmp_path):
    path = tmp_path / "go"
    results = run([*range(500), ("await", path), ("touch", path), *range(500)], jobs=2)
    assert [result["status"] for result in results] == ["done"] * 1002


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_failure_costs_one_item(jobs):
    payloads = [*range(300), "die", "raise", "exhaust", "print", *range(300)]
    results = run(payloads, jobs=jobs, isolate=True)
    assert [result["echo"] for result in results[:300] + results[304:]] == [*range(300)] * 2
    died, raised, exhausted, printed = results[300:304]
    ending = "ended with exit status 9" if sys.platform == "win32" else "was killed by SIGKILL"
    assert died == {"status": "crashed", "error": f"the worker process {ending}"}
    assert raised["error"].startswith("ZeroDivisionError: oops (batch_parts.py, line ")
    assert (exhausted["status"], printed["status"]) == ("memory", "done")


def test_a_task_cannot_reach_the_workers_pipe():
    """On Windows, loading NumPy waits for any thread that is reading standard input."""
    assert run(["read", "numpy"], isolate=True) == [{"read": ""}, {"sum": 6}]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends no process for want of memory")
def test_a_kill_by_the_system_is_called_memory(monkeypatch):
    monkeypatch.setattr(processes, "out_of_memory_kills", itertools.count().__next__)
    assert [result["status"] for result in run(["die", 1], isolate=True)] == ["memory", "done"]


@pytest.mark.parametrize(("count", "threads"), [(1, 4), (2, 2), (5, 1)])
def test_cores_and_memory_are_shared(count, threads):
    results = run(["context"] * count, jobs=4, isolate=True)
    shares = {(result["threads"], result["memory"]) for result in results}
    assert shares == {(threads, memory_share(min(count, 4)))}
    pids = {result["pid"] for result in results}
    assert pids == {os.getpid()} if count == 1 else all(map(is_gone, pids))


def test_reading_waits_for_a_slow_item(tmp_path, monkeypatch):
    monkeypatch.setattr(batch, "_MIN_WINDOW", 40)
    monkeypatch.setattr(batch, "_MAX_CHUNK", 10)
    path, delivered, leads = tmp_path / "go", [], []

    def payloads():
        yield "await", path
        for number in range(2, 300):
            leads.append(number - len(delivered))
            yield ("touch", path) if number == 40 else number

    assert len(run(payloads(), delivered.extend, jobs=2)) == 299
    assert max(leads) == 40


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_fault_in_the_input_comes_after_the_items_before_it(jobs):
    def payloads():
        yield from range(50)
        raise ValueError("torn")

    delivered = []
    with pytest.raises(ValueError, match="torn"):
        run(payloads(), delivered.extend, jobs=jobs)
    assert len(delivered) == 50


def test_ctrl_c_delivers_what_was_waiting_its_turn(tmp_path):
    path, delivered = tmp_path / "never", []

    class Impatient(Tracker):
        def __setattr__(self, name, value):
            super().__setattr__(name, value)
            if name == "worked" and value == 2:
                until(lambda: waiting_on(path))
                signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        run([("await", path), 2, 3], delivered.extend, jobs=2, tracker=Impatient())
    assert [result["echo"] for _, result in delivered] == [2, 3]
    assert all(map(is_gone, waiting_on(path)))


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("sys.executable", "absent", "(No such file|not found|cannot find)"),
        ("sys.path", [], "exit status 1"),
    ],
)
def test_workers_that_cannot_start(monkeypatch, name, value, message):
    monkeypatch.setattr(name, value)
    with pytest.raises(BatchError, match=f"cannot start: .*{message}"):
        run([1, 2], isolate=True)
