"""A real Dask scheduler and two workers, on loopback."""

import json
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest
from batch_parts import children, is_gone, run, until, waiting_on
from click.testing import CliRunner

from sokoban.cli import main
from sokoban.runtime.tasks import BatchError

pytest.importorskip("distributed")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="watches processes in /proc")

LOOPBACK = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """The tests share it, and the last ones take it apart."""
    folder = tmp_path_factory.mktemp("dask")
    note = folder / "scheduler.json"
    paths = [str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH", "")]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, paths))}
    started = []

    def start(*words):
        command = [sys.executable, "-m", "dask", *words, *LOOPBACK, f"--scheduler-file={note}"]
        started.append(
            subprocess.Popen(command, env=environment, cwd=folder, stderr=subprocess.DEVNULL)
        )
        return started[-1]

    try:
        scheduler = start("scheduler", "--port=0")
        options = ["--no-nanny", "--nthreads=1", "--memory-limit=2GiB", "--local-directory=."]
        workers = [start("worker", *options) for _ in range(2)]
        until(lambda: note.exists() and note.read_text().rstrip().endswith("}"))
        address = json.loads(note.read_text())["address"]
        yield SimpleNamespace(address=address, scheduler=scheduler, workers=workers)
    finally:
        for process in started:
            process.kill()
            process.wait()


def test_solve_gives_the_same_answers(cluster, tmp_path):
    def answers(*options):
        words = ["solve", "starter", "--level=1-8", "--json", *options]
        result = CliRunner().invoke(main, words, catch_exceptions=False)
        assert (result.exit_code, result.stderr) == (0, "")
        return [{**json.loads(line), "seconds": 0} for line in result.stdout.splitlines()]

    journal = tmp_path / "journal"
    assert answers(f"--cluster={cluster.address}", f"--resume={journal}") == answers()
    assert len(journal.read_text().splitlines()) == 9


def test_label_gives_the_same_file(cluster, tmp_path):
    def labels(*options):
        words = ["label", "starter", "--level=1-8", f"--output={tmp_path / 'out.npz'}", *options]
        result = CliRunner().invoke(main, words, catch_exceptions=False)
        assert (result.exit_code, result.stderr) == (0, "")
        return (tmp_path / "out.npz").read_bytes()

    assert labels(f"--cluster={cluster.address}") == labels()


def test_a_crash_costs_one_item_and_no_worker(cluster):
    results = run([*range(100), "die", "context", *range(100)], cluster=cluster.address)
    assert [index for index, x in enumerate(results) if "error" in x] == [100]
    assert results[101]["memory"] <= 1024
    assert [worker.poll() for worker in cluster.workers] == [None, None]


def test_work_stops_when_the_batch_does(cluster, tmp_path):
    path = tmp_path / "never"

    def interrupt(group):
        until(lambda: waiting_on(path))
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run([1, ("await", path)], interrupt, cluster=cluster.address)
    until(lambda: not any(children(worker.pid) for worker in cluster.workers))


def test_killing_a_worker_in_mid_run_loses_nothing(cluster, tmp_path):
    path = tmp_path / "go"
    payloads = [*range(300), ("await", path), *range(300)]
    with ThreadPoolExecutor() as pool:
        batch = pool.submit(run, payloads, cluster=cluster.address)
        pid = until(lambda: waiting_on(path))[0]
        next(worker for worker in cluster.workers if pid in children(worker.pid)).kill()
        until(lambda: is_gone(pid))
        path.touch()
        assert [result["echo"] for result in batch.result()] == [*range(300), None, *range(300)]


def test_losing_the_scheduler(cluster, tmp_path, monkeypatch):
    monkeypatch.setattr("sokoban.runtime.cluster._CONNECT_SECONDS", 3)
    path = tmp_path / "never"
    with ThreadPoolExecutor() as pool:
        batch = pool.submit(run, [("await", path)], cluster=cluster.address)
        until(lambda: waiting_on(path))
        cluster.scheduler.kill()
        with pytest.raises(BatchError, match="lost the Dask scheduler"):
            batch.result()


def test_no_scheduler(monkeypatch):
    monkeypatch.setattr("sokoban.runtime.cluster._CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(BatchError, match="cannot reach a Dask scheduler"):
            run([1], cluster=f"tcp://127.0.0.1:{silent.getsockname()[1]}")


@pytest.mark.parametrize("address", ["", "scheduler"])
def test_an_address_needs_a_port(address):
    with pytest.raises(BatchError, match="write tcp://HOST:PORT"):
        run([1], cluster=address)
