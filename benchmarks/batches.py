"""`solve` and `label` on many small levels, from the shell: speed, memory, and resuming."""

from __future__ import annotations

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import suppress
from itertools import islice, product
from pathlib import Path
from typing import Any, NamedTuple

import click

import sokoban
from benchmarks.options import data_option
from benchmarks.process import peak_megabytes
from benchmarks.small_levels import write_small_levels
from benchmarks.suites import BOXOBAN

_LINES_A_LEVEL = 12


class Work(NamedTuple):
    words: tuple[str, ...]
    suffix: str
    """That of the command's output."""


_SOLVE = Work(("solve", "--optimal=pushes"), ".sok")
_LABEL = Work(("label",), ".npz")


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    """The peaks of the command and of its workers, added up."""


@click.command()
@click.option("--levels", type=click.IntRange(100), default=100_000, show_default=True)
@click.option("--jobs", type=click.IntRange(1), default=2, show_default=True)
@click.option("--kills", type=click.IntRange(0), default=20, show_default=True)
@click.option(
    "--file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Take the levels from this output of small-levels, instead of making them.",
)
def batches(levels: int, jobs: int, kills: int, file: Path | None) -> None:
    """Solve small levels push-optimally in bulk. Needs Linux.

    One job and then --jobs solve them all, pinned to that many cores, with start-up, reading and
    output timed. A tenth of them give the memory to compare with, and the test of resuming.
    """
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        whole, tenth = folder / "whole.txt", folder / "tenth.txt"
        if file is None:
            with whole.open("w") as output:
                write_small_levels(output, levels)
        else:
            _copy_levels(file, whole, levels)
        _copy_levels(whole, tenth, levels // 10)

        _compare(_SOLVE, (tenth, levels // 10), (whole, levels), jobs)
        if kills:
            _kill_and_resume(tenth, jobs, kills)


@click.command()
@data_option("sokoban", BOXOBAN)
@click.option("--jobs", type=click.IntRange(1), default=2, show_default=True)
@click.option("--copies", type=click.IntRange(1), default=1, help="Of the file, in the small run.")
def labels(data: Path, jobs: int, copies: int) -> None:
    """Label Boxoban levels from the shell, and then ten times as many. Needs Linux."""
    text, count = (data / BOXOBAN).read_text(), len(sokoban.load(data / BOXOBAN))
    with tempfile.TemporaryDirectory() as folder:
        whole, tenth = Path(folder, "whole.txt"), Path(folder, "tenth.txt")
        tenth.write_text(f"{text}\n" * copies)
        whole.write_text(f"{text}\n" * 10 * copies)
        _compare(_LABEL, (tenth, count * copies), (whole, count * 10 * copies), jobs)


def _compare(work: Work, tenth: tuple[Path, int], whole: tuple[Path, int], jobs: int) -> None:
    """Each input comes with its number of levels."""
    click.echo("   Levels  Jobs  Levels/s  Levels/CPU s  Peak MB")
    costs = []
    for (path, count), cores in product((tenth, whole), (1, jobs)):
        costs.append(cost := _measure(work, path, count, cores))
        click.echo(
            f"{count:>9,} {cores:>5} {count / cost.seconds:>9,.0f}"
            f" {count / cost.cpu_seconds:>13,.0f} {cost.megabytes:>8.1f}"
        )
    _, small, single, large = costs
    click.echo(f"{jobs} jobs are {single.seconds / large.seconds:.2f} times as fast as one.")
    click.echo(
        f"Ten times the levels take {large.megabytes / small.megabytes:.2f} times the memory."
    )


def _copy_levels(source: Path, target: Path, count: int) -> None:
    with source.open() as lines, target.open("w") as output:
        output.writelines(islice(lines, count * _LINES_A_LEVEL))


def _command(work: Work, path: Path, jobs: int) -> list[str]:
    return [sys.executable, "-m", "sokoban", *work.words, str(path), "--json", f"--jobs={jobs}"]


def _measure(work: Work, path: Path, count: int, jobs: int) -> Cost:
    cores = sorted(os.sched_getaffinity(0))[-jobs:]
    peaks: dict[int, float] = defaultdict(float)
    with path.with_suffix(".jsonl").open("w") as output:
        before = os.times()
        process = subprocess.Popen(
            [*_command(work, path, jobs), "-o", str(path.with_suffix(work.suffix))],
            stdout=output,
            stderr=subprocess.DEVNULL,
            preexec_fn=lambda: os.sched_setaffinity(0, cores),
        )
        while process.poll() is None:
            for pid in _family(process.pid):
                peaks[pid] = max(peaks[pid], peak_megabytes(pid) or 0)
            time.sleep(0.05)
        after = os.times()
    with path.with_suffix(".jsonl").open() as lines:
        if sum(json.loads(line)["status"] == "solved" for line in lines) != count:
            raise click.ClickException("not every level was solved")
    cpu = sum(after[2:4]) - sum(before[2:4])
    return Cost(after.elapsed - before.elapsed, cpu, sum(peaks.values()))


def _family(pid: int) -> list[int]:
    with suppress(OSError):
        return [pid, *map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())]
    return [pid]


def _kill_and_resume(path: Path, jobs: int, kills: int) -> None:
    journal = path.with_suffix(".journal")
    command = [*_command(_SOLVE, path, jobs), f"--resume={journal}"]
    with path.with_suffix(".jsonl").open() as lines:
        expected = [json.loads(line) for line in lines]
    # The moments are drawn by how far the journal has come, so all fall within the run.
    size = path.with_suffix(".jsonl").stat().st_size
    dice = random.Random(0)
    killed = 0
    for moment in sorted(dice.uniform(0, size) for _ in range(kills)):
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            time.sleep(dice.uniform(0, 0.5))
            while process.poll() is None and (
                not journal.exists() or journal.stat().st_size < moment
            ):
                time.sleep(0.003)
            killed += process.poll() is None
            process.kill()
    printed = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    results: list[dict[str, Any]] = list(map(json.loads, printed))
    right = sum(
        (result["level"], result["pushes"]) == (known["level"], known["pushes"])
        and sokoban.verify(level, result["solution"]).status == "solved"
        for level, result, known in zip(sokoban.load(path), results, expected, strict=True)
    )
    entries = journal.read_bytes().count(b"\n") - 1
    click.echo(
        f"Killed {killed} times and resumed: {right:,} of {len(expected):,} results are right,"
        f" and the journal has {entries:,}."
    )
