"""The time to a training puzzle, for each technique: `python -m benchmarks.training`."""

from __future__ import annotations

import statistics
import time
from importlib import import_module
from threading import Event

import click

from sokoban.cli.parameters import PositiveNumber
from sokoban.errors import Cancelled
from sokoban.puzzles.common.config import Config, default_config
from sokoban.puzzles.common.kind import kind_named
from sokoban.puzzles.common.path import explain
from sokoban.puzzles.common.technique import Technique
from sokoban.puzzles.common.training import Training

_NO_TIME_LIMIT = 1e9  # the search's own limit is by the clock, which other programs disturb


class _CpuLimit(Event):
    def __init__(self, seconds: float) -> None:
        super().__init__()
        self._end = time.process_time() + seconds

    def is_set(self) -> bool:
        return time.process_time() >= self._end


@click.command()
@click.argument("kind", type=click.Choice(["sudoku", "tectonic"]))
@click.argument("techniques", nargs=-1)
@click.option("--seeds", type=click.IntRange(1), default=5, help="Puzzles for each technique.")
@click.option(
    "--budget",
    type=PositiveNumber(),
    default=8,
    metavar="SECONDS",
    help="CPU time for all the puzzles of one technique.",
)
def main(kind: str, techniques: tuple[str, ...], seeds: int, budget: float) -> None:
    """Make puzzles for TECHNIQUES, by default all, and check that their paths use them.

    A technique that is off by default is switched on for its own row.
    """
    config = default_config(kind_named(kind))
    chosen = [each for name in techniques for each in config.select(name)] or config.techniques
    click.echo(f"{'CPU seconds':<38}{'made':>6}{'median':>8}{'longest':>8}")
    for technique in chosen:
        times = _times(config.enable(technique.id), technique, seeds, budget)
        figures = f"{statistics.median(times):>8.2f}{max(times):>8.2f}" if times else ""
        click.echo(f"{technique.name:<38}{f'{len(times)}/{seeds}':>6}{figures}")


def _times(config: Config, technique: Technique, seeds: int, budget: float) -> list[float]:
    """For seeds 1, 2 and so on, until the budget is spent."""
    generator = import_module(f"sokoban.puzzles.{config.kind.name}.generator")
    times: list[float] = []
    for seed in range(1, seeds + 1):
        started, limit = time.process_time(), _CpuLimit(budget - sum(times))
        wanted = Training(config, technique.id, time_limit=_NO_TIME_LIMIT, cancel=limit)
        try:
            puzzle = generator.train_from_options(wanted, seed, {})
        except Cancelled:
            break
        times.append(time.process_time() - started)
        if all(each.id != technique.id for each in explain(puzzle, config).techniques):
            raise click.ClickException(f"the path of {puzzle.title} does not use the technique")
    return times


if __name__ == "__main__":
    main()
