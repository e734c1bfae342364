"""What `generate` and `booklet` share: the generator's options, its time limit and its progress."""

from __future__ import annotations

import sys
import time
from collections.abc import Mapping
from functools import cache
from importlib import import_module

import click

from sokoban.cli.output import warn
from sokoban.errors import Cancelled, NotGenerated
from sokoban.puzzles.common.config import Config
from sokoban.puzzles.common.kind import Kind
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.common.records import Deadline
from sokoban.puzzles.common.technique import LEVELS
from sokoban.puzzles.common.training import TIME_LIMIT, Training

# Seconds between reports of progress. A log keeps every line, so it gets fewer than a terminal.
_TERMINAL_INTERVAL, _LOG_INTERVAL = 0.5, 5.0
_SILENT_SECONDS = 1.0  # a quicker search reports nothing

seed_option = click.option(
    "--seed",
    type=click.IntRange(min=0),
    metavar="N",
    help="The first puzzle's seed; the others count up from it.  [default: random]",
)


@cache
def generator_options(kind: Kind) -> list[click.Parameter]:
    helps = kind.generator_options
    return [click.Option([f"--{key.replace('_', '-')}"], help=text) for key, text in helps.items()]


class Maker:
    """`typed` holds the values of `generator_options`, with None for those left out."""

    def __init__(
        self, config: Config, typed: Mapping[str, str | None], time_limit: float | None = None
    ) -> None:
        self._config = config
        self._options = {name: value for name, value in typed.items() if value is not None}
        self._time_limit = time_limit
        self._generator = import_module(f"sokoban.puzzles.{config.kind.name}.generator")

    def make(self, level: str | None, seed: int, technique: str | None = None) -> Puzzle:
        """Raises `NotGenerated`, at the time limit too."""
        if technique is not None:
            return self._train(level, seed, technique)
        level, limit = level or LEVELS[0], self._time_limit
        cancel = None if limit is None else Deadline(limit)
        try:
            puzzle: Puzzle = self._generator.from_options(
                self._config, level, seed, self._options, cancel
            )
        except Cancelled:
            raise NotGenerated(f"no {level} puzzle turned up in {limit:g} s") from None
        return puzzle

    def _train(self, level: str | None, seed: int, technique: str) -> Puzzle:
        limit = self._time_limit or TIME_LIMIT
        line = _ProgressLine(self._config.technique(technique).name, limit)
        wanted = Training(self._config, technique, level, limit, progress=line.show)
        try:
            puzzle: Puzzle = self._generator.train_from_options(wanted, seed, self._options)
        finally:
            line.erase()
        return puzzle


class _ProgressLine:
    """On standard error."""

    def __init__(self, technique: str, limit: float) -> None:
        self._technique = technique
        self._limit = limit
        self._terminal = sys.stderr is not None and sys.stderr.isatty()
        self._started = time.monotonic()
        self._due = _SILENT_SECONDS
        self._width = 0

    def show(self, tried: int) -> None:
        seconds = time.monotonic() - self._started
        if seconds < self._due:
            return
        self._due = seconds + (_TERMINAL_INTERVAL if self._terminal else _LOG_INTERVAL)
        text = f"{self._technique}: {tried:,} tried, {seconds:.0f} of {self._limit:g} s"
        if self._terminal:
            self._width = len(text)
            click.echo(f"\r{text}", nl=False, err=True)
        else:
            warn(text)

    def erase(self) -> None:
        if self._width:
            click.echo(f"\r{' ' * self._width}\r", nl=False, err=True)
